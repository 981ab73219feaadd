//! `!admin filter`.

use crate::engine::{Context, Handled, Stop, audit};
use crate::features::admin::save_admin_settings;
use crate::game::Filter;
use crate::text::{Arg, msg};

const MOST_WORDS: usize = 300;
const SHORTEST: usize = 2;
const LONGEST: usize = 40;
const WORDS_SHOWN: usize = 60;
const NAMES_SHOWN: usize = 10;

/// Lists or changes the filter. The filtered words are shown only in private.
pub async fn filter(cx: &mut Context<'_>) -> Handled {
    let action = cx.next_keyword();
    let word = Filter::spelling(cx.args().rest());
    let mut filter = cx.admin_settings.filter.clone();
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
    audit("filter")
        .detail(format!("{} {word}", action.unwrap_or_default()))
        .log(cx)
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

/// Saves the filter and hides the stories that it matches. Players' own texts are filtered when they are loaded.
/// Returns the character names that `word` matches, which an admin must rename.
async fn apply(cx: &mut Context<'_>, filter: Filter, word: &str) -> Handled<Vec<String>> {
    let mut admin_settings = cx.admin_settings.clone();
    admin_settings.filter = filter.clone();
    let added = Filter(
        filter
            .0
            .iter()
            .filter(|other| *other == word)
            .cloned()
            .collect(),
    );
    let origin = cx.actor().origin.clone();
    let found = cx.read_in_background(async move |reader| {
        let stories = reader.stories_caught_by(&filter).await?;
        let names = reader
            .known_players(&origin)
            .await?
            .into_iter()
            .map(|player| player.name.to_string());
        Ok((
            stories,
            names
                .filter(|name| added.catches(name))
                .take(NAMES_SHOWN)
                .collect(),
        ))
    });
    let (stories, names) = found.await?;
    cx.store.withhold_stories(&stories).await?;
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    Ok(names)
}
