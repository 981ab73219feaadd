//! `!debug`, and what it shows to the admins who have it on.

use async_trait::async_trait;

use super::admin::save_admin_settings;
use crate::engine::{ADMIN, Command, Context, Feature, Handled, Scene, Stop, Who, audit, command};
use crate::game::combat::Blow;
use crate::game::{Event, Time};
use crate::identity::Lifecycle;
use crate::text::{Msg, msg};

const COMMANDS: &[Command] = &[command! {
    name: "debug", topic: ADMIN, help: help.debug, writes: debug,
    usage: "[on|off|status|brawls]", who: Who::Admin,
}];

pub struct Debugging;

#[async_trait(?Send)]
impl Feature for Debugging {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        if let &Event::Struck { striker, blow } = event
            && scene.is_debugged()
        {
            let Blow {
                attack_roll: attack,
                crit_roll: crit,
                defense_roll: defense,
                damage,
                ..
            } = blow;
            let nick = scene.nick_of(striker).await?;
            scene.debug(|| msg!(debug.dice, nick, attack, crit, defense, damage));
        }
        Ok(())
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        if let Lifecycle::TookUp { handle, person } = change
            && scene.is_debugged()
        {
            let name = scene.store.person(*person).await?.name;
            scene.debug(|| msg!(debug.plays, nick = &handle.nick, name));
        }
        Ok(())
    }
}

async fn debug(cx: &mut Context<'_>) -> Handled {
    let is_on = cx
        .admin_settings
        .debuggers
        .iter()
        .any(|subject| cx.actor().answers_to(subject));
    match cx.next_keyword().as_deref() {
        None => {
            cx.answer(state(is_on));
            Ok(())
        }
        Some("on") => switch(cx, is_on, true).await,
        Some("off") => switch(cx, is_on, false).await,
        Some("status") => status(cx).await,
        Some(_) => Err(Stop::Usage),
    }
}

fn state(is_on: bool) -> Msg {
    if is_on {
        msg!(debug.is_on)
    } else {
        msg!(debug.is_off)
    }
}

async fn switch(cx: &mut Context<'_>, was_on: bool, is_on: bool) -> Handled {
    let mut admin_settings = cx.admin_settings.clone();
    admin_settings
        .debuggers
        .retain(|subject| !cx.actor().answers_to(subject));
    if is_on {
        admin_settings.debuggers.push(cx.actor().subject());
    }
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    let word = |is_on| if is_on { "on" } else { "off" };
    audit("debug")
        .change(word(was_on), word(is_on))
        .log(cx)
        .await?;
    cx.answer(state(is_on));
    Ok(())
}

async fn status(cx: &mut Context<'_>) -> Handled {
    let census = cx
        .read_in_background(async |reader| reader.census().await)
        .await?;
    let link = cx.host.vitals.link(&cx.actor().origin);
    cx.answer(msg!(
        debug.status,
        uptime = cx.now.since(cx.host.started),
        lag = link.lag_ms.get(),
        queue = link.queue_depth.get(),
        present = cx.roster.players(),
        characters = census.characters,
        timers = census.timers,
        kib = census.bytes / 1024,
    ));
    Ok(())
}
