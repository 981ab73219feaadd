//! `!q` alone and `monsters`: what is worth doing right now.

use crate::commands::turn::{Handled, Turn};
use crate::game::brawl::Phase;
use crate::game::{Character, odds};
use crate::text::{Arg, Msg, msg};

/// The odds, in percent, from which a fight is recommended.
const GOOD_ODDS: i64 = 75;
const MONSTERS_SHOWN: usize = 12;

pub async fn advise(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let rules = turn.rules;
    let now = turn.now;
    let mut tips = Vec::new();
    if let Some(bout) = turn.bout_of(&hero).await? {
        tips.push(match bout.phase {
            Phase::Won { winner, .. } if winner == hero.id() => msg!(advice.claim_victory),
            Phase::Won { .. } => msg!(brawl.is_over),
            Phase::Fighting { turn: mover, .. } if mover == hero.id() => msg!(advice.brawling),
            Phase::Fighting { turn: mover, .. } => {
                msg!(brawl.out_of_turn, foe = turn.nick_of(mover).await?)
            }
        });
    } else if let Some(challenger) = challenger(turn, &hero).await? {
        tips.push(msg!(advice.challenged, nick = challenger));
    } else if hero.is_dead() {
        tips.push(match now.until(hero.free_rez_at) {
            None => msg!(advice.rez_free),
            Some(left) => msg!(
                advice.rez_paid,
                cost = hero.rez_cost(rules),
                purse = hero.juice,
                left
            ),
        });
    } else {
        tips.push(training_tip(turn, &hero));
        if let Some(quest) = &hero.quest {
            tips.push(msg!(advice.questing, left = quest.planned_end().since(now)));
        } else {
            if hero.health * 2 < hero.max_health(rules) && hero.juice.get() >= rules.heal_cost {
                tips.push(msg!(advice.heal));
            }
            match hunting_tip(turn, &hero).await? {
                Some(Hunt::Now(tip)) => tips.insert(0, tip),
                Some(Hunt::Later(tip)) => tips.push(tip),
                None => {}
            }
            tips.push(msg!(advice.quest, hours = rules.usual_quest_hours()));
        }
    }
    // A lone tip is a whole sentence.
    let told = <[Msg; 1]>::try_from(tips).map_or_else(
        |tips| msg!(advice.tips, tips = Arg::fields(tips)),
        |[tip]| tip,
    );
    turn.answer(told.voiced(&hero));
    Ok(())
}

async fn challenger(turn: &mut Turn<'_>, hero: &Character) -> Handled<Option<String>> {
    let (Ok(channel), true, now) = (turn.channel(), turn.settings.brawls.enabled, turn.now) else {
        return Ok(None);
    };
    let challengers = turn.store.challengers(hero.id(), channel, now).await?;
    Ok(challengers
        .iter()
        .find_map(|&id| turn.roster.nicks_of(id).last())
        .map(ToString::to_string))
}

fn training_tip(turn: &Turn<'_>, hero: &Character) -> Msg {
    let offer = hero.offer(hero.stats.lowest(), turn.rules);
    match &hero.training {
        Some(training) => msg!(
            advice.training,
            stat = training.stat,
            left = training.due.since(turn.now)
        ),
        None if offer.cost > hero.juice => {
            msg!(advice.save_up, cost = offer.cost, purse = hero.juice)
        }
        None => msg!(
            advice.train,
            stat = offer.stat,
            cost = offer.cost,
            time = offer.time
        ),
    }
}

enum Hunt {
    Now(Msg),
    Later(Msg),
}

/// The strongest monster that is safe and pays, or else the weakest as something to train for.
async fn hunting_tip(turn: &mut Turn<'_>, hero: &Character) -> Handled<Option<Hunt>> {
    let mut tip = None;
    for monster in monsters_about(turn, hero).await? {
        if monster.is_dead()
            || hero
                .bounty_wait(monster.id(), turn.rules, turn.now)
                .is_some()
        {
            continue;
        }
        let nick = &monster.person.nick;
        let odds = odds::of_winning(hero, &monster, turn.rules);
        if odds < GOOD_ODDS {
            return Ok(tip.or(Some(Hunt::Later(msg!(advice.hunt_later, nick, odds)))));
        }
        tip = Some(Hunt::Now(msg!(
            advice.hunt,
            nick,
            odds,
            amount = turn.rules.kill_juice(hero.level, monster.level)
        )));
    }
    Ok(tip)
}

pub async fn monsters(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let monsters = monsters_about(turn, &hero).await?;
    if monsters.is_empty() {
        return Err(msg!(monsters.none).into());
    }
    let rules = turn.rules;
    let now = turn.now;
    // The dead and the travelling want to know how they will fare once they are back.
    let health = if hero.ensure_home(now).is_ok() {
        hero.health
    } else {
        hero.max_health(rules)
    };
    let hero = Character { health, ..hero };
    let entries = monsters.iter().map(|monster| {
        let nick = &monster.person.nick;
        let level = monster.level;
        match hero.bounty_wait(monster.id(), rules, now) {
            Some(left) => msg!(monsters.spent, nick, level, left),
            None if monster.is_dead() => msg!(monsters.dead, nick, level),
            None => {
                let odds = odds::of_winning(&hero, monster, rules);
                let amount = rules.kill_juice(hero.level, level);
                msg!(monsters.entry, nick, level, odds, amount)
            }
        }
    });
    turn.answer(msg!(monsters.list, list = Arg::fields(entries)).voiced(&hero));
    Ok(())
}

/// The monsters that share a channel with the hero, weakest first.
async fn monsters_about(turn: &mut Turn<'_>, hero: &Character) -> Handled<Vec<Character>> {
    let mut about = Vec::new();
    for id in turn.store.monsters_present().await? {
        let is_near = turn
            .roster
            .channels_of(hero.id())
            .any(|channel| turn.roster.is_in(id, channel));
        if is_near && id != hero.id() && about.len() < MONSTERS_SHOWN {
            about.extend(turn.character(id).await?);
        }
    }
    Ok(about)
}
