//! Mad Libs on `/stories`, and `/stories/ID`.

use async_trait::async_trait;
use axum::extract::Path;
use axum::routing::get;
use maud::{Markup, html};

use super::store::ToldStory;
use crate::game::Time;
use crate::text::msg;
use crate::web::layout::{self, Head};
use crate::web::{Failure, PageRequest, Pages, Routes, Shown, Slot, View};

const STORIES: i64 = 10;
const SUMMARY_LENGTH: usize = 200;

pub struct StoryPages;

#[async_trait]
impl Pages for StoryPages {
    fn routes(&self) -> Routes {
        Routes::new().route("/stories/{id}", get(one))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Stories if request.settings.madlibs().enabled => all(request).await,
            _ => Ok(Markup::default()),
        }
    }
}

async fn all(request: &mut PageRequest) -> Shown {
    let count = request.store.count_stories().await?;
    let page = request.page(count, STORIES)?;
    let told = request.store.told_stories(page.offset(), STORIES).await?;
    Ok(html! {
        @if told.is_empty() { section.card.narrow { p.empty { (request.say(msg!(site.no_stories))) } } }
        div #list { @for story in &told { (card(story, request)) } }
        (layout::pager(page, "", request))
    })
}

pub async fn one(Path(id): Path<i64>, mut request: PageRequest) -> Shown {
    PageRequest::require(request.settings.madlibs().enabled)?;
    let story = request
        .store
        .told_story(id)
        .await?
        .ok_or(Failure::NotFound(|| msg!(failure.no_story)))?;
    let summary = story
        .text
        .replace('\n', " ")
        .chars()
        .take(SUMMARY_LENGTH)
        .collect();
    let head = Head::new(&format!("/stories/{id}"), &story.title).about(summary);
    Ok(layout::frame(&request, head, card(&story, &request)))
}

fn card(story: &ToldStory, view: &View) -> Markup {
    html! {
        article.card.story.narrow {
            h2 { a href=(view.href(&format!("/stories/{}", story.id))) { (story.title) } }
            @for line in story.text.lines() { p { (line) } }
            small { "#" (story.id) ", " (view.ago(Time(story.at))) }
        }
    }
}
