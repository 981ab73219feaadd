//! `monsters`: who is about, and how a fight with each would go.

use std::cmp::Reverse;

use super::prospects::{Prospect, Prospects};
use crate::engine::{Handled, ReadContext};
use crate::text::{Arg, Msg, msg};

/// Below these odds, in percent, a monster is only named.
const HOPELESS: i64 = 5;

pub async fn monsters(cx: &mut ReadContext<'_>) -> Handled {
    let hero = cx.hero()?;
    let Prospects(mut prospects) = Prospects::of(cx, &hero).await?;
    if prospects.is_empty() {
        return Err(msg!(monsters.none).into());
    }
    let hopeless = prospects.extract_if(.., |prospect| {
        prospect.is_open() && prospect.odds < HOPELESS
    });
    let hopeless: Vec<_> = hopeless
        .map(|prospect| prospect.monster.person.nick)
        .collect();
    prospects.sort_by_key(|prospect| {
        let worth = (prospect.is_open() && prospect.is_likely()).then_some(prospect.pay);
        Reverse((worth, prospect.is_open()))
    });
    let rest = (!hopeless.is_empty()).then(|| msg!(monsters.hopeless, list = Arg::list(hopeless)));
    let list = Arg::fields(prospects.iter().map(entry).chain(rest));
    cx.answer(msg!(monsters.list, list).voiced(&hero));
    Ok(())
}

fn entry(prospect: &Prospect) -> Msg {
    let nick = &prospect.monster.person.nick;
    let level = prospect.monster.level;
    match prospect.wait {
        Some(left) => msg!(monsters.spent, nick, level, left),
        None if prospect.monster.is_dead() => msg!(monsters.dead, nick, level),
        None => msg!(
            monsters.entry,
            nick,
            level,
            odds = prospect.odds,
            amount = prospect.pay
        ),
    }
}
