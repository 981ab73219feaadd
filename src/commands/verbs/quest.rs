//! `quest` and `journal`.

use crate::commands::turn::{Handled, Turn};
use crate::game::{Happening, odds};
use crate::store::Entry;
use crate::text::{Arg, msg, tale};

const MISSED_SHOWN: usize = 3;

pub async fn quest(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    super::brawl::ensure_free(turn, &hero).await?;
    let hours = match turn.args.next() {
        Some(word) => word.trim_end_matches(['h', 'H']).parse().unwrap_or(0),
        None => turn.rules.usual_quest_hours(),
    };
    hero.depart(hours, turn.venue(), turn.rules, turn.now, &mut turn.dice)?;
    turn.store.save(&hero).await?;
    if let Some(quest) = &hero.quest {
        turn.say(tale::departure(
            &hero.person.nick,
            quest,
            odds::of_falling(&hero, hours, turn.rules),
        ));
    }
    Ok(())
}

pub async fn journal(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let entries = turn.store.journal(hero.id()).await?;
    let now = turn.now;
    let retell = |entry: &Entry| {
        let what = tale::happening(&hero.person.nick, &entry.happening, entry.other.as_deref());
        msg!(journal.entry, ago = now.since(entry.at), what).voiced(&hero)
    };
    let last_quest = entries
        .iter()
        .enumerate()
        .find_map(|(index, entry)| match &entry.happening {
            Happening::Quest(quest) => Some((index, entry, quest)),
            _ => None,
        });
    let missed: Vec<_> = (entries.iter().enumerate())
        .filter(|(index, entry)| entry.missed && last_quest.is_none_or(|last| last.0 != *index))
        .take(MISSED_SHOWN)
        .map(|(_, entry)| retell(entry))
        .collect();
    if let Some((_, entry, quest)) = last_quest {
        turn.say(retell(entry));
        turn.say(msg!(journal.hours, hours = tale::hours(quest)).voiced(&hero));
    } else if missed.is_empty() {
        turn.answer(if hero.quest.is_some() {
            msg!(journal.first_under_way)
        } else {
            msg!(journal.empty)
        });
    }
    if !missed.is_empty() {
        turn.say(msg!(
            journal.missed,
            list = Arg::sentences(missed.into_iter().rev())
        ));
    }
    if entries.iter().any(|entry| entry.missed) {
        turn.store.mark_journal_read(hero.id()).await?;
    }
    Ok(())
}
