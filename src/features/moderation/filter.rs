//! `!admin filter`, and the check that players' text goes through.

use crate::engine::{Context, Handled, Stop};
use crate::features::admin::{audit, save_switches};
use crate::game::Filter;
use crate::text::{Arg, msg};

const MOST_WORDS: usize = 300;
const SHORTEST: usize = 2;
const LONGEST: usize = 40;
const WORDS_SHOWN: usize = 60;
const NAMES_SHOWN: usize = 10;

/// Refuses text with a filtered word, without repeating it.
pub fn screen(cx: &Context<'_>, text: &str) -> Handled {
    if cx.switches.filter.catches(text) {
        return Err(msg!(filter.refused).into());
    }
    Ok(())
}

/// The words are only ever said in private.
pub async fn filter(cx: &mut Context<'_>) -> Handled {
    let action = cx.args().next().map(str::to_lowercase);
    let word = Filter::spelling(cx.args().rest());
    let mut filter = cx.switches.filter.clone();
    let told = match action.as_deref() {
        None => {
            cx.say_privately(list(&filter));
            return Ok(());
        }
        Some("add" | "remove") if !(SHORTEST..=LONGEST).contains(&word.chars().count()) => {
            return Err(msg!(filter.bad_word, least = SHORTEST, most = LONGEST).into());
        }
        Some("add") => {
            filter.0.retain(|other| *other != word);
            filter.0.push(word.clone());
            if filter.0.len() > MOST_WORDS {
                return Err(msg!(filter.full, most = MOST_WORDS).into());
            }
            msg!(filter.added)
        }
        Some("remove") if !filter.0.contains(&word) => return Err(msg!(filter.not_listed).into()),
        Some("remove") => {
            filter.0.retain(|other| *other != word);
            msg!(filter.removed)
        }
        Some(_) => return Err(Stop::Usage),
    };
    let names = apply(cx, filter, &word).await?;
    audit(
        cx,
        &format!("filter {} {word}", action.unwrap_or_default()),
        "",
        "",
    )
    .await?;
    cx.answer(told);
    if !names.is_empty() {
        cx.say_privately(msg!(filter.names, list = Arg::list(names)));
    }
    Ok(())
}

fn list(filter: &Filter) -> Arg {
    if filter.0.is_empty() {
        return msg!(filter.empty).into();
    }
    let latest = filter.0.iter().rev().take(WORDS_SHOWN);
    msg!(
        filter.list,
        count = filter.0.len(),
        list = Arg::list(latest)
    )
    .into()
}

/// Own words are screened whenever they are loaded, and stories here. Returns the characters whose names the changed
/// word now catches, which only an admin can mend.
async fn apply(cx: &mut Context<'_>, filter: Filter, word: &str) -> Handled<Vec<String>> {
    let mut switches = cx.switches.clone();
    switches.filter = filter.clone();
    let added = Filter(
        filter
            .0
            .iter()
            .filter(|other| *other == word)
            .cloned()
            .collect(),
    );
    let origin = cx.actor().origin.clone();
    let surveyed = cx.survey(async move |reader| {
        let stories = reader.stories_caught_by(&filter).await?;
        let names = reader
            .register(&origin)
            .await?
            .into_iter()
            .map(|player| player.name);
        Ok((
            stories,
            names
                .filter(|name| added.catches(name))
                .take(NAMES_SHOWN)
                .collect(),
        ))
    });
    let (stories, names) = surveyed.await?;
    cx.store.withhold_stories(&stories).await?;
    save_switches(&mut cx.scene(), switches).await?;
    Ok(names)
}
