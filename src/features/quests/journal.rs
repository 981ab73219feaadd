//! `journal`: the latest quest hour by hour, and what a player has missed.

use std::time::Duration;

use super::rules::Quest;
use super::text;
use crate::engine::{Context, Handled, Tense};
use crate::features::sheet::killer_of;
use crate::game::WEEK;
use crate::store::Entry;
use crate::text::{Arg, msg};

const MISSED_SHOWN: usize = 3;
/// A quest or a choice this old gives way to what has happened since.
const STALE: Duration = WEEK;

pub async fn journal(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let now = cx.now;
    let mut entries = cx.store.journal(hero.id()).await?;
    if entries.iter().any(|entry| entry.missed) {
        cx.store.mark_read(hero.id(), None, i64::MAX).await?;
    }
    let settings = cx.settings;
    let render_entry = |entry: &Entry| {
        let what = settings
            .render_entry(entry, &hero.person.nick, Tense::Past)?
            .text;
        Some(msg!(journal.entry, ago = now.since(entry.at), what).with_own_words(&hero))
    };
    let last_quest = entries.extract_if(.., |entry| entry.kind == "quest").next();
    let last_choice = entries
        .iter()
        .find(|entry| entry.kind == "tale" && now.since(entry.at) < STALE)
        .and_then(render_entry);
    // Show only the latest training, since its level sums up the earlier ones.
    let mut trainings = 0;
    if hero.trains_automatically(cx.rules) {
        entries.retain(|entry| {
            let is_training = entry.kind == "trained";
            trainings += usize::from(is_training);
            !is_training || trainings == 1
        });
    }
    let missed: Vec<_> = entries
        .iter()
        .filter(|entry| entry.missed)
        .filter_map(render_entry)
        .take(MISSED_SHOWN)
        .collect();

    let last_quest = last_quest.filter(|quest| missed.is_empty() || now.since(quest.at) < STALE);
    let killer = killer_of(cx, &hero).await?;
    let is_blank = missed.is_empty() && killer.is_none();
    if let Some(killer) = killer {
        cx.answer(msg!(journal.killed, killer));
    }
    if let Some(entry) = &last_quest
        && let Some(told) = render_entry(entry)
        && let Some(quest) = &text::quest_in(entry)
    {
        cx.say(told);
        cx.say(msg!(journal.hours, hours = text::hours(quest)).with_own_words(&hero));
        tell_company(cx, quest).await?;
    } else if is_blank && hero.is_away() {
        cx.answer(msg!(journal.first_under_way));
    } else if is_blank {
        cx.answer(msg!(journal.empty));
    }
    if let Some(told) = last_choice {
        cx.say(told);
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
    for fellow in &quest.own.fellows {
        let person = cx.store.person(fellow.person).await?;
        let name = if person.is_listed() {
            cx.settings.listed(&person.name).into()
        } else {
            msg!(journal.stranger).into()
        };
        fellows.push(text::fellow(name, fellow, quest));
    }
    if !fellows.is_empty() {
        cx.say(msg!(journal.company, list = Arg::joined(fellows, "; ")));
    }
    Ok(())
}
