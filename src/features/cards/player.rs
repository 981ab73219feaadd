//! What seated players do with their cards.

use super::card::Card;
use super::sitting::{RoomTable, allowed, count, count_argument, newcomer_argument, shown};
use crate::engine::{Context, Handled, ReadContext};
use crate::game::PersonId;
use crate::store::Reads;
use crate::text::{Arg, msg, quoted};

async fn seated(cx: &mut Context<'_, impl Reads>) -> Handled<(RoomTable, PersonId)> {
    let sitting = RoomTable::find(cx).await?;
    let id = cx.hero()?.id();
    allowed(cx, sitting.table.seat(id)).await?;
    Ok((sitting, id))
}

fn card_arguments(cx: &mut Context<'_>) -> Handled<Vec<Card>> {
    let card = |text: &str| {
        super::sitting::card_called(text.trim_matches(','), &cx.settings.theme)
            .ok_or_else(|| msg!(cards.bad_card, text = quoted(text)).into())
    };
    cx.args().by_ref().map(card).collect()
}

pub async fn table(cx: &mut ReadContext<'_>) -> Handled {
    let RoomTable { table, .. } = RoomTable::find(cx).await?;
    let mut fields = Vec::new();
    if let Some(dealer) = table.dealer {
        fields.push(msg!(
            cards.table_dealer,
            nick = cx.settings.listed(&cx.nick_of(dealer).await?)
        ));
    }
    for seat in &table.seats {
        let nick = cx.settings.listed(&cx.nick_of(seat.person).await?);
        fields.push(msg!(cards.table_seat, nick, cards = count(seat.hand.len())));
    }
    fields.push(msg!(cards.table_pack, cards = count(table.pack.len())));
    fields.extend(table.seats.is_empty().then(|| msg!(cards.table_empty)));
    cx.say(msg!(cards.table, list = Arg::fields(fields)));
    Ok(())
}

pub async fn show_hand(cx: &mut ReadContext<'_>) -> Handled {
    let (sitting, id) = seated(cx).await?;
    let nick = cx.nick();
    let cards = shown(&allowed(cx, sitting.table.seat(id)).await?.hand);
    cx.say(if cx.room().is_ok() {
        msg!(cards.shows_hand, nick, cards)
    } else {
        msg!(cards.hand, cards)
    });
    Ok(())
}

pub async fn show_picked(cx: &mut Context<'_, impl Reads>) -> Handled {
    let (sitting, id) = seated(cx).await?;
    let nick = cx.nick();
    let cards = shown(&allowed(cx, sitting.table.seat(id)).await?.picked);
    cx.say(if cx.room().is_ok() {
        msg!(cards.shows_picked, nick, cards)
    } else {
        msg!(cards.picked, cards)
    });
    Ok(())
}

pub async fn pick(cx: &mut Context<'_>) -> Handled {
    mark(cx, true).await
}

pub async fn unpick(cx: &mut Context<'_>) -> Handled {
    mark(cx, false).await
}

async fn mark(cx: &mut Context<'_>, is_picked: bool) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let cards = card_arguments(cx)?;
    let marked = sitting.table.pick(id, &cards, is_picked);
    sitting.save(cx, marked).await?;
    show_picked(cx).await
}

pub async fn give_back(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let returned = sitting.table.give_back(id);
    let returned = sitting.save(cx, returned).await?;
    cx.say(msg!(
        cards.gave_back,
        nick = cx.nick(),
        cards = count(returned)
    ));
    sitting.whisper(cx, id, None);
    Ok(())
}

pub async fn give_hand(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let heir = newcomer_argument(cx).await?;
    let handed = sitting.table.hand_over(id, heir.id);
    sitting.save(cx, handed).await?;
    cx.say(msg!(cards.gave_hand, nick = cx.nick(), other = heir.nick));
    sitting.whisper(cx, heir.id, Some(sitting.welcome()));
    Ok(())
}

pub async fn offer(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let other = cx.neighbour_argument().await?.person;
    let most = count_argument(cx)?;
    let offered = sitting.table.offer(id, other.id, most);
    sitting.save(cx, offered).await?;
    let held = allowed(cx, sitting.table.seat(id)).await?.hand.len();
    cx.say(msg!(
        cards.offers,
        nick = cx.nick(),
        other = other.nick,
        cards = count(most),
        held
    ));
    Ok(())
}

pub async fn unoffer(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let withdrawn = sitting.table.unoffer(id);
    sitting.save(cx, withdrawn).await?;
    cx.say(msg!(cards.unoffers, nick = cx.nick()));
    Ok(())
}

pub async fn take(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let other = cx.neighbour_argument().await?.person;
    let mut positions = Vec::new();
    while !cx.args().is_empty() {
        positions.push(cx.args().number(1..=52)? as usize);
    }
    let taken = sitting.table.take(id, other.id, &positions, cx.dice);
    let taken = sitting.save(cx, taken).await?;
    let nick = cx.nick();
    cx.say(msg!(
        cards.takes,
        nick,
        other = &other.nick,
        cards = count(taken.len())
    ));
    sitting.whisper(
        cx,
        id,
        Some(msg!(
            cards.you_get,
            other = &other.nick,
            cards = shown(&taken)
        )),
    );
    sitting.whisper(
        cx,
        other.id,
        Some(msg!(cards.you_lose, other = nick, cards = shown(&taken))),
    );
    Ok(())
}

pub async fn request(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let other = cx.neighbour_argument().await?.person;
    let most = count_argument(cx)?;
    let asked = sitting.table.request(id, other.id, most);
    sitting.save(cx, asked).await?;
    cx.say(msg!(
        cards.requests,
        nick = cx.nick(),
        other = other.nick,
        cards = count(most)
    ));
    Ok(())
}

pub async fn give(cx: &mut Context<'_>) -> Handled {
    let (mut sitting, id) = seated(cx).await?;
    let to = cx.person_argument().await?;
    let cards = card_arguments(cx)?;
    let given = sitting.table.give(id, to, &cards);
    sitting.save(cx, given).await?;
    let nick = cx.nick();
    let other = cx.nick_of(to).await?;
    cx.say_to(
        &sitting.room,
        msg!(
            cards.gives,
            nick,
            other = &other,
            cards = count(cards.len())
        ),
    );
    sitting.whisper(
        cx,
        id,
        Some(msg!(cards.you_lose, other, cards = shown(&cards))),
    );
    sitting.whisper(
        cx,
        to,
        Some(msg!(cards.you_get, other = nick, cards = shown(&cards))),
    );
    Ok(())
}
