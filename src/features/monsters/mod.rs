//! Monsters: those that the game hosts, the list that players see, and the protocol that monster bots speak.

mod hunting;
mod list;
mod naming;
mod panel;
mod prospects;
mod protocol;
mod residents;

pub use prospects::Prospects;

use async_trait::async_trait;

use self::residents::MonsterTimer;
use crate::engine::{
    BASICS, Command, Context, Feature, Handled, QUESTS, Root, Scene, Timer, Who, command,
    read_timer,
};
use crate::game::{Event, Time};
use crate::identity::Lifecycle;
use crate::settings::ContentFile;
use crate::store::Deadline;
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "monsters", topic: QUESTS, help: help.monsters, reads: list::monsters,
        is_short: true, synonyms: &["mobs", "enemies", "boss"],
    },
    command! {
        name: "setstats", topic: BASICS, help: help.monster, writes: protocol::set_stats,
        root: Root::Monster, who: Who::Monster, usage: "ATTACK DEFENSE CRIT",
    },
    command! {
        name: "respawn", topic: BASICS, help: help.monster, writes: protocol::respawn,
        root: Root::Monster, who: Who::Monster,
    },
    command! {
        name: "heal", topic: BASICS, help: help.monster, writes: protocol::heal,
        root: Root::Monster, who: Who::Monster,
    },
    command! {
        name: "status", topic: BASICS, help: help.monster, writes: protocol::status,
        root: Root::Monster, who: Who::Monster,
    },
];

pub struct Monsters;

#[async_trait(?Send)]
impl Feature for Monsters {
    fn content_file(&self) -> Option<&'static ContentFile> {
        Some(&crate::settings::monsters::MONSTER_FILE)
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&panel::MonsterPanel)
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn take_over(&self, cx: &mut Context<'_>, verb: &str) -> Handled<bool> {
        // Boxed, or every other command would allocate these large futures too.
        match verb {
            "attack" => Box::pin(hunting::attack(cx)).await,
            "stats" => Box::pin(list::stats(cx)).await,
            _ => Ok(false),
        }
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<MonsterTimer>(stored)
    }

    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        protocol::on_event(scene, event).await?;
        residents::on_event(scene, event).await
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        protocol::on_lifecycle(scene, change).await?;
        residents::on_lifecycle(scene, change).await
    }
}

#[cfg(test)]
pub mod tests;
