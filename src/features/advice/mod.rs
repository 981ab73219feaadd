//! `!q` alone: what is worth doing right now. Whatever it names would be accepted, in any order.

mod quests;
mod tips;

use crate::engine::{Command, Handled, ReadContext, command};
use crate::game::brawl::Phase;
use crate::game::{Character, InBrawl, Juice, RezPrice};
use crate::text::{Arg, Msg, msg};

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
        rez_tip(cx, &hero)
    } else {
        msg!(
            advice.tips,
            tips = Arg::fields(tips::for_hero(cx, &hero).await?)
        )
    };
    cx.answer(advice.voiced(&hero));
    Ok(())
}

fn rez_tip(cx: &ReadContext<'_>, hero: &Character) -> Msg {
    let purse = hero.juice;
    match hero.rez_price(cx.rules, cx.now) {
        RezPrice::Waived | RezPrice::Daily(Juice::ZERO) => msg!(advice.rez_free),
        RezPrice::Daily(cost) if cost > purse => msg!(advice.rez_owing, cost, purse),
        RezPrice::Daily(cost) => msg!(advice.rez_share, cost, purse),
        RezPrice::Full {
            cost,
            daily_in: left,
        } if cost > purse => msg!(advice.rez_wait, cost, purse, left),
        RezPrice::Full {
            cost,
            daily_in: left,
        } => msg!(advice.rez_paid, cost, purse, left),
    }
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
