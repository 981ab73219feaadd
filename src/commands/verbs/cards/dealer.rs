//! Choosing a dealer, and what the dealer does.

use super::{Sitting, allowed, count, count_argument, newcomer_argument, shown};
use crate::chat::Target;
use crate::commands::turn::{Handled, Turn};
use crate::game::PersonId;
use crate::game::cards::Card;
use crate::text::{Arg, msg};

pub async fn dealer(turn: &mut Turn<'_>) -> Handled {
    let mut sitting = Sitting::find(turn).await?;
    if present_dealer(turn, &sitting).await?.is_some() {
        ensure_dealer(turn, &sitting).await?;
    }
    let dealer = if turn.args.is_empty() {
        turn.hero()?
    } else {
        turn.neighbour().await?
    };
    dealer.ensure_player()?;
    sitting.table.dealer = Some(dealer.id());
    sitting.settle(turn, Ok(())).await?;
    turn.say(msg!(cards.dealer, nick = dealer.person.nick));
    Ok(())
}

async fn ensure_dealer(turn: &mut Turn<'_>, sitting: &Sitting) -> Handled {
    if sitting.table.dealer == Some(turn.hero()?.id()) || turn.is_admin()? {
        return Ok(());
    }
    Err(present_dealer(turn, sitting)
        .await?
        .map_or(msg!(cards.no_dealer), |nick| msg!(cards.not_dealer, nick))
        .into())
}

/// The dealer's nick, if they are here and playing.
async fn present_dealer(turn: &mut Turn<'_>, sitting: &Sitting) -> Handled<Option<String>> {
    let Some(id) = sitting
        .table
        .dealer
        .filter(|&id| turn.roster.is_in(id, &sitting.channel))
    else {
        return Ok(None);
    };
    Ok(if turn.store.person(id).await?.opted_out {
        None
    } else {
        Some(turn.nick_of(id).await?)
    })
}

async fn as_dealer(turn: &mut Turn<'_>) -> Handled<Sitting> {
    let sitting = Sitting::find(turn).await?;
    ensure_dealer(turn, &sitting).await.and(Ok(sitting))
}

pub async fn reset(turn: &mut Turn<'_>) -> Handled {
    let mut sitting = as_dealer(turn).await?;
    sitting.table.reset();
    sitting.settle(turn, Ok(())).await?;
    turn.say(msg!(cards.reset));
    Ok(())
}

pub async fn add(turn: &mut Turn<'_>) -> Handled {
    let mut sitting = as_dealer(turn).await?;
    let mut nicks = Vec::new();
    while !turn.args.is_empty() {
        let (id, nick) = newcomer_argument(turn).await?;
        allowed(turn, sitting.table.add(id)).await?;
        nicks.push(turn.roster.casemapping.nick(&nick));
    }
    sitting.settle(turn, Ok(())).await?;
    turn.say(msg!(cards.added, list = Arg::list(&nicks)));
    for nick in nicks {
        turn.roster
            .get_mut(&nick)
            .into_iter()
            .for_each(|member| member.has_bounced = false);
        turn.say_to(
            Target::Nick(nick),
            msg!(cards.welcome, channel = sitting.channel.as_str()),
        );
    }
    Ok(())
}

/// Anyone may give up their own seat, from any channel, since they may have been put out of its own.
pub async fn remove(turn: &mut Turn<'_>) -> Handled {
    let id = turn.person_argument().await?;
    let mut sitting = if id == turn.hero()?.id() {
        Sitting::own(turn).await?
    } else {
        as_dealer(turn).await?
    };
    let returned = sitting.table.remove(id);
    let returned = sitting.settle(turn, returned).await?;
    let nick = turn.nick_of(id).await?;
    turn.say(msg!(cards.removed, nick, cards = count(returned)));
    Ok(())
}

pub async fn deal_to(turn: &mut Turn<'_>) -> Handled {
    let mut sitting = as_dealer(turn).await?;
    let id = turn.person_argument().await?;
    let each = count_argument(turn)?;
    let dealt = sitting.table.deal(&[id], each, &mut turn.dice);
    let dealt = sitting.settle(turn, dealt).await?;
    let nick = turn.nick_of(id).await?;
    turn.say(msg!(
        cards.dealt_to,
        dealer = &turn.sender.nick,
        nick,
        cards = count(each),
        pack = sitting.table.pack.len()
    ));
    hand_out(turn, &sitting, dealt)
}

pub async fn deal(turn: &mut Turn<'_>) -> Handled {
    let mut sitting = as_dealer(turn).await?;
    let each = count_argument(turn)?;
    let dealt = sitting
        .table
        .deal(&sitting.table.players(), each, &mut turn.dice);
    let dealt = sitting.settle(turn, dealt).await?;
    turn.say(msg!(
        cards.dealt,
        dealer = &turn.sender.nick,
        cards = count(each),
        pack = sitting.table.pack.len()
    ));
    hand_out(turn, &sitting, dealt)
}

pub async fn play21(turn: &mut Turn<'_>) -> Handled {
    let mut sitting = as_dealer(turn).await?;
    let dealt = sitting.table.deal_twenty_one(&mut turn.dice);
    let dealt = sitting.settle(turn, dealt).await?;
    turn.say(msg!(cards.twenty_one, dealer = &turn.sender.nick));
    hand_out(turn, &sitting, dealt)
}

fn hand_out(turn: &mut Turn<'_>, sitting: &Sitting, dealt: Vec<(PersonId, Vec<Card>)>) -> Handled {
    for (id, cards) in dealt {
        let is_whole_hand = sitting
            .table
            .seat(id)
            .is_ok_and(|seat| seat.hand.len() == cards.len());
        sitting.whisper(
            turn,
            id,
            (!is_whole_hand).then(|| msg!(cards.you_are_dealt, cards = shown(&cards))),
        );
    }
    Ok(())
}
