//! `attack`, `heal` and `rez`.

use super::{brawl, monster};
use crate::chat::Tone;
use crate::commands::turn::{Handled, Turn};
use crate::game::combat::{Blow, Hit, Spoils};
use crate::game::{Character, Happening, Juice};
use crate::text::{fight, msg};

pub async fn attack(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    if let Some(bout) = turn.bout_of(&hero).await? {
        return brawl::moves::attack(turn, hero, bout).await;
    }
    if turn.args.is_empty() {
        return Err(msg!(fight.whom).into());
    }
    let mut victim = turn.neighbour().await?;
    brawl::ensure_other_free(turn, &victim).await?;
    let exchange = hero.attack(&mut victim, turn.rules, turn.now, &mut turn.dice)?;
    turn.store.save(&hero).await?;
    turn.store.save(&victim).await?;
    let tone = if hero.is_dead() || victim.is_dead() {
        Tone::Bad
    } else {
        Tone::Plain
    };
    turn.say(fight::exchange(&hero, &victim, exchange, turn.rules))
        .tone = tone;
    follow_up(turn, &hero, &victim, exchange.hit).await?;
    if let Some(riposte) = exchange.riposte {
        follow_up(turn, &victim, &hero, riposte).await?;
    }
    Ok(())
}

async fn follow_up(
    turn: &mut Turn<'_>,
    striker: &Character,
    struck: &Character,
    hit: Hit,
) -> Handled {
    show_dice(turn, striker, hit.blow);
    let Some(spoils) = hit.kill else {
        return Ok(());
    };
    let now = turn.now;
    let juice = if let Spoils::Paid(juice) = spoils {
        juice
    } else {
        Juice::new(0)
    };
    turn.record(
        striker.id(),
        now,
        &Happening::Kill {
            victim: struck.id(),
            juice,
        },
    )
    .await?;
    monster::report_death(turn, struck, &striker.person.nick);
    Ok(())
}

pub fn show_dice(turn: &mut Turn<'_>, striker: &Character, blow: Blow) {
    let Blow {
        attack_roll: attack,
        crit_roll: crit,
        defense_roll: defense,
        damage,
        ..
    } = blow;
    turn.debug(|| {
        msg!(
            debug.dice,
            nick = &striker.person.nick,
            attack,
            crit,
            defense,
            damage
        )
    });
}

pub async fn heal(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    let wanted = turn.args.number_or(i64::MAX, 1..=1_000_000_000)?;
    if let Some(bout) = turn.bout_of(&hero).await? {
        return brawl::moves::heal(turn, hero, bout).await;
    }
    let healing = hero.heal(wanted, turn.rules, turn.now)?;
    turn.store.save(&hero).await?;
    turn.say(fight::healing(
        &hero,
        healing,
        hero.health,
        hero.max_health(turn.rules),
    ));
    Ok(())
}

pub async fn rez(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    let revival = hero.rez(turn.rules, turn.now)?;
    turn.store.save(&hero).await?;
    turn.say(fight::revival(&hero, revival));
    Ok(())
}
