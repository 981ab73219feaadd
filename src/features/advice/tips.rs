//! Chooses the few things that a living hero is told to do next.

use crate::engine::{Handled, ReadContext, Tip, Urgency};
use crate::features::monsters::Prospects;
use crate::features::quests;
use crate::game::{Action, Auto, Character, FirstStep};
use crate::text::{Msg, msg};

const MOST_TIPS: usize = 3;
/// A fight that pays less than this is not suggested.
const LEAST_PAY: i64 = 2;

/// The most urgent tips for a living hero. `offered` holds the tips from other features.
pub async fn for_hero(
    cx: &mut ReadContext<'_>,
    hero: &Character,
    mut offered: Vec<Tip>,
) -> Handled<Vec<Msg>> {
    let training = training(cx, hero);
    let mut goal = None;
    let routine = if let Some(end) = hero.away_until() {
        Some(msg!(advice.questing, left = end.since(cx.now)))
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
        match fight(cx, hero, &prospects).or(healing) {
            None if !awaits_first_win => quests::suggest(cx, hero).await?,
            tip => tip,
        }
    };
    offered.extend(routine.map(|text| Urgency::Routine.tip(text)));
    if !hero.has_taken(FirstStep::Words)
        && hero.profile.phrases.is_empty()
        && hero.quests_taken <= 6
    {
        offered.insert(0, Urgency::Introduction.tip(msg!(advice.words)));
    }
    offered.sort_by_key(|tip| tip.urgency);
    let mut tips = Vec::from_iter(training.clone());
    tips.extend(offered.into_iter().map(|tip| tip.text));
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
    hero.ensure_may(Action::TRAIN, cx.now).ok()?;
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
        cx.rules.grammar.with_article(nick)
    } else {
        nick.clone()
    };
    Some(if !cx.request().can_fight() {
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
        .is_some_and(|due| due.since(cx.now) < Tip::READING_TIME);
    let is_worth_it = hero.is_badly_hurt(cx.rules) && is_affordable && !trains_soon;
    (is_worth_it && hero.ensure_cooled_down(cx.rules, cx.now).is_ok()).then(|| msg!(advice.heal))
}
