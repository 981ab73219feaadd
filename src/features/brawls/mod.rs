//! Brawls: duels by consent, their scoreboard, and disputes over them.

mod arbitration;
mod board;
mod entry;
mod lookup;
mod moves;
mod referee;

pub use arbitration::report;
pub use moves::{attack, heal};
pub use referee::{close_month, on_lifecycle, time_is_up};

use crate::engine::{Command, Root, Scope, Who, command};

pub const COMMANDS: &[Command] = &[
    command! {
        name: "clobber", topic: Brawls, help: help.clobber, writes: entry::clobber,
        usage: "[NICK]", scope: Scope::Channel, synonyms: &["brawl", "duel", "challenge", "accept"],
    },
    command! {
        name: "flee", topic: Brawls, help: help.flee, writes: moves::flee,
        scope: Scope::Channel,
    },
    command! {
        name: "victory", topic: Brawls, help: help.victory, writes: moves::victory,
        scope: Scope::Channel,
    },
    command! {
        name: "scoreboard", topic: Brawls, help: help.scoreboard, reads: board::scoreboard,
        usage: "[wins|losses|wimpouts|kd|unique|name] [all|YYYY-MM] [PAGE]", who: Who::Anyone,
    },
    command! {
        name: "brawllist", topic: Brawls, help: help.brawllist, reads: board::list,
        usage: "[NICK|#ID] [PAGE]", who: Who::Anyone,
    },
    command! {
        name: "champions", topic: Brawls, help: help.champions, reads: board::champions,
        usage: "[PAGE]", who: Who::Anyone,
    },
    command! {
        name: "dispute", topic: Brawls, help: help.dispute, writes: arbitration::dispute,
        usage: "ID REASON...", is_lasting: true,
    },
    command! {
        name: "leavebrawler", topic: Brawls, help: help.leavebrawler, writes: entry::leave,
        usage: "[yes]", is_lasting: true,
    },
    command! {
        name: "disputes", topic: Brawls, help: help.admin_disputes, reads: arbitration::disputes,
        root: Root::Admin, who: Who::Admin, usage: "[PAGE]",
    },
    command! {
        name: "brawl", topic: Brawls, help: help.admin_brawl, writes: arbitration::rule,
        root: Root::Admin, who: Who::Admin, usage: "ID winner|wimpout|void|uphold [NICK]",
    },
    command! {
        name: "brawlban", topic: Brawls, help: help.admin_brawlban, writes: arbitration::ban,
        root: Root::Admin, who: Who::Admin, usage: "NICK [DURATION...]",
    },
    command! {
        name: "brawlunban", topic: Brawls, help: help.admin_brawlunban, writes: arbitration::unban,
        root: Root::Admin, who: Who::Admin, usage: "NICK",
    },
];
