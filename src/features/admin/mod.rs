//! The `!admin` verbs that belong to no one game.

mod admin_settings;
mod channels;
mod field;
mod log;
mod people;
mod set;

pub use admin_settings::save_admin_settings;
pub use log::scrub_log;
pub use set::recognise_again;

use async_trait::async_trait;

use crate::engine::{
    ADMIN, Command, Context, Effect, Feature, Handled, Root, Scene, Scope, Timer, Who, audit,
    command, read_timer,
};
use crate::game::ArchiveTimer;
use crate::store::Deadline;
use crate::text::{Arg, msg};

const PROBLEM_SHOWN: usize = 300;

const COMMANDS: &[Command] = &[
    command! {
        name: "set", topic: ADMIN, help: help.admin_set, writes: set::set,
        root: Root::Admin, who: Who::Admin, usage: "NICK FIELD [VALUE...]",
    },
    command! {
        name: "delete", topic: ADMIN, help: help.admin_delete, writes: people::delete,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
    command! {
        name: "restore", topic: ADMIN, help: help.admin_restore, writes: people::restore,
        root: Root::Admin, who: Who::Admin, usage: "NICK",
    },
    command! {
        name: "rename", topic: ADMIN, help: help.admin_rename, writes: people::rename,
        root: Root::Admin, who: Who::Admin, usage: "NICK NEW",
    },
    command! {
        name: "greeting", topic: ADMIN, help: help.admin_greeting, writes: admin_settings::greeting,
        root: Root::Admin, who: Who::Admin, usage: "TEXT...",
    },
    command! {
        name: "farewell", topic: ADMIN, help: help.admin_farewell, writes: admin_settings::farewell,
        root: Root::Admin, who: Who::Admin, usage: "TEXT...",
    },
    command! {
        name: "chatter", topic: ADMIN, help: help.admin_chatter, writes: admin_settings::chatter,
        root: Root::Admin, who: Who::Admin, usage: "[LEVEL]", scope: Scope::Channel,
    },
    command! {
        name: "ignore", topic: ADMIN, help: help.admin_ignore, writes: admin_settings::ignore,
        root: Root::Admin, who: Who::Admin, usage: "[WHO]",
    },
    command! {
        name: "unignore", topic: ADMIN, help: help.admin_unignore, writes: admin_settings::unignore,
        root: Root::Admin, who: Who::Admin, usage: "WHO",
    },
    command! {
        name: "join", topic: ADMIN, help: help.admin_join, writes: channels::join,
        root: Root::Admin, who: Who::Admin, usage: "CHANNEL [KEY]",
    },
    command! {
        name: "part", topic: ADMIN, help: help.admin_part, writes: channels::part,
        root: Root::Admin, who: Who::Admin, usage: "CHANNEL",
    },
    command! {
        name: "reload", topic: ADMIN, help: help.admin_reload, writes: reload,
        root: Root::Admin, who: Who::Admin,
    },
    command! {
        name: "log", topic: ADMIN, help: help.admin_log, reads: log::log,
        root: Root::Admin, who: Who::Admin,
    },
    command! {
        name: "die", topic: ADMIN, help: help.admin_die, writes: die,
        root: Root::Admin, who: Who::Admin,
    },
];

pub struct Admin;

impl Feature for Admin {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<ArchiveTimer>(stored)
    }
}

#[async_trait(?Send)]
impl Timer for ArchiveTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        Ok(scene.store.drop_archived(self.archive).await?)
    }
}

async fn reload(cx: &mut Context<'_>) -> Handled {
    let loader = cx.host.loader.clone();
    let reloaded = cx.offload(move || loader())?.map_err(|problems| {
        tracing::error!("nothing was reloaded:\n{problems}");
        let first = problems.lines().into_iter().next().unwrap_or_default();
        let problem: String = first.chars().take(PROBLEM_SHOWN).collect();
        msg!(admin.reload_failed, count = problems.count(), problem)
    })?;
    audit("reload").log(cx).await?;
    cx.answer(match reloaded.need_restart.as_slice() {
        [] => msg!(admin.reloaded),
        keys => msg!(admin.reloaded_partly, keys = Arg::list(keys)),
    });
    cx.after_commit(Effect::Reload(reloaded.settings));
    Ok(())
}

async fn die(cx: &mut Context<'_>) -> Handled {
    audit("die").log(cx).await?;
    cx.say(msg!(admin.stopping));
    cx.after_commit(Effect::Stop);
    Ok(())
}

#[cfg(test)]
pub mod tests;
