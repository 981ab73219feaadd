//! `attack`, `heal` and `rez`.

mod attack;

pub use attack::{on_event, report_exchange};

use super::brawls;
use crate::chat::Tone;
use crate::engine::{Command, Context, Handled, Scene, Scope, command};
use crate::game::{Health, PersonId, Timer};
use crate::text::fight;

const EVERYTHING: [&str; 6] = ["all", "max", "full", "fully", "me", "myself"];

pub const COMMANDS: &[Command] = &[
    command! {
        name: "attack", topic: Basics, help: help.attack, writes: attack::attack,
        usage: "[NICK...]", scope: Scope::Channel, is_short: true, synonyms: &["kill", "hit", "fight", "hunt", "slay"],
    },
    command! {
        name: "heal", topic: Basics, help: help.heal, writes: heal,
        usage: "[N]", is_short: true,
    },
    command! {
        name: "rez", topic: Basics, help: help.rez, writes: rez,
        is_short: true, synonyms: &["revive", "resurrect", "respawn", "res"],
    },
];

async fn heal(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    if EVERYTHING.contains(&cx.args().0.to_lowercase().as_str()) {
        cx.args().rest();
    }
    let wanted = Health::new(cx.args().number_or(Health::MAX, 1..=Health::MAX)?);
    if hero.brawl.is_some() {
        return brawls::heal(cx).await;
    }
    let healing = hero.heal(wanted, cx.rules, cx.now)?;
    cx.save(&hero).await?;
    cx.say(fight::healing(
        &hero,
        healing,
        hero.health,
        hero.max_health(cx.rules),
        cx.rules,
    ));
    Ok(())
}

async fn rez(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let revival = hero.rez(cx.rules, cx.now)?;
    cx.save(&hero).await?;
    cx.say(fight::revival(&hero, revival, cx.rules));
    Ok(())
}

/// Brings back a player who has not typed `rez`.
pub async fn rez_when_due(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some(mut hero) = scene.unsettled(id).await? else {
        return Ok(());
    };
    let Some(revival) = hero.rez_if_due(scene.rules, scene.now) else {
        scene
            .store
            .set_timer(&Timer::Rez(id), hero.rez_due(scene.rules))
            .await?;
        return Ok(());
    };
    scene.save(&hero).await?;
    if hero.person.is_listed() {
        scene.tell_aside(id, fight::revival(&hero, revival, scene.rules), Tone::Plain);
    }
    Ok(())
}
