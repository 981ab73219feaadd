//! The `!admin` verbs that belong to no one game.

mod audit;
mod channels;
mod field;
mod people;
mod set;
mod switches;

pub use audit::{audit, scrub_log};
pub use set::recognise_again;
pub use switches::save_switches;

use crate::engine::{Command, Context, Effect, Handled, Root, Scope, Who, command};
use crate::text::{Arg, msg};

const PROBLEM_SHOWN: usize = 300;

pub const COMMANDS: &[Command] = &[
    command! {
        name: "set", topic: Admin, help: help.admin_set, writes: set::set,
        root: Root::Admin, who: Who::Admin, usage: "NICK FIELD [VALUE...]",
    },
    command! {
        name: "delete", topic: Admin, help: help.admin_delete, writes: people::delete,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
    command! {
        name: "restore", topic: Admin, help: help.admin_restore, writes: people::restore,
        root: Root::Admin, who: Who::Admin, usage: "NICK",
    },
    command! {
        name: "rename", topic: Admin, help: help.admin_rename, writes: people::rename,
        root: Root::Admin, who: Who::Admin, usage: "NICK NEW",
    },
    command! {
        name: "greeting", topic: Admin, help: help.admin_greeting, writes: switches::greeting,
        root: Root::Admin, who: Who::Admin, usage: "TEXT...",
    },
    command! {
        name: "farewell", topic: Admin, help: help.admin_farewell, writes: switches::farewell,
        root: Root::Admin, who: Who::Admin, usage: "TEXT...",
    },
    command! {
        name: "chatter", topic: Admin, help: help.admin_chatter, writes: switches::chatter,
        root: Root::Admin, who: Who::Admin, usage: "[LEVEL]", scope: Scope::Channel,
    },
    command! {
        name: "ignore", topic: Admin, help: help.admin_ignore, writes: switches::ignore,
        root: Root::Admin, who: Who::Admin, usage: "[WHO]",
    },
    command! {
        name: "unignore", topic: Admin, help: help.admin_unignore, writes: switches::unignore,
        root: Root::Admin, who: Who::Admin, usage: "WHO",
    },
    command! {
        name: "join", topic: Admin, help: help.admin_join, writes: channels::join,
        root: Root::Admin, who: Who::Admin, usage: "CHANNEL [KEY]",
    },
    command! {
        name: "part", topic: Admin, help: help.admin_part, writes: channels::part,
        root: Root::Admin, who: Who::Admin, usage: "CHANNEL",
    },
    command! {
        name: "reload", topic: Admin, help: help.admin_reload, writes: reload,
        root: Root::Admin, who: Who::Admin,
    },
    command! {
        name: "log", topic: Admin, help: help.admin_log, reads: audit::log,
        root: Root::Admin, who: Who::Admin,
    },
    command! {
        name: "die", topic: Admin, help: help.admin_die, writes: die,
        root: Root::Admin, who: Who::Admin,
    },
];

async fn reload(cx: &mut Context<'_>) -> Handled {
    let loader = cx.host.loader.clone();
    let reloaded = cx.offload(move || loader())?.map_err(|problems| {
        tracing::error!("nothing was reloaded:\n{problems}");
        let first = problems.lines().into_iter().next().unwrap_or_default();
        let problem: String = first.chars().take(PROBLEM_SHOWN).collect();
        msg!(admin.reload_failed, count = problems.count(), problem)
    })?;
    audit(cx, "reload", "", "").await?;
    cx.answer(match reloaded.need_restart.as_slice() {
        [] => msg!(admin.reloaded),
        keys => msg!(admin.reloaded_partly, keys = Arg::list(keys)),
    });
    cx.after_commit(Effect::Reload(reloaded.settings));
    Ok(())
}

async fn die(cx: &mut Context<'_>) -> Handled {
    audit(cx, "die", "", "").await?;
    cx.say(msg!(admin.stopping));
    cx.after_commit(Effect::Stop);
    Ok(())
}
