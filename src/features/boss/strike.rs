//! Striking the boss, and seeing how it fares.

use std::time::Duration;

use crate::chat::Tone;
use crate::engine::{Context, Handled, Stop};
use crate::game::boss::Boss;
use crate::game::content::Fit;
use crate::game::{Action, Character, Phrase, Time};
use crate::store::Reads;
use crate::text::fight::armed_title;
use crate::text::phrase::with_target;
use crate::text::{Arg, Msg, msg};

/// The boss, if the arguments mean it. While it is about, the word "boss" is its own, whoever has that nick.
pub async fn boss_argument(cx: &mut Context<'_, impl Reads>) -> Handled<Option<Boss>> {
    let typed = cx.args().0;
    if typed.is_empty() || !cx.settings.boss.enabled {
        return Ok(None);
    }
    let is_boss = Fit::of(typed, "boss") == Some(Fit::Whole);
    let is_called = |name: &str| Fit::of(typed, name) >= Some(Fit::Words);
    let legends = &cx.settings.content.legends;
    // Most attacks are on something else, and are spared the query.
    if !is_boss && !legends.iter().any(|legend| is_called(&legend.name)) {
        return Ok(None);
    }
    let handle = cx.roster.handle(&cx.actor().origin, typed);
    let is_someone = cx.find(&handle).await?.is_some();
    match cx.store.reader().current_boss().await? {
        Some(boss) if is_boss || (is_called(&boss.legend.name) && !is_someone) => Ok(Some(boss)),
        None if is_boss && !is_someone => {
            let left = cx.settings.boss.starts.after(cx.now).since(cx.now);
            Err(Stop::Ruled(msg!(boss.none, left)))
        }
        _ => Ok(None),
    }
}

/// The boss, if the hero could strike it now.
pub async fn ready_boss(
    cx: &mut Context<'_, impl Reads>,
    hero: &Character,
) -> Handled<Option<Boss>> {
    if !cx.settings.boss.enabled || hero.ensure_may(Action::StrikeBoss, cx.now).is_err() {
        return Ok(None);
    }
    let Some(boss) = cx.store.reader().current_boss().await? else {
        return Ok(None);
    };
    Ok(wait(cx, hero, &boss).await?.is_none().then_some(boss))
}

/// How long until the hero may strike. Everyone at one address shares a strike.
async fn wait(
    cx: &mut Context<'_, impl Reads>,
    hero: &Character,
    boss: &Boss,
) -> Handled<Option<Duration>> {
    let bosses = &cx.settings.boss;
    let striker = cx.store.reader().striker(boss.id, hero.id()).await?;
    let mut wait = striker.wait(bosses, cx.now);
    for address in cx.rationed_addresses(hero) {
        let struck: Option<Time> = cx.store.reader().ration(&ration(boss), &address).await?;
        wait = wait.max(struck.and_then(|at| bosses.wait_after(at, cx.now)));
    }
    Ok(wait)
}

fn ration(boss: &Boss) -> String {
    format!("strikes at boss {}", boss.id.0)
}

pub async fn strike(cx: &mut Context<'_>, hero: &Character, mut boss: Boss) -> Handled {
    let bosses = &cx.settings.boss;
    let mut striker = cx.store.striker(boss.id, hero.id()).await?;
    let strike = boss.strike(hero, &mut striker, bosses, cx.rules, cx.now, cx.dice)?;
    if let Some(left) = wait(cx, hero, &boss).await? {
        return Err(Stop::Ruled(msg!(boss.address_struck, left)));
    }
    for address in cx.rationed_addresses(hero) {
        let expires = (cx.now + bosses.strike_every).min(boss.leaves);
        cx.store
            .save_ration(&ration(&boss), &address, &cx.now, expires)
            .await?;
    }
    cx.store.save_boss(&boss).await?;
    cx.store.save_striker(boss.id, &striker).await?;

    let attacks = with_target(hero, Phrase::Attack, Some(&boss.legend.name), cx.rules);
    let hero_title = armed_title(hero);
    let amount = strike.damage;
    let mut told = Vec::new();
    if boss.is_spent() {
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
        && striker.strikes == 1
        && cx.now + left < boss.due()
    {
        told.push(msg!(boss.again, left));
    }
    cx.say(Arg::sentences(
        told.into_iter().map(|line| line.voiced(hero)),
    ));
    if strike.staggers && !boss.is_spent() {
        let left = boss.leaves.since(cx.now);
        cx.proclaim(
            msg!(boss.staggers, text = &boss.legend.staggers, left),
            Tone::Plain,
        );
    }
    Ok(())
}

/// How the boss fares, and when the hero may next strike.
pub async fn status(
    cx: &mut Context<'_, impl Reads>,
    hero: &Character,
    boss: &Boss,
) -> Handled<Msg> {
    let turn = match wait(cx, hero, boss).await? {
        Some(left) => msg!(boss.turn_later, left),
        None => msg!(boss.turn_now),
    };
    let name = &boss.legend.name;
    let left = boss.due().since(cx.now);
    Ok(if boss.is_spent() {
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
