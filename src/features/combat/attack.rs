//! `attack`: a whole fight with a monster, a strike at the boss, or one exchange of blows with a player.

use crate::chat::{Induct, Tone};
use crate::engine::{Context, Handled, Scene, Stop};
use crate::features::monsters::{Prospect, Prospects, monster_argument};
use crate::features::{boss, brawls};
use crate::game::combat::{Exchange, Relation, Spoils};
use crate::game::hunt::Ending;
use crate::game::{Action, Character, Event, Rules, odds};
use crate::store::skip_damaged;
use crate::text::{Msg, fight, hunt, msg};

pub async fn attack(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    if hero.brawl.is_some() {
        return brawls::attack(cx).await;
    }
    let boss = if cx.args().is_empty() {
        boss::ready_boss(cx, &hero).await?
    } else {
        boss::boss_argument(cx).await?
    };
    if let Some(boss) = boss {
        return boss::strike(cx, &hero, boss).await;
    }
    if cx.args().is_empty() {
        let prey = best_prey(cx, &hero).await?;
        return engage(cx, hero, prey.monster, Some(prey.odds)).await;
    }
    let victim = victim_argument(cx).await?;
    engage(cx, hero, victim, None).await
}

/// `odds` are the hero's, if they are known already.
async fn engage(
    cx: &mut Context<'_>,
    hero: Character,
    victim: Character,
    odds: Option<i64>,
) -> Handled {
    if !cx.rules.whole_fights || !victim.person.is_monster() || hero.person.is_monster() {
        return strike(cx, hero, victim).await;
    }
    hero.ensure_may_attack(&victim, cx.rules, cx.now)?;
    let odds = odds.unwrap_or_else(|| odds::of_winning(&hero, &victim, cx.rules));
    fight_it_out(cx, hero, victim, odds).await
}

async fn victim_argument(cx: &mut Context<'_>) -> Handled<Character> {
    if let Some(monster) = monster_argument(cx).await? {
        return Ok(monster);
    }
    let victim = cx.neighbour_argument().await?;
    if !victim.person.has_played && cx.manners(cx.room()?).induct == Induct::OnCommand {
        return Err(msg!(fight.bystander, nick = victim.person.nick).into());
    }
    Ok(victim)
}

async fn best_prey(cx: &mut Context<'_>, hero: &Character) -> Handled<Prospect> {
    if !cx.rules.whole_fights {
        return Err(msg!(fight.whom).into());
    }
    hero.ensure_may(Action::Fight, cx.now)?;
    let prospects = Prospects::of(cx, hero).await?;
    match prospects.best() {
        Some(best) => Ok(best.clone()),
        None => Err(Stop::Ruled(
            no_prey(hero, &prospects, cx.rules).voiced(hero),
        )),
    }
}

fn no_prey(hero: &Character, prospects: &Prospects, rules: &Rules) -> Msg {
    if prospects.goal().is_some() && hero.is_badly_hurt(rules) {
        msg!(
            hunt.too_hurt,
            health = hero.health,
            max = hero.max_health(rules)
        )
    } else if let Some((next, left)) = prospects.soonest() {
        msg!(hunt.none_pays, nick = &next.monster.person.nick, left)
    } else if let Some(goal) = prospects.goal() {
        msg!(
            hunt.none_safe,
            nick = &goal.monster.person.nick,
            odds = goal.odds
        )
    } else {
        msg!(fight.whom)
    }
}

async fn fight_it_out(
    cx: &mut Context<'_>,
    mut hero: Character,
    mut monster: Character,
    odds: i64,
) -> Handled {
    if hero.needs_warning(monster.id(), odds, cx.rules, cx.now) {
        cx.save(&hero).await?;
        return warn(cx, &hero, &monster, odds).await;
    }
    let fought = hero.hunt(&mut monster, odds, cx.rules, cx.now, cx.dice)?;
    cx.save(&hero).await?;
    cx.save(&monster).await?;
    cx.say(hunt::tell(&hero, &monster, &fought, cx.rules)).tone = match fought.ending {
        Ending::Won(_) => Tone::Good,
        Ending::Withdrew => Tone::Plain,
        Ending::Fell => Tone::Bad,
    };
    for round in &fought.rounds {
        cx.report(Event::Struck {
            striker: hero.id(),
            blow: round.blow,
        });
        if let Some(blow) = round.riposte {
            cx.report(Event::Struck {
                striker: monster.id(),
                blow,
            });
        }
    }
    let scene = &mut cx.scene();
    match fought.ending {
        Ending::Won(spoils) => report_outcome(scene, &hero, &monster, Some(spoils)).await,
        Ending::Withdrew => report_outcome(scene, &hero, &monster, None).await,
        Ending::Fell => report_outcome(scene, &monster, &hero, Some(Spoils::Nothing)).await,
    }
}

async fn warn(cx: &mut Context<'_>, hero: &Character, monster: &Character, odds: i64) -> Handled {
    let instead = match Prospects::of(cx, hero).await?.best() {
        Some(best) => msg!(
            hunt.instead,
            nick = &best.monster.person.nick,
            odds = best.odds
        ),
        None => msg!(hunt.train_first),
    };
    cx.answer(msg!(hunt.warning, nick = &monster.person.nick, odds, instead).voiced(hero));
    Ok(())
}

async fn strike(cx: &mut Context<'_>, mut hero: Character, mut victim: Character) -> Handled {
    let relation = if cx.are_kin(&hero, &victim) {
        Relation::Kin
    } else {
        Relation::Strangers
    };
    let exchange = hero.attack(&mut victim, relation, cx.rules, cx.now, cx.dice)?;
    cx.save(&hero).await?;
    cx.save(&victim).await?;
    if !victim.person.is_monster() {
        cx.share();
    }
    let reply = cx.say(fight::exchange(&hero, &victim, exchange, cx.rules));
    if hero.is_dead() || victim.is_dead() {
        reply.tone = Tone::Bad;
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
async fn report_outcome(
    scene: &mut Scene<'_>,
    striker: &Character,
    struck: &Character,
    kill: Option<Spoils>,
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
            && !helper.person.opted_out
            && !scene.are_kin(striker, &helper)
            && let Spoils::Paid(pay) = helper.collect(struck, scene.rules, scene.now)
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

/// Tells of a helper's pay after all that concerns the killer.
pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    if let &Event::Helped { hero, pay, .. } = event {
        let nick = scene.nick_of(hero).await?;
        scene.add_to_first_reply(msg!(hunt.helper, nick, amount = pay));
    }
    Ok(())
}
