//! `attack`, `heal` and `rez`.

mod attack;
mod panel;

pub use attack::{report_exchange, report_outcome, strike};

use async_trait::async_trait;

use crate::chat::Tone;
use crate::engine::{
    BASICS, Command, Context, Feature, Handled, Scene, Scope, Timer, command, read_timer,
};
use crate::game::{Event, Health, Measure, PersonId, RezTimer, Time};
use crate::settings::Setup;
use crate::store::Deadline;
use crate::text::fight;
use crate::web::Pages;

const EVERYTHING: [&str; 6] = ["all", "max", "full", "fully", "me", "myself"];

const COMMANDS: &[Command] = &[
    command! {
        name: "attack", topic: BASICS, help: help.attack, writes: attack::attack,
        is_on_web: true,
        usage: "[NICK...]", scope: Scope::Channel, is_short: true, synonyms: &["kill", "hit", "fight", "hunt", "slay"],
    },
    command! {
        name: "heal", topic: BASICS, help: help.heal, writes: heal,
        is_on_web: true,
        usage: "[N]", is_short: true,
    },
    command! {
        name: "rez", topic: BASICS, help: help.rez, writes: rez,
        is_on_web: true,
        is_short: true, synonyms: &["revive", "resurrect", "respawn", "res"],
    },
];

pub struct Combat;

#[async_trait(?Send)]
impl Feature for Combat {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_measure(Measure::STRONGEST_MONSTER, true);
        setup.add_measure(Measure::MONSTERS, true);
        setup.add_measure(Measure::DEATHS, true);
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&panel::HeroPanel)
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<RezTimer>(stored)
    }

    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        attack::on_event(scene, event).await
    }
}

#[async_trait(?Send)]
impl Timer for RezTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        rez_when_due(scene, self.rez).await
    }
}

/// Reads the argument of `heal`.
pub fn wanted_health(cx: &mut Context<'_>) -> Handled<Health> {
    if EVERYTHING.contains(&cx.args_as_keywords().as_str()) {
        cx.args().rest();
    }
    Ok(Health::new(
        cx.args().number_or(Health::MAX, 1..=Health::MAX)?,
    ))
}

async fn heal(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let wanted = wanted_health(cx)?;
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
async fn rez_when_due(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some(mut hero) = scene.load_as_saved(id).await? else {
        return Ok(());
    };
    let Some(revival) = hero.rez_if_due(scene.rules, scene.now) else {
        scene
            .store
            .set_timer(&RezTimer { rez: id }, hero.rez_due(scene.rules))
            .await?;
        return Ok(());
    };
    scene.save(&hero).await?;
    if hero.person.is_listed() {
        scene.tell_aside(id, fight::revival(&hero, revival, scene.rules), Tone::Plain);
    }
    Ok(())
}

#[cfg(test)]
pub mod tests;
