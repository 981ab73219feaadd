//! `attack` on a monster, which is a whole fight.

use super::naming::monster_argument;
use super::prospects::{Prospect, Prospects};
use crate::chat::Tone;
use crate::engine::{Context, Handled, Stop};
use crate::features::combat::{report_outcome, strike};
use crate::game::combat::KillReward;
use crate::game::hunt::Ending;
use crate::game::{Action, Character, Event, FirstStep, Rules, odds};
use crate::text::{Msg, hunt, msg};

const EVEN_ODDS: i64 = 50;

/// Handles `attack` if its target is a monster, and returns whether it was.
pub async fn attack(cx: &mut Context<'_>) -> Handled<bool> {
    let hero = cx.hero()?;
    if cx.args().is_empty() {
        let prey = best_prey(cx, &hero).await?;
        engage(cx, hero, prey.monster, Some(prey.odds)).await?;
    } else if let Some(monster) = monster_meant(cx).await? {
        engage(cx, hero, monster, None).await?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// The monster that the arguments name, by a loose name or by a monster bot's nick.
async fn monster_meant(cx: &mut Context<'_>) -> Handled<Option<Character>> {
    if let Some(monster) = monster_argument(cx).await? {
        return Ok(Some(monster));
    }
    let victim = cx.neighbour_argument().await?;
    Ok(victim.person.is_monster().then_some(victim))
}

/// Attacks a monster. `odds` is the hero's chance of winning, if already computed.
async fn engage(
    cx: &mut Context<'_>,
    hero: Character,
    monster: Character,
    odds: Option<i64>,
) -> Handled {
    if !cx.rules.whole_fights || hero.person.is_monster() {
        return strike(cx, hero, monster).await;
    }
    hero.ensure_may_attack(&monster, cx.rules, cx.now)?;
    let odds = odds.unwrap_or_else(|| odds::of_winning(&hero, &monster, cx.rules));
    fight_it_out(cx, hero, monster, odds).await
}

async fn best_prey(cx: &mut Context<'_>, hero: &Character) -> Handled<Prospect> {
    if !cx.rules.whole_fights {
        return Err(msg!(fight.whom).into());
    }
    hero.ensure_may(Action::FIGHT, cx.now)?;
    let prospects = Prospects::of(cx, hero).await?;
    // A newcomer's rez is free, so even odds are worth a try.
    let is_eager = hero.is_newcomer(cx.rules)
        && !hero.has_taken(FirstStep::Slay)
        && !hero.is_badly_hurt(cx.rules);
    let worth_a_try = prospects
        .goal()
        .filter(|goal| is_eager && goal.odds >= EVEN_ODDS);
    match prospects.best().or(worth_a_try) {
        Some(best) => Ok(best.clone()),
        None => Err(Stop::Ruled(
            no_prey(hero, &prospects, cx.rules).with_own_words(hero),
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
    let told = hunt::tell(&hero, &monster, &fought, cx.rules);
    match fought.ending {
        Ending::Won(_) => cx.say(told).tone = Tone::Good,
        Ending::Withdrew => cx.say(told).tone = Tone::Plain,
        Ending::Fell => cx.say_openly(&hero, told, Tone::Bad),
    }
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
        Ending::Fell => report_outcome(scene, &monster, &hero, Some(KillReward::Nothing)).await,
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
    cx.answer(msg!(hunt.warning, nick = &monster.person.nick, odds, instead).with_own_words(hero));
    Ok(())
}
