//! `/stories` and `/stories/ID`.

use axum::extract::Path;
use axum::routing::get;
use maud::{Markup, html};

use super::store::ToldStory;
use crate::game::Time;
use crate::text::msg;
use crate::web::layout::{self, Head};
use crate::web::{Failure, PageRequest, Pages, Routes, Shown, View};

const STORIES: i64 = 10;
const SUMMARY_LENGTH: usize = 200;

pub struct StoryPages;

impl Pages for StoryPages {
    fn routes(&self) -> Routes {
        Routes::new()
            .route("/stories", get(all))
            .route("/stories/{id}", get(one))
    }
}

pub async fn all(mut request: PageRequest) -> Shown {
    PageRequest::require(request.settings.madlibs().enabled)?;
    let count = request.store.count_stories().await?;
    let page = request.page(count, STORIES)?;
    let told = request.store.told_stories(page.offset(), STORIES).await?;
    let title = request.say(msg!(site.stories));
    let content = html! {
        (layout::banner(&title, html! { "Mad Libs, as the channel filled them in." }))
        @if told.is_empty() { section.card { p.empty { (request.say(msg!(site.no_stories))) } } }
        @for story in &told { (card(story, &request)) }
        (layout::pager(page, ""))
    };
    Ok(layout::frame(
        &request,
        Head::new("/stories", &title),
        content,
    ))
}

pub async fn one(Path(id): Path<i64>, mut request: PageRequest) -> Shown {
    PageRequest::require(request.settings.madlibs().enabled)?;
    let story = request
        .store
        .told_story(id)
        .await?
        .ok_or(Failure::NotFound("There is no such story."))?;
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
