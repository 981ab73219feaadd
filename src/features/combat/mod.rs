//! `attack`, `heal` and `rez`.

use super::brawls;
use crate::chat::Tone;
use crate::engine::{Command, Context, Handled, Scope, command};
use crate::game::combat::Hit;
use crate::game::{Event, Health, PersonId};
use crate::text::{fight, msg};

pub const COMMANDS: &[Command] = &[
    command! {
        name: "attack", topic: Basics, help: help.attack, writes: attack,
        usage: "[NICK]", scope: Scope::Channel,
    },
    command! {
        name: "heal", topic: Basics, help: help.heal, writes: heal,
        usage: "[N]",
    },
    command! {
        name: "rez", topic: Basics, help: help.rez, writes: rez,
    },
];

async fn attack(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    if hero.brawl.is_some() {
        return brawls::attack(cx).await;
    }
    if cx.args().is_empty() {
        return Err(msg!(fight.whom).into());
    }
    let mut victim = cx.neighbour_argument().await?;
    let exchange = hero.attack(&mut victim, cx.rules, cx.now, cx.dice)?;
    cx.store.save(&hero);
    cx.store.save(&victim);
    let reply = cx.say(fight::exchange(&hero, &victim, exchange, cx.rules));
    if hero.is_dead() || victim.is_dead() {
        reply.tone = Tone::Bad;
    }
    report_hit(cx, hero.id(), victim.id(), exchange.hit);
    if let Some(riposte) = exchange.riposte {
        report_hit(cx, victim.id(), hero.id(), riposte);
    }
    Ok(())
}

fn report_hit(cx: &mut Context<'_>, striker: PersonId, victim: PersonId, hit: Hit) {
    cx.report(Event::Struck {
        striker,
        blow: hit.blow,
    });
    if let Some(spoils) = hit.kill {
        cx.report(Event::Slew {
            killer: striker,
            victim,
            pay: spoils.juice(),
        });
    }
}

async fn heal(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let wanted = Health::new(cx.args().number_or(Health::MAX, 1..=Health::MAX)?);
    if hero.brawl.is_some() {
        return brawls::heal(cx).await;
    }
    let healing = hero.heal(wanted, cx.rules, cx.now)?;
    cx.store.save(&hero);
    cx.say(fight::healing(
        &hero,
        healing,
        hero.health,
        hero.max_health(cx.rules),
    ));
    Ok(())
}

async fn rez(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let revival = hero.rez(cx.rules, cx.now)?;
    cx.store.save(&hero);
    cx.say(fight::revival(&hero, revival));
    Ok(())
}
