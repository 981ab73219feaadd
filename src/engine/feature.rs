//! What a feature can plug into the game. Every method has a default that does nothing.

use std::time::Duration;

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::command::Command;
use super::context::{Context, ReadContext};
use super::parse::Typed;
use super::scene::Scene;
use super::stop::Handled;
use super::topic::Topic;
use crate::files::Problem;
use crate::game::{Character, Event, PersonId, Time};
use crate::identity::Lifecycle;
use crate::settings::{ContentFile, Settings, Setup};
use crate::store::{Deadline, Entry, Fault, OriginChange, Reader, Result, Store};
use crate::text::{Arg, Msg};
use crate::web::Pages;

#[async_trait(?Send)]
pub trait Feature: Sync {
    // Settings

    /// The name of the feature's section of the configuration, which [`Self::configure`] reads.
    fn section(&self) -> Option<&'static str> {
        None
    }

    /// The feature's content file, if a theme can replace it.
    fn content_file(&self) -> Option<&'static ContentFile> {
        None
    }

    /// Any other files that `init --all` writes for the feature, as pairs of path and content.
    fn samples(&self) -> Vec<(String, &'static str)> {
        Vec::new()
    }

    /// Reads the feature's settings. Runs at startup and at every reload, in the order in which features are listed.
    fn configure(&self, _setup: &mut Setup<'_>) {}

    // Playing

    fn commands(&self) -> &'static [Command] {
        &[]
    }

    /// Lets the feature pick the command for a line, whatever its verb.
    async fn intercept<'a>(
        &self,
        _cx: &mut Context<'a>,
        _typed: &'a Typed,
    ) -> Handled<Option<&'static Command>> {
        Ok(None)
    }

    /// Runs before any command's handler, in the same step, and may refuse the command.
    /// `is_play` says whether the line shows that the actor means to play.
    async fn before_command(
        &self,
        _cx: &mut Context<'_>,
        _command: &Command,
        _is_play: bool,
    ) -> Handled {
        Ok(())
    }

    /// Handles another feature's `!q` verb in its place, and returns whether it did. Later features are asked first.
    async fn take_over(&self, _cx: &mut Context<'_>, _verb: &str) -> Handled<bool> {
        Ok(false)
    }

    /// Decodes a stored timer, if it belongs to this feature. See [`read_timer`].
    fn timer(&self, _stored: &Deadline) -> Option<Box<dyn Timer>> {
        None
    }

    /// Reacts to an event, in the step that reported it. `at` is when the event happened.
    async fn on_event(&self, _scene: &mut Scene<'_>, _at: Time, _event: &Event) -> Handled {
        Ok(())
    }

    /// Reacts to a [`Lifecycle`] change, such as a player arriving or leaving, in the step that caused it.
    async fn on_lifecycle(&self, _scene: &mut Scene<'_>, _change: &Lifecycle) -> Handled {
        Ok(())
    }

    // Messages and pages

    /// What `!q` may suggest to this hero now.
    async fn tips(&self, _cx: &mut ReadContext<'_>, _hero: &Character) -> Handled<Vec<Tip>> {
        Ok(Vec::new())
    }

    /// The lines that `!q` leads with, before its tips.
    async fn headlines(&self, _cx: &mut Context<'_>, _hero: &Character) -> Handled<Vec<Msg>> {
        Ok(Vec::new())
    }

    /// What has changed in the world since a time, for a player who has been away that long.
    async fn news_since(&self, _scene: &mut Scene<'_>, _since: Time) -> Handled<Option<Msg>> {
        Ok(None)
    }

    /// The feature's part of the weekly recap.
    async fn recap(&self, _scene: &mut Scene<'_>) -> Handled<Option<Msg>> {
        Ok(None)
    }

    /// Turns a chronicle entry into text, if the entry belongs to this feature. `hero` is the name to show.
    fn render_entry(&self, _entry: &Entry, _hero: Arg, _tense: Tense) -> Option<RenderedEntry> {
        None
    }

    /// The answer to `!help WORD`, for a word that is no verb.
    fn explain(&self, _settings: &Settings, _word: &str) -> Option<Msg> {
        None
    }

    /// The feature's rules under this topic, for the guide on the site.
    fn rules(&self, _settings: &Settings, _topic: Topic) -> Vec<Msg> {
        Vec::new()
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        None
    }

    // People

    /// Each `table.column` of this feature that refers to a person or a character.
    /// The methods below must handle them all. A test fails for a column that no feature lists.
    fn person_columns(&self) -> &'static [&'static str] {
        &[]
    }

    /// Removes what a person wrote, and anything that could identify them.
    /// Rows that reference their character are deleted along with it.
    async fn erase(&self, _scene: &mut Scene<'_>, _id: PersonId) -> Handled {
        Ok(())
    }

    /// Moves the rows of `from` to `into`, other than belongings. On a conflict, the row of `into` is kept.
    async fn merge(&self, _scene: &mut Scene<'_>, _from: PersonId, _into: PersonId) -> Handled {
        Ok(())
    }

    /// Moves what a character owns, for a merge, a deletion or a restoration.
    async fn move_belongings(
        &self,
        _store: &mut Store,
        _from: PersonId,
        _into: PersonId,
    ) -> Result<()> {
        Ok(())
    }

    /// Recomputes a hero's counts of distinct things, after they have received another character's belongings.
    async fn recount(&self, _store: &mut Reader, _hero: &mut Character) -> Result<()> {
        Ok(())
    }

    /// Ends whatever is under way, before every player goes back to the start.
    async fn start_over(&self, _scene: &mut Scene<'_>) -> Handled {
        Ok(())
    }

    // Upkeep

    /// Renames the rooms and addresses in the feature's tables, for `idlequest move`.
    async fn follow_move(&self, _store: &mut Store, _change: &OriginChange) -> Result<()> {
        Ok(())
    }

    /// Describes each of the feature's rows that cannot be decoded, for `idlequest check`.
    async fn decode_errors(&self, _store: &mut Reader) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Checks the files that the feature reads on demand, for `idlequest check`.
    fn check_files(&self, _settings: &Settings) -> Vec<Problem> {
        Vec::new()
    }
}

/// A scheduled action, which is removed when it fires.
/// Its JSON is its key, and must differ from that of every other feature's timers.
#[async_trait(?Send)]
pub trait Timer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled;
}

pub fn read_timer<T: Timer + Serialize + DeserializeOwned + 'static>(
    stored: &Deadline,
) -> Option<Box<dyn Timer>> {
    Some(Box::new(stored.read::<T>()?))
}

pub struct Tip {
    pub urgency: Urgency,
    pub text: Msg,
}

impl Tip {
    /// The time allowed for reading a tip. A tip that would be out of date sooner is not shown.
    pub const READING_TIME: Duration = Duration::from_secs(60);
}

/// Most urgent first. `!q` shows only the first few tips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Someone is waiting for the hero, so nothing else is suggested.
    Waiting,
    /// An opportunity that will expire.
    Passing,
    /// The next fight or quest.
    Routine,
    Milestone,
    /// A verb that has something to show now.
    Discovery,
    /// For a new player, something to try alone.
    Introduction,
    /// For a new player, something to try with others.
    Invitation,
}

impl Urgency {
    pub fn tip(self, text: Msg) -> Tip {
        Tip {
            urgency: self,
            text,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tense {
    /// Worded as it was announced at the time.
    Present,
    /// Worded to stay true whatever has happened to the hero since.
    Past,
}

pub struct RenderedEntry {
    pub text: Msg,
    /// The CSS class that colours the entry on the site.
    pub colour: &'static str,
}

/// Stores the list of features in the settings, and configures each of them.
pub fn plug_in(features: &'static [&'static dyn Feature], setup: &mut Setup<'_>) {
    let pages: Vec<_> = features
        .iter()
        .filter_map(|feature| feature.pages())
        .collect();
    setup.settings.parts.insert(features);
    setup.settings.parts.insert(pages);
    for feature in features {
        feature.configure(setup);
    }
}

impl Settings {
    pub fn features(&self) -> &'static [&'static dyn Feature] {
        self.part::<&'static [&'static dyn Feature]>()
    }

    pub fn timer(&self, stored: &Deadline) -> Result<Box<dyn Timer>> {
        let timer = self
            .features()
            .iter()
            .find_map(|feature| feature.timer(stored));
        timer
            .ok_or_else(|| Fault::Damaged(format!("the timer {} cannot be decoded", stored.name())))
    }

    /// Turns a chronicle entry into text. `None` if the entry is damaged.
    pub fn render_entry(&self, entry: &Entry, hero: &str, tense: Tense) -> Option<RenderedEntry> {
        let mut features = self.features().iter();
        features.find_map(|feature| feature.render_entry(entry, Arg::Name(hero.into()), tense))
    }
}
