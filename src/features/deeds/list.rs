//! The `deeds` command, which lists the deeds that a player has done and the nearest ones left.

use super::rules::{Deed, next_deeds};
use crate::engine::{Context, Handled};
use crate::game::Character;
use crate::text::{Arg, Msg, msg};

const NEAREST: usize = 3;

/// This many titles, with the three nearest deeds, fill two lines.
const TITLES_SHOWN: usize = 24;

pub async fn deeds(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.character_argument_or_own().await?;
    let all = cx.settings.deeds();
    let nick = &hero.person.nick;
    let is_own = cx.hero().is_ok_and(|own| own.id() == hero.id());
    let done: Vec<_> = all.iter().filter(|deed| deed.is_done_by(&hero)).collect();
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
    let measures = cx.settings.measures.iter().copied();
    let next = next_deeds(
        &hero,
        all,
        measures.filter(|measure| !cx.settings.disabled_measures.contains(&measure.name)),
    );
    if !next.is_empty() {
        let list = Arg::fields(next.iter().take(NEAREST).map(|deed| progress(&hero, deed)));
        told.push(msg!(deeds.nearest, list));
    }
    if let Some(deed) = done.last().filter(|_| is_own && hero.title.is_none()) {
        told.push(msg!(deeds.wear, title = &deed.title));
    }
    cx.say(Arg::sentences(told));
    if is_own && hero.achievements.seen.insert("deeds".into()) {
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
            count = deed.progress(hero),
            goal
        ),
    }
}
