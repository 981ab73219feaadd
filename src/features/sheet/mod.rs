//! `stats`: a character at a glance.

use crate::engine::{Command, Handled, ReadContext, Who, command};
use crate::text::sheet;

pub const COMMANDS: &[Command] = &[command! {
    name: "stats", topic: Basics, help: help.stats, reads: stats,
    usage: "[NICK]", who: Who::Anyone,
}];

async fn stats(cx: &mut ReadContext<'_>) -> Handled {
    let hero = cx.character_argument_or_own().await?;
    cx.say(sheet::stats(&hero, cx.rules, cx.now));
    Ok(())
}
