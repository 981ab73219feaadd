//! Monsters: the list that players see, and the protocol that monster bots speak.

mod list;
mod protocol;

pub use list::nearby;
pub use protocol::{notice, on_event, on_lifecycle, permit};

use crate::engine::{Command, Root, Who, command};

pub const COMMANDS: &[Command] = &[
    command! {
        name: "monsters", topic: Quests, help: help.monsters, reads: list::monsters,
    },
    command! {
        name: "setstats", topic: Basics, help: help.monster, writes: protocol::set_stats,
        root: Root::Monster, who: Who::Monster, usage: "ATTACK DEFENSE CRIT",
    },
    command! {
        name: "respawn", topic: Basics, help: help.monster, writes: protocol::respawn,
        root: Root::Monster, who: Who::Monster,
    },
    command! {
        name: "heal", topic: Basics, help: help.monster, writes: protocol::heal,
        root: Root::Monster, who: Who::Monster,
    },
    command! {
        name: "status", topic: Basics, help: help.monster, writes: protocol::status,
        root: Root::Monster, who: Who::Monster,
    },
];
