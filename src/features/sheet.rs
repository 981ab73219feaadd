//! `stats`: a character at a glance.

use crate::engine::{BASICS, Command, Context, Feature, Handled, ReadContext, Who, command};
use crate::game::{Character, Killer};
use crate::store::Reads;
use crate::text::{Arg, msg, sheet};

const COMMANDS: &[Command] = &[command! {
    name: "stats", topic: BASICS, help: help.stats, reads: stats,
    usage: "[NICK...]", who: Who::Anyone, is_short: true, synonyms: &["status", "me", "score", "level", "info"],
}];

pub struct Sheet;

impl Feature for Sheet {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }
}

async fn stats(cx: &mut ReadContext<'_>) -> Handled {
    let hero = cx.character_argument_or_own().await?;
    let killer = killer_of(cx, &hero).await?;
    cx.say(sheet::stats(&hero, killer, cx.rules, cx.now));
    Ok(())
}

/// Who or what killed a dead hero, where that is known.
pub async fn killer_of(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Option<Arg>> {
    Ok(
        match hero
            .memory
            .killer
            .clone()
            .filter(|_| hero.is_dead() && !hero.person.is_monster())
        {
            Some(Killer::Person(id)) => Some(cx.nick_of(id).await?.into()),
            Some(Killer::Native(foe)) => Some(foe.into()),
            Some(Killer::Admin) => Some(msg!(sheet.an_admin).into()),
            None => None,
        },
    )
}
