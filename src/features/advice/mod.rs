//! `!q` alone: what is worth doing right now.

use super::monsters;
use crate::engine::{Command, Handled, ReadContext, command};
use crate::game::brawl::Phase;
use crate::game::{Activity, Character, InBrawl, odds};
use crate::text::{Arg, Msg, msg};

/// The odds, in percent, from which a fight is recommended.
const GOOD_ODDS: i64 = 75;

pub const COMMANDS: &[Command] = &[command! {
    name: "", topic: Basics, help: help.advice, reads: advise,
}];

async fn advise(cx: &mut ReadContext<'_>) -> Handled {
    let hero = cx.hero()?;
    let advice = if let Some(brawl) = &hero.brawl {
        brawl_tip(&hero, brawl)
    } else if let Some(nick) = challenger(cx, &hero).await? {
        msg!(advice.challenged, nick)
    } else if hero.is_dead() {
        match cx.now.until(hero.free_rez_at) {
            None => msg!(advice.rez_free),
            Some(left) => msg!(
                advice.rez_paid,
                cost = hero.rez_cost(cx.rules),
                purse = hero.juice,
                left
            ),
        }
    } else {
        msg!(advice.tips, tips = Arg::fields(tips(cx, &hero).await?))
    };
    cx.answer(advice.voiced(&hero));
    Ok(())
}

async fn tips(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Msg>> {
    let rules = cx.rules;
    let mut tips = vec![training_tip(cx, hero)];
    if let Activity::Questing(end) = hero.activity() {
        tips.push(msg!(advice.questing, left = end.since(cx.now)));
        return Ok(tips);
    }
    if hero.health + hero.health < hero.max_health(rules) && hero.juice.get() >= rules.heal_cost {
        tips.push(msg!(advice.heal));
    }
    match hunting_tip(cx, hero).await? {
        Some(Hunt::Now(tip)) => tips.insert(0, tip),
        Some(Hunt::Later(tip)) => tips.push(tip),
        None => {}
    }
    tips.push(msg!(advice.quest, hours = rules.usual_quest_hours()));
    Ok(tips)
}

fn brawl_tip(hero: &Character, brawl: &InBrawl) -> Msg {
    match brawl.bout.phase {
        Phase::Won { winner, .. } if winner == hero.id() => msg!(advice.claim_victory),
        Phase::Won { .. } => msg!(brawl.is_over),
        Phase::Fighting { mover, .. } if mover == hero.id() => msg!(advice.brawling),
        Phase::Fighting { .. } => msg!(brawl.out_of_turn, foe = &brawl.foe),
    }
}

async fn challenger(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<String>> {
    let Some(room) = cx
        .request()
        .room
        .as_ref()
        .filter(|_| cx.settings.brawls.enabled)
    else {
        return Ok(None);
    };
    let challengers = cx.store.challengers(hero.id(), room, cx.now).await?;
    Ok(challengers
        .iter()
        .find_map(|&id| cx.roster.nick_of(id))
        .map(ToString::to_string))
}

fn training_tip(cx: &ReadContext<'_>, hero: &Character) -> Msg {
    let offer = hero.offer(hero.stats.lowest(), cx.rules);
    match &hero.training {
        Some(training) => msg!(
            advice.training,
            stat = training.stat,
            left = training.due.since(cx.now)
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
async fn hunting_tip(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Hunt>> {
    let mut tip = None;
    for monster in monsters::nearby(cx, hero).await? {
        if monster.is_dead() || hero.bounty_wait(monster.id(), cx.rules, cx.now).is_some() {
            continue;
        }
        let nick = &monster.person.nick;
        let odds = odds::of_winning(hero, &monster, cx.rules);
        if odds < GOOD_ODDS {
            return Ok(tip.or(Some(Hunt::Later(msg!(advice.hunt_later, nick, odds)))));
        }
        let amount = cx.rules.kill_juice(hero.level, monster.level);
        tip = Some(Hunt::Now(msg!(advice.hunt, nick, odds, amount)));
    }
    Ok(tip)
}
