//! What seated players do with their cards.

use super::{Sitting, allowed, count, count_argument, newcomer_argument, shown};
use crate::chat::Target;
use crate::commands::turn::{Handled, Turn};
use crate::game::PersonId;
use crate::game::cards::Card;
use crate::text::{Arg, msg, quoted};

async fn seated(turn: &mut Turn<'_>) -> Handled<(Sitting, PersonId)> {
    let sitting = Sitting::find(turn).await?;
    let id = turn.hero()?.id();
    allowed(turn, sitting.table.seat(id)).await?;
    Ok((sitting, id))
}

fn card_arguments(turn: &mut Turn<'_>) -> Handled<Vec<Card>> {
    let card = |text: &str| {
        Card::parse(text.trim_matches(','))
            .ok_or_else(|| msg!(cards.bad_card, text = quoted(text)).into())
    };
    turn.args.by_ref().map(card).collect()
}

pub async fn table(turn: &mut Turn<'_>) -> Handled {
    let Sitting { table, .. } = Sitting::find(turn).await?;
    let mut fields = Vec::new();
    if let Some(dealer) = table.dealer {
        fields.push(msg!(
            cards.table_dealer,
            nick = turn.settings.listed(&turn.nick_of(dealer).await?)
        ));
    }
    for seat in &table.seats {
        let nick = turn.settings.listed(&turn.nick_of(seat.person).await?);
        fields.push(msg!(cards.table_seat, nick, cards = count(seat.hand.len())));
    }
    fields.push(msg!(cards.table_pack, cards = count(table.pack.len())));
    fields.extend(table.seats.is_empty().then(|| msg!(cards.table_empty)));
    turn.say(msg!(cards.table, list = Arg::fields(fields)));
    Ok(())
}

pub async fn show_hand(turn: &mut Turn<'_>) -> Handled {
    let (sitting, id) = seated(turn).await?;
    let nick = &turn.sender.nick;
    let cards = shown(&allowed(turn, sitting.table.seat(id)).await?.hand);
    turn.say(if turn.channel().is_ok() {
        msg!(cards.shows_hand, nick, cards)
    } else {
        msg!(cards.hand, cards)
    });
    Ok(())
}

pub async fn show_picked(turn: &mut Turn<'_>) -> Handled {
    let (sitting, id) = seated(turn).await?;
    let nick = &turn.sender.nick;
    let cards = shown(&allowed(turn, sitting.table.seat(id)).await?.picked);
    turn.say(if turn.channel().is_ok() {
        msg!(cards.shows_picked, nick, cards)
    } else {
        msg!(cards.picked, cards)
    });
    Ok(())
}

pub async fn pick(turn: &mut Turn<'_>) -> Handled {
    mark(turn, true).await
}

pub async fn unpick(turn: &mut Turn<'_>) -> Handled {
    mark(turn, false).await
}

async fn mark(turn: &mut Turn<'_>, is_picked: bool) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let cards = card_arguments(turn)?;
    let marked = sitting.table.pick(id, &cards, is_picked);
    sitting.settle(turn, marked).await?;
    show_picked(turn).await
}

pub async fn give_back(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let returned = sitting.table.give_back(id);
    let returned = sitting.settle(turn, returned).await?;
    turn.say(msg!(
        cards.gave_back,
        nick = &turn.sender.nick,
        cards = count(returned)
    ));
    sitting.whisper(turn, id, None);
    Ok(())
}

pub async fn give_hand(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let (heir, other) = newcomer_argument(turn).await?;
    let handed = sitting.table.hand_over(id, heir);
    sitting.settle(turn, handed).await?;
    turn.say(msg!(cards.gave_hand, nick = &turn.sender.nick, other));
    sitting.whisper(
        turn,
        heir,
        Some(msg!(cards.welcome, channel = sitting.channel.as_str())),
    );
    Ok(())
}

pub async fn offer(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let other = turn.neighbour().await?.person;
    let most = count_argument(turn)?;
    let offered = sitting.table.offer(id, other.id, most);
    sitting.settle(turn, offered).await?;
    let held = allowed(turn, sitting.table.seat(id)).await?.hand.len();
    turn.say(msg!(
        cards.offers,
        nick = &turn.sender.nick,
        other = other.nick,
        cards = count(most),
        held
    ));
    Ok(())
}

pub async fn unoffer(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let withdrawn = sitting.table.unoffer(id);
    sitting.settle(turn, withdrawn).await?;
    turn.say(msg!(cards.unoffers, nick = &turn.sender.nick));
    Ok(())
}

pub async fn take(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let other = turn.neighbour().await?.person;
    let mut positions = Vec::new();
    while !turn.args.is_empty() {
        positions.push(turn.args.number(1..=52)? as usize);
    }
    let taken = sitting.table.take(id, other.id, &positions, &mut turn.dice);
    let taken = sitting.settle(turn, taken).await?;
    let nick = &turn.sender.nick;
    turn.say(msg!(
        cards.takes,
        nick,
        other = &other.nick,
        cards = count(taken.len())
    ));
    sitting.whisper(
        turn,
        id,
        Some(msg!(
            cards.you_get,
            other = &other.nick,
            cards = shown(&taken)
        )),
    );
    sitting.whisper(
        turn,
        other.id,
        Some(msg!(cards.you_lose, other = nick, cards = shown(&taken))),
    );
    Ok(())
}

pub async fn request(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let other = turn.neighbour().await?.person;
    let most = count_argument(turn)?;
    let asked = sitting.table.request(id, other.id, most);
    sitting.settle(turn, asked).await?;
    turn.say(msg!(
        cards.requests,
        nick = &turn.sender.nick,
        other = other.nick,
        cards = count(most)
    ));
    Ok(())
}

pub async fn give(turn: &mut Turn<'_>) -> Handled {
    let (mut sitting, id) = seated(turn).await?;
    let to = turn.person_argument().await?;
    let cards = card_arguments(turn)?;
    let given = sitting.table.give(id, to, &cards);
    sitting.settle(turn, given).await?;
    let nick = &turn.sender.nick;
    let other = turn.nick_of(to).await?;
    turn.say_to(
        Target::Channel(sitting.channel.clone()),
        msg!(
            cards.gives,
            nick,
            other = &other,
            cards = count(cards.len())
        ),
    );
    sitting.whisper(
        turn,
        id,
        Some(msg!(cards.you_lose, other, cards = shown(&cards))),
    );
    sitting.whisper(
        turn,
        to,
        Some(msg!(cards.you_get, other = nick, cards = shown(&cards))),
    );
    Ok(())
}
