//! Keeps what happens to each character, and retells it in `journal`.

use super::sheet::killer_of;
use crate::engine::{Command, Context, Handled, Scene, command};
use crate::game::quest::Quest;
use crate::game::{Event, Happening, Killer, Time};
use crate::store::Entry;
use crate::text::{Arg, msg, tale};

const MISSED_SHOWN: usize = 3;

pub const COMMANDS: &[Command] = &[command! {
    name: "journal", topic: Quests, help: help.journal, writes: journal,
    is_short: true,
}];

pub async fn on_event(scene: &mut Scene<'_>, at: Time, event: &Event) -> Handled {
    if let &Event::Trained { hero, level, .. } | &Event::GivenLevel { hero, level } = event {
        scene.store.note_level(hero, level, at).await?;
    }
    let (hero, happening) = match event.clone() {
        Event::Trained {
            hero,
            stat,
            value,
            level,
            ..
        } => (hero, Happening::Trained { stat, value, level }),
        Event::Returned { hero, quest } => (hero, Happening::Quest(quest)),
        Event::Slew {
            killer,
            victim,
            pay,
        } => (killer, Happening::Kill { victim, juice: pay }),
        Event::Helped { hero, victim, pay } => (hero, Happening::Kill { victim, juice: pay }),
        Event::Claimed {
            hero,
            relic,
            is_rare: true,
            ..
        } => (hero, Happening::Relic { name: relic }),
        Event::Rewarded {
            hero,
            boss,
            fate,
            pay,
        } => (
            hero,
            Happening::Boss {
                name: boss,
                fate,
                juice: pay,
            },
        ),
        Event::Titled { hero, title } => (hero, Happening::Deed { title }),
        Event::Retired { hero, level, stars } => (hero, Happening::Retired { level, stars }),
        _ => return Ok(()),
    };
    let is_untold = matches!(
        event,
        Event::Trained {
            is_automatic: true,
            ..
        } | Event::Rewarded { .. }
    );
    let is_missed = is_untold || !scene.roster.is_present(hero);
    scene
        .store
        .add_entry(hero, at, &happening, is_missed)
        .await?;
    Ok(())
}

async fn journal(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let now = cx.now;
    let mut entries = cx.store.journal(hero.id()).await?;
    if entries.iter().any(|entry| entry.missed) {
        cx.store.mark_journal_read(hero.id()).await?;
    }
    let retell = |entry: &Entry| {
        let is_outlived = !hero.is_dead()
            && matches!(&entry.happening, Happening::Quest(quest) if !quest.is_survived() && !quest.lot.is_carried);
        let tell = if is_outlived {
            tale::history
        } else {
            tale::happening
        };
        let what = tell(&hero.person.nick, &entry.happening, entry.other.as_deref());
        msg!(journal.entry, ago = now.since(entry.at), what).voiced(&hero)
    };
    let last_quest = entries
        .extract_if(.., |entry| matches!(entry.happening, Happening::Quest(_)))
        .next();
    // The latest training says how far all those before it have come.
    let mut trainings = 0;
    if hero.trains_automatically(cx.rules) {
        entries.retain(|entry| {
            let is_training = matches!(entry.happening, Happening::Trained { .. });
            trainings += usize::from(is_training);
            !is_training || trainings == 1
        });
    }
    let missed: Vec<_> = entries
        .iter()
        .filter(|entry| entry.missed)
        .take(MISSED_SHOWN)
        .map(retell)
        .collect();

    // A death on a quest is told with the quest.
    let killer = killer_of(cx, &hero).await?.filter(|_| {
        !matches!(
            hero.marks.killer,
            Some(Killer::Foe { .. } | Killer::Native(_))
        )
    });
    let is_blank = missed.is_empty() && killer.is_none();
    if let Some(killer) = killer {
        cx.answer(msg!(journal.killed, killer));
    }
    if let Some(
        entry @ Entry {
            happening: Happening::Quest(quest),
            ..
        },
    ) = &last_quest
    {
        cx.say(retell(entry));
        cx.say(msg!(journal.hours, hours = tale::hours(quest)).voiced(&hero));
        tell_company(cx, quest).await?;
    } else if is_blank && hero.quest.is_some() {
        cx.answer(msg!(journal.first_under_way));
    } else if is_blank {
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

async fn tell_company(cx: &mut Context<'_>, quest: &Quest) -> Handled {
    let mut fellows = Vec::new();
    for fellow in &quest.lot.fellows {
        let person = cx.store.person(fellow.person).await?;
        let name = if person.is_listed() {
            cx.settings.listed(&person.name).into()
        } else {
            msg!(journal.stranger).into()
        };
        fellows.push(tale::fellow(name, fellow.fell, quest));
    }
    if !fellows.is_empty() {
        cx.say(msg!(journal.company, list = Arg::joined(fellows, "; ")));
    }
    Ok(())
}
