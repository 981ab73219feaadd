//! Striking the boss, and showing its status.

use std::time::Duration;

use super::rules::{Boss, STRIKING};
use super::store::BossTimer;
use crate::chat::Tone;
use crate::engine::{Context, Handled, ReadContext, Stop, Tip, Urgency};
use crate::game::content::Fit;
use crate::game::{Character, Phrase, Time};
use crate::store::{Reader, Reads, Result};
use crate::text::fight::armed_title;
use crate::text::phrase::with_target;
use crate::text::{Arg, Msg, msg};

/// Takes over `attack` and `stats` where they mean the boss.
pub async fn take_over(cx: &mut Context<'_>, verb: &str) -> Handled<bool> {
    let boss = match verb {
        "attack" if cx.args().is_empty() => ready_boss(cx, &cx.hero()?).await?,
        "attack" | "stats" => boss_argument(cx).await?,
        _ => None,
    };
    let Some(boss) = boss else { return Ok(false) };
    let hero = cx.hero()?;
    if verb == "attack" {
        strike(cx, &hero, boss).await?;
    } else {
        let status = describe(cx, &hero, &boss).await?;
        cx.answer(status);
    }
    Ok(true)
}

/// The boss, if the arguments name it. During a fight, "boss" means the boss even if someone has that nick.
async fn boss_argument(cx: &mut Context<'_, impl Reads>) -> Handled<Option<Boss>> {
    let typed = cx.args().0;
    if typed.is_empty() || !cx.settings.boss().enabled {
        return Ok(None);
    }
    let grammar = &cx.rules.grammar;
    let is_boss = Fit::of(&cx.args_as_keywords(), "boss", grammar) == Some(Fit::Whole);
    let is_called = |name: &str| Fit::of(typed, name, grammar) >= Some(Fit::Words);
    let legends = cx.settings.legends();
    // Most attacks are on something else, so skip the query for those.
    if !is_boss && !legends.iter().any(|legend| is_called(&legend.name)) {
        return Ok(None);
    }
    let handle = cx.roster.handle(&cx.actor().origin, typed);
    let is_someone = cx.find(&handle).await?.is_some();
    match cx.store.reader().current_boss().await? {
        Some(boss) if is_boss || (is_called(&boss.legend.name) && !is_someone) => Ok(Some(boss)),
        None if is_boss && !is_someone => {
            let due = cx.store.reader().due(&BossTimer::Arrival).await?;
            let left = due.unwrap_or(cx.now).since(cx.now);
            Err(Stop::Ruled(msg!(boss.none, left)))
        }
        _ => Ok(None),
    }
}

/// The boss, if the hero could strike it now.
async fn ready_boss(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Option<Boss>> {
    if !cx.settings.boss().enabled || hero.ensure_may(STRIKING, cx.now).is_err() {
        return Ok(None);
    }
    let Some(boss) = cx.store.reader().current_boss().await? else {
        return Ok(None);
    };
    Ok(wait(cx, hero, &boss).await?.is_none().then_some(boss))
}

/// When the hero last struck. Players at one of these addresses share one allowance of strikes.
pub async fn last_strike(
    store: &mut Reader,
    hero: &Character,
    addresses: &[String],
    boss: &Boss,
) -> Result<Option<Time>> {
    let striker = store.striker(boss.id, hero.id()).await?;
    let mut last = (striker.strikes > 0).then_some(striker.struck_at);
    for address in addresses {
        last = last.max(store.ration(&ration(boss), address).await?);
    }
    Ok(last)
}

/// How long until the hero may strike.
async fn wait(
    cx: &mut Context<'_, impl Reads>,
    hero: &Character,
    boss: &Boss,
) -> Handled<Option<Duration>> {
    let addresses = cx.rationed_addresses(hero);
    let last = last_strike(cx.store.reader(), hero, &addresses, boss).await?;
    Ok(last.and_then(|at| cx.settings.boss().wait_after(at, cx.now)))
}

fn ration(boss: &Boss) -> String {
    format!("strikes at boss {}", boss.id.0)
}

async fn strike(cx: &mut Context<'_>, hero: &Character, mut boss: Boss) -> Handled {
    let bosses = cx.settings.boss();
    let mut striker = cx.store.striker(boss.id, hero.id()).await?;
    hero.ensure_may(STRIKING, cx.now)?;
    if let Some(left) = striker.wait(bosses, cx.now) {
        return Err(Stop::Ruled(msg!(boss.too_soon, left)));
    }
    let addresses = cx.rationed_addresses(hero);
    let last = last_strike(cx.store, hero, &addresses, &boss).await?;
    if let Some(left) = last.and_then(|at| bosses.wait_after(at, cx.now)) {
        return Err(Stop::Ruled(msg!(boss.address_struck, left)));
    }
    let count = bosses.saved_strikes(last, cx.now);
    let is_first = striker.strikes == 0;
    let strike = boss.strike(hero, &mut striker, count, cx.rules, cx.now, cx.dice);
    for address in addresses {
        cx.store
            .save_ration(
                &ration(&boss),
                &address,
                &cx.now,
                bosses.fully_saved_at(cx.now).min(boss.leaves),
            )
            .await?;
    }
    cx.store.save_boss(&boss).await?;
    cx.store.save_striker(boss.id, &striker).await?;

    let attacks = with_target(hero, Phrase::Attack, Some(&boss.legend.name), cx.rules);
    let attacks = if count > 1 {
        msg!(boss.flurry, attacks, count).into()
    } else {
        attacks
    };
    let hero_title = armed_title(hero);
    let amount = strike.damage;
    let mut told = Vec::new();
    if boss.is_exhausted() {
        told.push(msg!(boss.last_blows, hero = hero_title, attacks, amount));
        told.extend(
            cx.now
                .until(boss.stands_until)
                .map(|left| msg!(boss.stands, left)),
        );
    } else {
        told.push(msg!(
            boss.struck,
            hero = hero_title,
            attacks,
            amount,
            health = boss.health(),
            max = boss.max_health
        ));
    }
    if let Some(left) = striker.wait(bosses, cx.now)
        && is_first
        && cx.now + left < boss.due()
    {
        told.push(msg!(boss.next_strike, left));
    }
    cx.say(Arg::sentences(
        told.into_iter().map(|line| line.with_own_words(hero)),
    ));
    if strike.staggers && !boss.is_exhausted() {
        let left = boss.leaves.since(cx.now);
        cx.tell_every_room(
            msg!(boss.staggers, text = &boss.legend.staggers, left),
            Tone::Plain,
        );
    }
    Ok(())
}

/// The boss's status, and when the hero may next strike.
async fn describe(cx: &mut Context<'_, impl Reads>, hero: &Character, boss: &Boss) -> Handled<Msg> {
    let turn = match wait(cx, hero, boss).await? {
        Some(left) => msg!(boss.turn_later, left),
        None => msg!(boss.turn_now),
    };
    let name = &boss.legend.name;
    let left = boss.due().since(cx.now);
    Ok(if boss.is_exhausted() {
        msg!(boss.status_spent, name, left, turn)
    } else {
        msg!(
            boss.status,
            name,
            health = boss.health(),
            max = boss.max_health,
            left,
            turn
        )
    })
}

/// The status of the current boss, if there is one.
pub async fn status(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Msg>> {
    match cx
        .store
        .current_boss()
        .await?
        .filter(|_| cx.settings.boss().enabled)
    {
        Some(boss) => describe(cx, hero, &boss).await.map(Some),
        None => Ok(None),
    }
}

pub async fn tip(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Tip>> {
    let boss = ready_boss(cx, hero).await?;
    let Some(boss) = boss.filter(|boss| boss.due().since(cx.now) >= Tip::READING_TIME) else {
        return Ok(None);
    };
    let name = &boss.legend.name;
    Ok(Some(Urgency::Passing.tip(match cx.request().can_fight() {
        true => msg!(
            advice.boss,
            name,
            health = boss.health(),
            max = boss.max_health
        ),
        false => msg!(advice.boss_there, name),
    })))
}
