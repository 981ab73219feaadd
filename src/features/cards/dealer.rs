//! Choosing a dealer, and what the dealer does.

use super::card::Card;
use super::sitting::{RoomTable, allowed, count, count_argument, newcomer_argument, shown};
use crate::engine::{Context, Handled};
use crate::game::{Action, Event, Measure, PersonId, Telling};
use crate::text::{Arg, msg};

pub const HANDS: Measure = Measure::total("hands");

pub async fn dealer(cx: &mut Context<'_>) -> Handled {
    let mut sitting = RoomTable::find(cx).await?;
    if present_dealer(cx, &sitting).await?.is_some() && !is_silent(cx, &sitting) {
        ensure_dealer(cx, &sitting).await?;
    }
    let dealer = if cx.args().is_empty() {
        cx.hero()?
    } else {
        cx.neighbour_argument().await?
    };
    dealer.ensure_may(Action::AT_ANY_TIME, cx.now)?;
    sitting.table.dealer = Some(dealer.id());
    sitting.save(cx, Ok(())).await?;
    cx.say(msg!(cards.dealer, nick = dealer.person.nick));
    Ok(())
}

fn is_silent(cx: &Context<'_>, sitting: &RoomTable) -> bool {
    let limit = cx.settings.cards().dealer_silence;
    let mut dealer = sitting
        .table
        .dealer
        .into_iter()
        .flat_map(|id| cx.roster.members_playing(id));
    !limit.is_zero() && dealer.all(|member| cx.now.since(member.last_spoke) >= limit)
}

async fn ensure_dealer(cx: &mut Context<'_>, sitting: &RoomTable) -> Handled {
    if sitting.table.dealer == Some(cx.hero()?.id()) || cx.is_admin()? {
        return Ok(());
    }
    Err(present_dealer(cx, sitting)
        .await?
        .map_or(msg!(cards.no_dealer), |nick| msg!(cards.not_dealer, nick))
        .into())
}

/// The dealer's nick, if they are here and playing.
async fn present_dealer(cx: &mut Context<'_>, sitting: &RoomTable) -> Handled<Option<String>> {
    let Some(id) = sitting
        .table
        .dealer
        .filter(|&id| cx.roster.is_in(id, &sitting.room))
    else {
        return Ok(None);
    };
    Ok(if cx.store.person(id).await?.is_out() {
        None
    } else {
        Some(cx.nick_of(id).await?)
    })
}

async fn as_dealer(cx: &mut Context<'_>) -> Handled<RoomTable> {
    let sitting = RoomTable::find(cx).await?;
    ensure_dealer(cx, &sitting).await?;
    Ok(sitting)
}

pub async fn reset(cx: &mut Context<'_>) -> Handled {
    let mut sitting = as_dealer(cx).await?;
    sitting.table.reset();
    sitting.save(cx, Ok(())).await?;
    cx.say(msg!(cards.reset));
    Ok(())
}

pub async fn add(cx: &mut Context<'_>) -> Handled {
    let mut sitting = as_dealer(cx).await?;
    let mut added = Vec::new();
    while !cx.args().is_empty() {
        let person = newcomer_argument(cx).await?;
        allowed(cx, sitting.table.add(person.id)).await?;
        added.push(person);
    }
    sitting.save(cx, Ok(())).await?;
    cx.say(msg!(
        cards.added,
        list = Arg::list(added.iter().map(|person| &person.nick))
    ));
    for person in added {
        sitting.tell_privately(cx, person.id, sitting.welcome());
    }
    Ok(())
}

/// Removes a player from the table.
/// Anyone may remove themselves from any channel, since they may have been kicked from the table's.
pub async fn remove(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let mut sitting = if id == cx.hero()?.id() {
        RoomTable::own(cx).await?
    } else {
        as_dealer(cx).await?
    };
    let returned = sitting.table.remove(id);
    let returned = sitting.save(cx, returned).await?;
    let nick = cx.nick_of(id).await?;
    cx.say(msg!(cards.removed, nick, cards = count(returned)));
    Ok(())
}

pub async fn deal_to(cx: &mut Context<'_>) -> Handled {
    let mut sitting = as_dealer(cx).await?;
    let id = cx.person_argument().await?;
    let each = count_argument(cx)?;
    let dealt = sitting.table.deal(&[id], each, cx.dice);
    let dealt = sitting.save(cx, dealt).await?;
    let nick = cx.nick_of(id).await?;
    cx.say(msg!(
        cards.dealt_to,
        dealer = cx.nick(),
        nick,
        cards = count(each),
        pack = sitting.table.pack.len()
    ));
    hand_out(cx, &sitting, dealt)
}

pub async fn deal(cx: &mut Context<'_>) -> Handled {
    let mut sitting = as_dealer(cx).await?;
    let each = count_argument(cx)?;
    let dealt = sitting.table.deal(&sitting.table.players(), each, cx.dice);
    let dealt = sitting.save(cx, dealt).await?;
    cx.say(msg!(
        cards.dealt,
        dealer = cx.nick(),
        cards = count(each),
        pack = sitting.table.pack.len()
    ));
    hand_out(cx, &sitting, dealt)
}

pub async fn play21(cx: &mut Context<'_>) -> Handled {
    let mut sitting = as_dealer(cx).await?;
    let dealt = sitting.table.deal_twenty_one(cx.dice);
    let dealt = sitting.save(cx, dealt).await?;
    cx.say(msg!(cards.twenty_one, dealer = cx.nick()));
    hand_out(cx, &sitting, dealt)
}

fn hand_out(
    cx: &mut Context<'_>,
    sitting: &RoomTable,
    dealt: Vec<(PersonId, Vec<Card>)>,
) -> Handled {
    for (id, cards) in dealt {
        cx.report(Event::once(id, HANDS, Telling::Aside));
        let is_whole_hand = sitting
            .table
            .seat(id)
            .is_ok_and(|seat| seat.hand.len() == cards.len());
        sitting.whisper(
            cx,
            id,
            (!is_whole_hand).then(|| msg!(cards.you_are_dealt, cards = shown(&cards))),
        );
    }
    Ok(())
}
