//! What admins can do about people, and `forgetme`.

mod bans;
mod erase;
mod filter;
mod merge;
mod tidying;
mod whois;

pub use bans::{intercept, lift_ended, shuts_out};
pub use filter::screen;

use crate::engine::{Command, Root, Who, command};

pub const COMMANDS: &[Command] = &[
    command! {
        name: "whois", topic: Admin, help: help.admin_whois, writes: whois::whois,
        root: Root::Admin, who: Who::Admin, usage: "NICK",
    },
    command! {
        name: "ban", topic: Admin, help: help.admin_ban, writes: bans::ban,
        root: Root::Admin, who: Who::Admin, usage: "WHO [DURATION] [REASON...]",
    },
    command! {
        name: "unban", topic: Admin, help: help.admin_unban, writes: bans::unban,
        root: Root::Admin, who: Who::Admin, usage: "WHO",
    },
    command! {
        name: "bans", topic: Admin, help: help.admin_bans, reads: bans::list,
        root: Root::Admin, who: Who::Admin, usage: "[PAGE]",
    },
    command! {
        name: "filter", topic: Admin, help: help.admin_filter, writes: filter::filter,
        root: Root::Admin, who: Who::Admin, usage: "[add|remove] [WORD...]",
    },
    command! {
        name: "wipe", topic: Admin, help: help.admin_wipe, writes: tidying::wipe,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
    command! {
        name: "unpublish", topic: Admin, help: help.admin_unpublish, writes: tidying::unpublish,
        root: Root::Admin, who: Who::Admin, usage: "ID [yes]",
    },
    command! {
        name: "merge", topic: Admin, help: help.admin_merge, writes: merge::merge,
        root: Root::Admin, who: Who::Admin, usage: "FROM INTO [yes]",
    },
    command! {
        name: "erase", topic: Admin, help: help.admin_erase, writes: erase::erase,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
    command! {
        name: "forgetme", topic: Account, help: help.forgetme, writes: erase::forget_me,
        who: Who::Present, usage: "[yes]", is_lasting: true,
    },
];
