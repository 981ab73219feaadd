//! `monsters`: who is about, and how a fight with each would go.

use crate::engine::{Context, Handled, ReadContext};
use crate::game::{Activity, Character, odds};
use crate::store::{Reads, skip_damaged};
use crate::text::{Arg, msg};

const MOST_SHOWN: usize = 12;

pub async fn monsters(cx: &mut ReadContext<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let monsters = nearby(cx, &hero).await?;
    if monsters.is_empty() {
        return Err(msg!(monsters.none).into());
    }
    // For a dead or questing hero, the odds assume the full health that they will have later.
    if matches!(hero.activity(), Activity::Dead | Activity::Questing(_)) {
        hero.health = hero.max_health(cx.rules);
    }
    let entries = monsters.iter().map(|monster| {
        let nick = &monster.person.nick;
        let level = monster.level;
        match hero.bounty_wait(monster.id(), cx.rules, cx.now) {
            Some(left) => msg!(monsters.spent, nick, level, left),
            None if monster.is_dead() => msg!(monsters.dead, nick, level),
            None => {
                let odds = odds::of_winning(&hero, monster, cx.rules);
                let amount = cx.rules.kill_juice(hero.level, level);
                msg!(monsters.entry, nick, level, odds, amount)
            }
        }
    });
    cx.answer(msg!(monsters.list, list = Arg::fields(entries)).voiced(&hero));
    Ok(())
}

/// The monsters that share a room with the hero, weakest first.
pub async fn nearby(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Vec<Character>> {
    let mut nearby = Vec::new();
    for id in cx.store.reader().monsters_present().await? {
        if id != hero.id() && cx.roster.share_a_room(hero.id(), id) && nearby.len() < MOST_SHOWN {
            nearby.extend(skip_damaged(cx.character(id).await)?.flatten());
        }
    }
    Ok(nearby)
}
