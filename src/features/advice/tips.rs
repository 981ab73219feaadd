//! Chooses the few things that a living hero is told to do next.

use std::time::Duration;

use super::quests;
use crate::engine::{Handled, ReadContext};
use crate::features::boss::ready_boss;
use crate::features::monsters::Prospects;
use crate::features::relics::Allowances;
use crate::game::{Action, Activity, Auto, Character, FirstStep};
use crate::settings::Topic;
use crate::text::{Msg, msg};

const MOST_TIPS: usize = 3;
/// A fight that pays less is not worth its line.
const LEAST_PAY: i64 = 2;
/// What will have changed by the time that the player has read the advice is not advised on.
const READING_TIME: Duration = Duration::from_secs(60);

pub async fn for_hero(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Msg>> {
    let training = training(cx, hero);
    let mut tips = Vec::from_iter(training.clone());
    tips.extend(boss(cx, hero).await?);
    tips.extend(quests::season(cx).await?);
    let mut goal = None;
    if let Activity::Questing(end) = hero.activity() {
        tips.push(msg!(advice.questing, left = end.since(cx.now)));
    } else {
        let prospects = Prospects::of(cx, hero).await?;
        goal = prospects.goal().map(|goal| {
            msg!(
                advice.hunt_later,
                nick = &goal.monster.person.nick,
                odds = goal.odds
            )
        });
        // A quest would take a newcomer away just before their first win.
        let is_nearly_ready = hero.training.is_some() || training.is_some();
        let awaits_first_win = hero.is_newcomer(cx.rules)
            && !hero.has_taken(FirstStep::Slay)
            && goal.is_some()
            && is_nearly_ready;
        // Healing would spend the juice that the training needs.
        let healing = healing(cx, hero).filter(|_| training.is_none());
        tips.extend(match fight(cx, hero, &prospects).or(healing) {
            None if !awaits_first_win => quests::quest(cx, hero).await?,
            tip => tip,
        });
    }
    tips.extend(quests::sights(cx, hero).await?);
    tips.extend(introductions(cx, hero).await?);
    tips.extend(progress(cx, hero).filter(|_| training.is_none()));
    if goal.is_some() && hero.is_badly_hurt(cx.rules) {
        goal = Some(msg!(
            advice.hurt,
            health = hero.health,
            max = hero.max_health(cx.rules)
        ));
    }
    tips.extend(goal);
    tips.truncate(MOST_TIPS);
    Ok(tips)
}

fn training(cx: &ReadContext<'_>, hero: &Character) -> Option<Msg> {
    hero.ensure_may(Action::Train, cx.now).ok()?;
    let offer = hero.offer(hero.stats.lowest(), cx.rules);
    let is_undecided = hero.plan.auto == Auto::Undecided || hero.is_newcomer(cx.rules);
    if hero.trains_automatically(cx.rules) {
        None
    } else if cx.rules.auto_training && is_undecided {
        Some(msg!(advice.train_auto))
    } else if hero.training.is_none() && hero.plan.queue.is_empty() && offer.cost <= hero.juice {
        Some(msg!(
            advice.train,
            stat = offer.stat,
            cost = offer.cost,
            time = offer.time
        ))
    } else {
        None
    }
}

fn progress(cx: &ReadContext<'_>, hero: &Character) -> Option<Msg> {
    if let Some(training) = &hero.training {
        return Some(msg!(
            advice.training,
            stat = training.stat,
            left = training.due.since(cx.now)
        ));
    }
    let stat = hero
        .next_planned(cx.rules)
        .map_or(hero.stats.lowest(), |(stat, _)| stat);
    Some(msg!(
        advice.save_up,
        cost = hero.offer(stat, cx.rules).cost,
        purse = hero.balance()
    ))
}

async fn boss(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Msg>> {
    let boss = ready_boss(cx, hero).await?;
    let Some(boss) = boss.filter(|boss| boss.due().since(cx.now) >= READING_TIME) else {
        return Ok(None);
    };
    let name = &boss.legend.name;
    Ok(Some(if cx.request().room.is_none() {
        msg!(advice.boss_there, name)
    } else {
        msg!(
            advice.boss,
            name,
            health = boss.health(),
            max = boss.max_health
        )
    }))
}

fn fight(cx: &ReadContext<'_>, hero: &Character, prospects: &Prospects) -> Option<Msg> {
    let best = prospects
        .best()
        .filter(|best| best.pay.get() >= LEAST_PAY)?;
    let nick = &best.monster.person.nick;
    let amount = best.pay;
    let odds = best.odds;
    // A player with the monster's name would be attacked in its place.
    let namesake = cx.roster.plays(&cx.roster.handle(&cx.actor().origin, nick));
    let nick = if namesake.is_some_and(|id| id != best.monster.id()) {
        format!("the {nick}")
    } else {
        nick.clone()
    };
    Some(if cx.request().room.is_none() {
        msg!(advice.fight_there, nick, odds, amount)
    } else if hero.ensure_cooled_down(cx.rules, cx.now).is_err() {
        msg!(
            advice.fight_soon,
            nick,
            left = hero.cooldown_until.since(cx.now)
        )
    } else if cx.rules.whole_fights {
        msg!(advice.fight, nick, odds, amount)
    } else {
        msg!(advice.hunt, nick, odds, amount)
    })
}

fn healing(cx: &ReadContext<'_>, hero: &Character) -> Option<Msg> {
    let wound = hero.max_health(cx.rules) - hero.health;
    let is_affordable = hero.juice.get() * 2 >= wound.get() * cx.rules.heal_cost;
    let trains_soon = hero
        .training_deadline(cx.rules)
        .is_some_and(|due| due.since(cx.now) < READING_TIME);
    let is_worth_it = hero.is_badly_hurt(cx.rules) && is_affordable && !trains_soon;
    (is_worth_it && hero.ensure_cooled_down(cx.rules, cx.now).is_ok()).then(|| msg!(advice.heal))
}

/// What a new player has yet to try. The games for several people come up during their first few quests.
async fn introductions(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Msg>> {
    let mut tips = Vec::new();
    if !hero.has_taken(FirstStep::Words)
        && hero.profile.phrases.is_empty()
        && hero.quests_taken <= 6
    {
        tips.push(msg!(advice.words));
    }
    if cx.settings.offers(Topic::Relics) && hero.quests_taken <= 6 {
        tips.extend(relics(cx, hero).await?);
    }
    match hero.quests_taken {
        1 | 2 if cx.settings.offers(Topic::Brawls) => tips.push(msg!(advice.brawls)),
        3..=5 if cx.settings.offers(Topic::Madlibs) => tips.push(msg!(advice.madlibs)),
        _ => {}
    }
    Ok(tips)
}

async fn relics(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Msg>> {
    if cx.request().room.is_none()
        || hero.has_taken(FirstStep::Roll)
        || hero.ensure_may(Action::Gamble, cx.now).is_err()
    {
        return Ok(None);
    }
    let allowances = Allowances::of(cx, hero).await?;
    Ok(allowances
        .rolls_left(cx.settings.relics.rolls_per_hour, cx.now)
        .is_ok()
        .then(|| msg!(advice.roll)))
}
