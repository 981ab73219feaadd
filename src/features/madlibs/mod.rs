//! Mad Libs: a channel fills in a story's blanks without seeing it.

mod library;
mod page;
mod play;
mod rules;
mod settings;
mod shelf;
mod store;

#[cfg(any(fuzzing, test))]
pub use rules::Story;

use async_trait::async_trait;

use self::rules::Madlib;
use self::settings::TOPIC;
use self::store::MadlibTimer;
use crate::engine::{
    ADMIN, Args, Command, Context, Feature, Handled, ReadContext, Root, Scene, Scope, Timer, Tip,
    Typed, Urgency, Who, command, read_timer,
};
use crate::files::Problem;
use crate::game::{Character, PersonId};
use crate::identity::Lifecycle;
use crate::settings::{Settings, Setup};
use crate::store::{Deadline, OriginChange, Reader, Result, Store};
use crate::text::msg;
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "startgame", topic: TOPIC, help: help.startgame, writes: shelf::start,
        usage: "[TITLE...]", scope: Scope::Channel, who: Who::Present, synonyms: &["madlibs", "madlib"],
    },
    command! {
        name: "stories", topic: TOPIC, help: help.stories, reads: shelf::stories,
        usage: "[PAGE]", who: Who::Anyone,
    },
    command! {
        name: "quit", topic: TOPIC, help: help.quit, writes: play::quit,
        scope: Scope::Channel, who: Who::Present,
    },
    command! {
        name: "unpublish", topic: ADMIN, help: help.admin_unpublish, writes: shelf::unpublish,
        root: Root::Admin, who: Who::Admin, usage: "ID [yes]",
    },
];

/// Handles any line addressed to the bot while a Mad Lib waits for a word.
static ANSWER: Command = command! {
    name: "answer", topic: TOPIC, help: topics.madlibs, writes: play::answer,
    usage: "[TEXT...]", scope: Scope::Channel, who: Who::Present,
};

/// Handles `help` during a Mad Lib, which is more likely a question than a word for the story.
static HELP: Command = command! {
    name: "help", topic: TOPIC, help: topics.madlibs, reads: play::help, is_about_bot: true,
    usage: "[TEXT...]", who: Who::Anyone,
};

pub struct Madlibs;

#[async_trait(?Send)]
impl Feature for Madlibs {
    fn section(&self) -> Option<&'static str> {
        Some("madlibs")
    }

    fn samples(&self) -> Vec<(String, &'static str)> {
        library::samples()
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        settings::configure(setup);
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn intercept<'a>(
        &self,
        cx: &mut Context<'a>,
        typed: &'a Typed,
    ) -> Handled<Option<&'static Command>> {
        let Some(text) = &typed.addressed else {
            return Ok(None);
        };
        let command = answer_meant(cx, text).await?;
        if command.is_some() {
            *cx.args() = Args(text);
        }
        Ok(command)
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<MadlibTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        play::on_lifecycle(scene, change).await
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        let is_due = cx.settings.madlibs().enabled && (3..=5).contains(&hero.quests_taken);
        Ok(Vec::from_iter(
            is_due.then(|| Urgency::Invitation.tip(msg!(advice.madlibs))),
        ))
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::StoryPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["story_authors.person"]
    }

    async fn erase(&self, scene: &mut Scene<'_>, id: PersonId) -> Handled {
        play::reassign_answers(scene, id, None).await?;
        Ok(scene.store.erase_stories_by(id).await?)
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        play::reassign_answers(scene, from, Some(into)).await?;
        Ok(scene.store.merge_authors(from, into).await?)
    }

    async fn follow_move(&self, store: &mut Store, change: &OriginChange) -> Result<()> {
        play::follow_move(store, change).await
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_madlibs().await
    }

    fn check_files(&self, settings: &Settings) -> Vec<Problem> {
        if !settings.madlibs().enabled {
            return Vec::new();
        }
        let shelf = settings.library().shelf();
        shelf
            .books
            .iter()
            .filter_map(|book| shelf.read(book).err())
            .collect()
    }
}

/// The command that a text addressed to the bot stands for, if a Mad Lib is waiting for one.
async fn answer_meant(cx: &mut Context<'_>, text: &str) -> Handled<Option<&'static Command>> {
    let Some(room) = &cx.request().room else {
        return Ok(None);
    };
    let is_quit = text
        .strip_prefix(&cx.network().prefix)
        .is_some_and(|verb| play::is_verb(verb.trim_start_matches("q "), "quit", cx.settings));
    if is_quit || !cx.settings.madlibs().enabled {
        return Ok(None);
    }
    Ok(match cx.store.madlib(room).await? {
        Some(Madlib::Filling { .. })
            if play::is_verb(text.trim_end_matches(['?', '!']), "help", cx.settings) =>
        {
            Some(&HELP)
        }
        Some(Madlib::Filling { .. }) => Some(&ANSWER),
        Some(Madlib::Choosing(_)) if text.parse::<i64>().is_ok() => Some(&ANSWER),
        _ => None,
    })
}

#[cfg(test)]
pub mod tests;
