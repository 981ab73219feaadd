//! Keeps what happens to each character, and retells it in `journal`.

use crate::engine::{Command, Context, Handled, Scene, command};
use crate::game::{Event, Happening, Time};
use crate::store::Entry;
use crate::text::{Arg, msg, tale};

const MISSED_SHOWN: usize = 3;
/// A relic this rare or rarer goes in the chronicle.
const NOTABLE_ODDS: f64 = 100.0;

pub const COMMANDS: &[Command] = &[command! {
    name: "journal", topic: Quests, help: help.journal, writes: journal,
}];

pub fn on_event(scene: &mut Scene<'_>, at: Time, event: &Event) {
    if let &Event::Trained { hero, level, .. } | &Event::GivenLevel { hero, level } = event {
        scene.store.note_level(hero, level, at);
    }
    let (hero, happening) = match event.clone() {
        Event::Trained {
            hero,
            stat,
            value,
            level,
        } => (hero, Happening::Trained { stat, value, level }),
        Event::Returned { hero, quest } => (hero, Happening::Quest(quest)),
        Event::Slew {
            killer,
            victim,
            pay,
        } => (killer, Happening::Kill { victim, juice: pay }),
        Event::Claimed {
            hero,
            relic,
            one_in,
        } if one_in >= NOTABLE_ODDS => (hero, Happening::Relic { name: relic }),
        _ => return,
    };
    let is_missed = !scene.roster.is_present(hero);
    scene.store.add_entry(hero, at, &happening, is_missed);
}

async fn journal(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let now = cx.now;
    let mut entries = cx.store.journal(hero.id()).await?;
    if entries.iter().any(|entry| entry.missed) {
        cx.store.mark_journal_read(hero.id()).await?;
    }
    let retell = |entry: &Entry| {
        let what = tale::happening(&hero.person.nick, &entry.happening, entry.other.as_deref());
        msg!(journal.entry, ago = now.since(entry.at), what).voiced(&hero)
    };
    let last_quest = entries
        .extract_if(.., |entry| matches!(entry.happening, Happening::Quest(_)))
        .next();
    let missed: Vec<_> = entries
        .iter()
        .filter(|entry| entry.missed)
        .take(MISSED_SHOWN)
        .map(retell)
        .collect();

    if let Some(
        entry @ Entry {
            happening: Happening::Quest(quest),
            ..
        },
    ) = &last_quest
    {
        cx.say(retell(entry));
        cx.say(msg!(journal.hours, hours = tale::hours(quest)).voiced(&hero));
    } else if missed.is_empty() && hero.quest.is_some() {
        cx.answer(msg!(journal.first_under_way));
    } else if missed.is_empty() {
        cx.answer(msg!(journal.empty));
    }
    if !missed.is_empty() {
        cx.say(msg!(
            journal.missed,
            list = Arg::sentences(missed.into_iter().rev())
        ));
    }
    Ok(())
}
