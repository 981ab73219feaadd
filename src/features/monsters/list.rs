//! `monsters`: the monsters nearby, and the odds and the pay of a fight with each.

use std::cmp::Reverse;

use super::naming::monster_argument;
use super::prospects::{Prospect, Prospects};
use crate::engine::{Context, Handled, ReadContext};
use crate::features::boss;
use crate::text::{Arg, Msg, msg};

/// Below these odds, in percent, a monster is only named.
const HOPELESS: i64 = 5;
/// If more monsters than this are hopeless, only the weakest is named.
const MOST_HOPELESS: usize = 5;

pub async fn monsters(cx: &mut ReadContext<'_>) -> Handled {
    let hero = cx.hero()?;
    let Prospects(mut prospects) = Prospects::of(cx, &hero).await?;
    let about = boss::status(cx, &hero).await?;
    let coming = boss::countdown(cx.store, cx.now)
        .await?
        .filter(|_| about.is_none());
    if prospects.is_empty() && about.is_none() {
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
    let rest = (!hopeless.is_empty()).then(|| out_of_reach(&hopeless));
    let list = Arg::fields(
        about
            .into_iter()
            .chain(prospects.iter().map(entry))
            .chain(rest)
            .chain(coming),
    );
    cx.answer(msg!(monsters.list, list).with_own_words(&hero));
    Ok(())
}

fn out_of_reach(nicks: &[String]) -> Msg {
    let list = match nicks {
        [nick, rest @ ..] if nicks.len() > MOST_HOPELESS => {
            msg!(monsters.more, nick, count = rest.len()).into()
        }
        _ => Arg::list(nicks),
    };
    msg!(monsters.hopeless, list)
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

/// Handles `stats` for a loosely named monster, and returns whether the arguments named one.
pub async fn stats(cx: &mut Context<'_>) -> Handled<bool> {
    if cx.args().is_empty() {
        return Ok(false);
    }
    let Some(monster) = monster_argument(cx).await? else {
        return Ok(false);
    };
    cx.say(crate::text::sheet::stats(&monster, None, cx.rules, cx.now));
    Ok(true)
}
