//! `attack`: one exchange of blows. Other features take the verb over for their own foes.

use crate::chat::{Induct, Tone};
use crate::engine::{Context, Handled, Scene};
use crate::game::combat::{Exchange, KillReward, Relation};
use crate::game::{Character, Event};
use crate::store::skip_damaged;
use crate::text::{fight, msg};

pub async fn attack(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    if cx.args().is_empty() {
        return Err(msg!(fight.whom).into());
    }
    let victim = cx.neighbour_argument().await?;
    if !victim.person.has_played && cx.channel_options(cx.room()?).induct == Induct::OnCommand {
        return Err(msg!(fight.bystander, nick = victim.person.nick).into());
    }
    strike(cx, hero, victim).await
}

pub async fn strike(cx: &mut Context<'_>, mut hero: Character, mut victim: Character) -> Handled {
    let relation = if cx.share_an_address(&hero, &victim) {
        Relation::SameAddress
    } else {
        Relation::DifferentAddresses
    };
    let exchange = hero.attack(&mut victim, relation, cx.rules, cx.now, cx.dice)?;
    cx.save(&hero).await?;
    cx.save(&victim).await?;
    if !victim.person.is_monster() {
        cx.share();
    }
    let told = fight::exchange(&hero, &victim, exchange, cx.rules);
    if hero.is_dead() {
        cx.say_openly(&hero, told, Tone::Bad);
    } else {
        cx.say(told).tone = if victim.is_dead() {
            Tone::Bad
        } else {
            Tone::Plain
        };
    }
    report_exchange(&mut cx.scene(), &hero, &victim, exchange).await
}

pub async fn report_exchange(
    scene: &mut Scene<'_>,
    attacker: &Character,
    victim: &Character,
    exchange: Exchange,
) -> Handled {
    scene.report(Event::Struck {
        striker: attacker.id(),
        blow: exchange.hit.blow,
    });
    report_outcome(scene, attacker, victim, exchange.hit.kill).await?;
    let Some(riposte) = exchange.riposte else {
        return Ok(());
    };
    scene.report(Event::Struck {
        striker: victim.id(),
        blow: riposte.blow,
    });
    report_outcome(scene, victim, attacker, riposte.kill).await
}

/// Reports a wound, or a kill and who is paid for it.
pub async fn report_outcome(
    scene: &mut Scene<'_>,
    striker: &Character,
    struck: &Character,
    kill: Option<KillReward>,
) -> Handled {
    let victim = struck.id();
    let Some(spoils) = kill else {
        scene.report(Event::Wounded { victim });
        return Ok(());
    };
    scene.report(Event::Slew {
        killer: striker.id(),
        victim,
        pay: spoils.juice(),
    });

    for id in struck.helpers(striker.id(), scene.rules) {
        if let Some(mut helper) = skip_damaged(scene.character(id).await)?.flatten()
            && !helper.person.is_out()
            && !scene.share_an_address(striker, &helper)
            && let KillReward::Paid(pay) = helper.collect(struck, scene.rules, scene.now)
        {
            scene.save(&helper).await?;
            scene.report(Event::Helped {
                hero: id,
                victim,
                pay,
            });
        }
    }
    Ok(())
}

/// Adds a helper's pay to the reply, after everything about the killer.
pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    if let &Event::Helped { hero, pay, .. } = event {
        let nick = scene.nick_of(hero).await?;
        scene.add_to_first_reply(msg!(hunt.helper, nick, amount = pay));
    }
    Ok(())
}
