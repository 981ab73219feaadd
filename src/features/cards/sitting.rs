//! Loads and saves the table that a command is about, and builds its messages.

use super::card::Card;
use super::rules::{CardRefusal, MOST_SEATS, Table};
use crate::chat::Fallback;
use crate::chat::Room;
use crate::engine::{Context, Destination, Handled, Scene, Stop};
use crate::game::{Action, Person, PersonId};
use crate::identity::Actor;
use crate::store::Reads;
use crate::text::{Arg, Msg, Theme, msg};

/// A table, and the room that it is in.
pub struct RoomTable {
    pub room: Room,
    pub table: Table,
}

impl RoomTable {
    /// The table of the room in which the command was typed, or in private the actor's own.
    pub async fn find(cx: &mut Context<'_, impl Reads>) -> Handled<Self> {
        let Some(room) = cx.request().room.clone() else {
            return Self::own(cx).await;
        };
        cx.share();
        let table = cx.store.reader().card_table(&room).await?;
        Ok(Self { room, table })
    }

    pub async fn own(cx: &mut Context<'_, impl Reads>) -> Handled<Self> {
        let id = cx.hero()?.id();
        Ok(Self::of(cx, id).await?.ok_or(msg!(cards.you_unseated))?)
    }

    /// The table where this person has a seat.
    pub async fn of<C>(
        scene: &mut Scene<'_, impl Reads, C>,
        id: PersonId,
    ) -> Handled<Option<Self>> {
        let Some(key) = scene.store.reader().seated_in(id).await? else {
            return Ok(None);
        };
        let room = scene.roster.room(&key);
        let table = scene.store.reader().card_table(&room).await?;
        Ok(Some(Self { room, table }))
    }

    /// Saves the table if the move succeeded, or turns its refusal into a message.
    pub async fn save<T>(&self, cx: &mut Context<'_>, moved: Result<T, CardRefusal>) -> Handled<T> {
        let value = allowed(cx, moved).await?;
        cx.store.save_card_table(&self.room, &self.table).await?;
        Ok(value)
    }

    /// Tells a player in private what has happened to their hand, and what it now holds.
    pub fn whisper(&self, cx: &mut Context<'_>, id: PersonId, news: Option<Msg>) {
        if let Ok(seat) = self.table.seat(id) {
            let hand = msg!(cards.hand, cards = shown(&seat.hand));
            self.tell_privately(cx, id, Arg::sentences(news.into_iter().chain([hand])));
        }
    }

    pub fn tell_privately(&self, cx: &mut Context<'_>, id: PersonId, what: impl Into<Arg>) {
        if let Some(to) = Destination::player(cx.roster, id) {
            let apology = msg!(cards.bounced, nick = to.target.as_str()).into();
            cx.say_to(to, what).fallback =
                Some(Fallback::Apology(self.room.channel.clone(), apology));
        }
    }

    pub fn welcome(&self) -> Msg {
        msg!(cards.welcome, channel = self.room.channel.as_str())
    }
}

pub async fn allowed<T>(
    cx: &mut Context<'_, impl Reads>,
    moved: Result<T, CardRefusal>,
) -> Handled<T> {
    let refusal = match moved {
        Ok(value) => return Ok(value),
        Err(refusal) => refusal,
    };
    let own = cx.roster.plays(&cx.actor().handle());
    Err(Stop::Refused(match refusal {
        CardRefusal::Unseated(id) if own == Some(id) => msg!(cards.you_unseated),
        CardRefusal::Unseated(id) => msg!(cards.unseated, nick = cx.nick_of(id).await?),
        CardRefusal::Seated(id) => msg!(cards.seated, nick = cx.nick_of(id).await?),
        CardRefusal::Full => msg!(cards.full, most = MOST_SEATS),
        CardRefusal::Empty => msg!(cards.nobody),
        CardRefusal::PackShort(left) => msg!(cards.pack_short, cards = count(left)),
        CardRefusal::HandShort(held) => msg!(cards.hand_short, cards = count(held)),
        CardRefusal::NotHeld(card) => msg!(cards.not_held, card = name(card)),
        CardRefusal::NonePicked => msg!(cards.none_picked),
        CardRefusal::OwnSelf => msg!(refuse.own_self),
        CardRefusal::Offering => msg!(cards.offering),
        CardRefusal::NoOffer => msg!(cards.no_offer),
        CardRefusal::NoRequest => msg!(cards.no_request),
        CardRefusal::TooMany(most) => msg!(cards.too_many, cards = count(most)),
        CardRefusal::Repeated => msg!(cards.repeated),
    }))
}

/// The player that the next argument names, who must be in this room, unseated, and able to get private messages.
pub async fn newcomer_argument(cx: &mut Context<'_>) -> Handled<Person> {
    let hero = cx.neighbour_argument().await?;
    hero.ensure_may(Action::AT_ANY_TIME, cx.now)?;
    if cx.roster.actor_of(hero.id()).is_some_and(Actor::is_bridged) {
        return Err(msg!(relay.no_hand, nick = hero.person.nick).into());
    }
    if cx.store.seated_in(hero.id()).await?.is_some() {
        return Err(msg!(cards.seated, nick = hero.person.nick).into());
    }
    Ok(hero.person)
}

pub fn count_argument(cx: &mut Context<'_>) -> Handled<usize> {
    Ok(cx.args().number_or(1, 1..=52)? as usize)
}

pub fn count(cards: usize) -> Msg {
    if cards == 1 {
        msg!(cards.one)
    } else {
        msg!(cards.many, count = cards)
    }
}

pub fn name(card: Card) -> Msg {
    let [rank, suit] = card.rank_and_suit();
    msg!(
        cards.card,
        rank = msg!(cards.ranks).variant(rank),
        suit = msg!(cards.suits).variant(suit)
    )
}

/// The card with this name in the theme, or else in English.
pub fn card_called(text: &str, theme: &Theme) -> Option<Card> {
    let typed = theme.grammar().fold(text);
    Card::all()
        .find(|&card| theme.grammar().fold(&theme.say(name(card))) == typed)
        .or_else(|| Card::parse(text))
}

pub fn shown(cards: &[Card]) -> Arg {
    if cards.is_empty() {
        msg!(cards.nothing).into()
    } else {
        Arg::sentences(cards.iter().copied().map(name))
    }
}
