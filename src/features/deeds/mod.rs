//! `deeds`, and keeping count of what they ask for.

mod tally;

pub use tally::on_event;

use crate::engine::{Command, Context, Handled, Who, command};
use crate::game::{Character, Deed, Sight};
use crate::text::{Arg, Msg, msg};

const NEAREST: usize = 3;
/// With the nearest three, so many titles fill two lines.
const TITLES_SHOWN: usize = 24;

pub const COMMANDS: &[Command] = &[command! {
    name: "deeds", topic: Quests, help: help.deeds, writes: deeds,
    usage: "[NICK]", who: Who::Anyone, is_short: true, synonyms: &["achievements", "titles"],
    when: Some(|settings| !settings.content.deeds.is_empty()),
}];

async fn deeds(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.character_argument_or_own().await?;
    let all = &cx.settings.content.deeds;
    let nick = &hero.person.nick;
    let is_own = cx.hero().is_ok_and(|own| own.id() == hero.id());
    let done: Vec<_> = all.iter().filter(|deed| hero.has_done(deed)).collect();
    let mut told = vec![if done.is_empty() {
        msg!(deeds.none, nick, total = all.len())
    } else {
        let more = (done.len() > TITLES_SHOWN)
            .then(|| msg!(deeds.more, count = done.len() - TITLES_SHOWN));
        let titles = done
            .iter()
            .rev()
            .take(TITLES_SHOWN)
            .map(|deed| Arg::from(&deed.title));
        let list = Arg::list(titles.chain(more.map(Arg::from)));
        msg!(
            deeds.done,
            nick,
            count = done.len(),
            total = all.len(),
            list
        )
    }];
    let next = hero.next_deeds(all.iter().filter(|deed| cx.settings.counts(deed.measure)));
    if !next.is_empty() {
        let list = Arg::fields(next.iter().take(NEAREST).map(|deed| progress(&hero, deed)));
        told.push(msg!(deeds.nearest, list));
    }
    if let Some(deed) = done.last().filter(|_| is_own && hero.title.is_none()) {
        told.push(msg!(deeds.wear, title = &deed.title));
    }
    cx.say(Arg::sentences(told));
    if is_own && hero.feats.seen.insert(Sight::Deeds) {
        cx.save(&hero).await?;
    }
    Ok(())
}

fn progress(hero: &Character, deed: &Deed) -> Msg {
    match deed.goal {
        1 => msg!(deeds.step, text = &deed.text),
        goal => msg!(
            deeds.progress,
            text = &deed.text,
            count = hero.measure(deed.measure),
            goal
        ),
    }
}
