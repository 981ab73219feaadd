//! `startgame`, `stories` and `!admin unpublish`. Story files are read in the background.

use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::play::{answer, begin, bots_nick, save};
use super::rules::Madlib;
use crate::chat::{Backlog, Room};
use crate::engine::{Context, Handled, Page, ReadContext, audit};
use crate::text::{Arg, msg, quoted};

const OFFERED: usize = 5;
/// No story starts while more lines than this are still to be told.
const LINES_WAITING: usize = 20;
const TITLES_A_PAGE: usize = 15;

pub async fn start(cx: &mut Context<'_>) -> Handled {
    cx.share();
    let room = cx.room()?;
    let wanted = cx.args().0;
    let waiting = cx.host.slow_lines.get(&room.origin).map(Backlog::waiting);
    match cx.store.madlib(room).await? {
        Some(Madlib::Filling { story, .. }) => {
            Err(msg!(madlibs.under_way, title = story.title, me = bots_nick(cx)).into())
        }
        Some(Madlib::Choosing(_)) if wanted.parse::<i64>().is_ok() => answer(cx).await,
        _ if waiting.is_some_and(|lines| lines > LINES_WAITING) => {
            Err(msg!(madlibs.still_telling).into())
        }
        _ if wanted.is_empty() => offer(cx, room).await,
        _ => start_named(cx, room, wanted.to_owned()).await,
    }
}

async fn start_named(cx: &mut Context<'_>, room: &Room, wanted: String) -> Handled {
    let library = cx.settings.library().clone();
    let is_path = wanted.contains('/');
    let refusal = if is_path {
        msg!(madlibs.bad_path)
    } else {
        msg!(madlibs.unknown, text = quoted(&wanted))
    };
    let story = cx.offload(move || {
        let shelf = library.shelf();
        if is_path {
            library.open(&shelf, &shelf.at_path(Path::new(&wanted))?)
        } else {
            shelf
                .titled(&wanted)
                .into_iter()
                .find_map(|book| library.open(&shelf, book))
        }
    })?;
    begin(cx, room, story.ok_or(refusal)?).await
}

async fn offer(cx: &mut Context<'_>, room: &Room) -> Handled {
    let library = cx.settings.library().clone();
    let seed = cx.dice.random();
    let stories: Vec<_> = cx.offload(move || {
        let mut shelf = library.shelf();
        shelf.books.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        shelf
            .books
            .iter()
            .filter_map(|book| library.open(&shelf, book))
            .take(OFFERED)
            .collect()
    })?;
    if stories.is_empty() {
        return Err(msg!(madlibs.none_sound).into());
    }
    let choices = stories
        .iter()
        .zip(1_i64..)
        .map(|(story, number)| msg!(madlibs.choice, number, title = &story.title));
    cx.say(msg!(
        madlibs.offer,
        me = bots_nick(cx),
        list = Arg::fields(choices)
    ));
    save(&mut cx.scene(), room, &Madlib::Choosing(stories)).await
}

pub async fn stories(cx: &mut ReadContext<'_>) -> Handled {
    let library = cx.settings.library().clone();
    let titles: Vec<_> = cx.offload(move || {
        let shelf = library.shelf();
        shelf
            .books
            .iter()
            .filter_map(|book| Some(library.open(&shelf, book)?.title))
            .collect()
    })?;
    let page = Page::of(cx.args().next(), titles.len(), TITLES_A_PAGE)?;
    let list = msg!(madlibs.stories, list = Arg::fields(page.take(&titles)));
    cx.say(Arg::sentences([list].into_iter().chain(page.note())));
    Ok(())
}

pub async fn unpublish(cx: &mut Context<'_>) -> Handled {
    let id = cx
        .args()
        .word()?
        .trim_start_matches('#')
        .parse()
        .unwrap_or_default();
    let title = cx
        .store
        .published_title(id)
        .await?
        .ok_or(msg!(tidy.no_story))?;
    cx.confirm(msg!(
        tidy.confirm_unpublish,
        id = id.to_string(),
        title = &title
    ))?;
    cx.store.unpublish(id).await?;
    audit("unpublish")
        .detail(id)
        .change(&title, "")
        .log(cx)
        .await?;
    cx.answer(msg!(tidy.unpublished, title));
    Ok(())
}
