//! What admins can do about people, and `forgetme`.

mod banned;
mod bans;
mod erase;
mod filter;
mod merge;
mod text;
mod whois;
mod wipe;

pub use banned::shuts_out;

use async_trait::async_trait;

use crate::engine::{
    ACCOUNT, ADMIN, Command, Context, Feature, Handled, Root, Scene, Timer, Typed, Who, command,
    read_timer, split,
};
use crate::game::BanTimer;
use crate::store::Deadline;

const COMMANDS: &[Command] = &[
    command! {
        name: "whois", topic: ADMIN, help: help.admin_whois, writes: whois::whois,
        root: Root::Admin, who: Who::Admin, usage: "NICK",
    },
    command! {
        name: "ban", topic: ADMIN, help: help.admin_ban, writes: bans::ban,
        root: Root::Admin, who: Who::Admin, usage: "WHO [DURATION] [REASON...]",
    },
    command! {
        name: "unban", topic: ADMIN, help: help.admin_unban, writes: bans::unban,
        root: Root::Admin, who: Who::Admin, usage: "WHO",
    },
    command! {
        name: "bans", topic: ADMIN, help: help.admin_bans, reads: bans::list,
        root: Root::Admin, who: Who::Admin, usage: "[PAGE]",
    },
    command! {
        name: "filter", topic: ADMIN, help: help.admin_filter, writes: filter::filter,
        root: Root::Admin, who: Who::Admin, usage: "[add|remove] [WORD...]",
    },
    command! {
        name: "wipe", topic: ADMIN, help: help.admin_wipe, writes: wipe::wipe,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
    command! {
        name: "merge", topic: ADMIN, help: help.admin_merge, writes: merge::merge,
        root: Root::Admin, who: Who::Admin, usage: "FROM INTO [yes]",
    },
    command! {
        name: "erase", topic: ADMIN, help: help.admin_erase, writes: erase::erase,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
    command! {
        name: "forgetme", topic: ACCOUNT, help: help.forgetme, writes: erase::forget_me,
        who: Who::Present, usage: "[yes]", is_irreversible: true,
    },
];

pub struct Moderation;

#[async_trait(?Send)]
impl Feature for Moderation {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn intercept<'a>(
        &self,
        cx: &mut Context<'a>,
        typed: &'a Typed,
    ) -> Handled<Option<&'static Command>> {
        Ok(banned::intercept(cx, split(&typed.words).0))
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<BanTimer>(stored)
    }
}

#[async_trait(?Send)]
impl Timer for BanTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        bans::lift_ended(scene).await
    }
}

#[cfg(test)]
pub mod tests;
