//! The card table's verbs. Cards are named only in private, unless their holder shows them.

pub mod dealer;
pub mod player;

use crate::chat::{Channel, Nick, Priority, Target};
use crate::commands::World;
use crate::commands::turn::{Handled, Stop, Turn};
use crate::game::PersonId;
use crate::game::cards::{Card, CardRefusal, MOST_SEATS, Table};
use crate::store::Result;
use crate::text::{Arg, Msg, msg};

/// A table, and the channel that it is in.
struct Sitting {
    channel: Channel,
    table: Table,
}

impl Sitting {
    /// The table of the channel in which the command was typed, or in private the sender's own.
    async fn find(turn: &mut Turn<'_>) -> Handled<Self> {
        match turn.channel() {
            Ok(channel) => Ok(Self {
                table: turn.store.card_table(channel).await?,
                channel: channel.clone(),
            }),
            Err(_) => Self::own(turn).await,
        }
    }

    async fn own(turn: &mut Turn<'_>) -> Handled<Self> {
        let id = turn.hero()?.id();
        let channel = turn
            .card_channel(id)
            .await?
            .ok_or(msg!(cards.you_unseated))?;
        Ok(Self {
            table: turn.store.card_table(&channel).await?,
            channel,
        })
    }

    /// Saves the table if the move was made, and words the refusal if it was not.
    async fn settle<T>(&self, turn: &mut Turn<'_>, moved: Result<T, CardRefusal>) -> Handled<T> {
        let value = allowed(turn, moved).await?;
        turn.store
            .save_card_table(&self.channel, &self.table)
            .await?;
        Ok(value)
    }

    /// Tells a player in private what has happened to their hand, and what it now holds.
    fn whisper(&self, turn: &mut Turn<'_>, id: PersonId, news: Option<Msg>) {
        if let (Some(nick), Ok(seat)) = (
            turn.roster.nicks_of(id).last().cloned(),
            self.table.seat(id),
        ) {
            let hand = msg!(cards.hand, cards = shown(&seat.hand));
            turn.say_to(
                Target::Nick(nick),
                Arg::sentences(news.into_iter().chain([hand])),
            );
        }
    }
}

async fn allowed<T>(turn: &mut Turn<'_>, moved: Result<T, CardRefusal>) -> Handled<T> {
    let refusal = match moved {
        Ok(value) => return Ok(value),
        Err(refusal) => refusal,
    };
    Err(Stop::Refused(match refusal {
        CardRefusal::Unseated(id) if turn.roster.plays(&turn.sender.nick) == Some(id) => {
            msg!(cards.you_unseated)
        }
        CardRefusal::Unseated(id) => msg!(cards.unseated, nick = turn.nick_of(id).await?),
        CardRefusal::Seated(id) => msg!(cards.seated, nick = turn.nick_of(id).await?),
        CardRefusal::Full => msg!(cards.full, most = MOST_SEATS),
        CardRefusal::Empty => msg!(cards.nobody),
        CardRefusal::PackShort(left) => msg!(cards.pack_short, cards = count(left)),
        CardRefusal::HandShort(held) => msg!(cards.hand_short, cards = count(held)),
        CardRefusal::NotHeld(card) => msg!(cards.not_held, card = card.to_string()),
        CardRefusal::NonePicked => msg!(cards.none_picked),
        CardRefusal::OwnSelf => msg!(refuse.own_self),
        CardRefusal::Offering => msg!(cards.offering),
        CardRefusal::NoOffer => msg!(cards.no_offer),
        CardRefusal::NoRequest => msg!(cards.no_request),
        CardRefusal::TooMany(most) => msg!(cards.too_many, cards = count(most)),
        CardRefusal::Repeated => msg!(cards.repeated),
    }))
}

/// Someone in this channel who could take a seat.
async fn newcomer_argument(turn: &mut Turn<'_>) -> Handled<(PersonId, String)> {
    let person = turn.neighbour().await?.person;
    if person.is_monster {
        return Err(msg!(refuse.monster).into());
    }
    if turn.card_channel(person.id).await?.is_some() {
        return Err(msg!(cards.seated, nick = person.nick).into());
    }
    Ok((person.id, person.nick))
}

fn count_argument(turn: &mut Turn<'_>) -> Handled<usize> {
    Ok(turn.args.number_or(1, 1..=52)? as usize)
}

fn count(cards: usize) -> Msg {
    if cards == 1 {
        msg!(cards.one)
    } else {
        msg!(cards.many, count = cards)
    }
}

fn shown(cards: &[Card]) -> Arg {
    if cards.is_empty() {
        msg!(cards.nothing).into()
    } else {
        Arg::sentences(cards.iter().map(Card::to_string))
    }
}

impl World {
    /// Where this person has a seat.
    pub(in crate::commands) async fn card_channel(
        &mut self,
        id: PersonId,
    ) -> Result<Option<Channel>> {
        let channel = self
            .store
            .seated_in(id)
            .await?
            .map(|name| self.roster.casemapping.channel(&name));
        Ok(channel.map(|channel| self.roster.joined(&channel).unwrap_or(channel)))
    }

    pub(in crate::commands) async fn unseat(&mut self, id: PersonId) -> Result<()> {
        let Some(channel) = self.card_channel(id).await? else {
            return Ok(());
        };
        let mut table = self.store.card_table(&channel).await?;
        if table.remove(id).is_ok() {
            self.store.save_card_table(&channel, &table).await
        } else {
            Ok(())
        }
    }

    /// Tells the table, once, that a player's private messages are not getting through.
    pub async fn note_bounce(&mut self, nick: &Nick) -> Result<()> {
        if let Some(id) = self
            .roster
            .plays(nick)
            .filter(|_| self.settings.cards.enabled)
            && let Some(channel) = self.card_channel(id).await?
            && let Some(member) = self.roster.get_mut(nick)
            && !std::mem::replace(&mut member.has_bounced, true)
        {
            self.tell(
                Target::Channel(channel),
                msg!(cards.bounced, nick),
                Priority::Announcement,
            );
        }
        Ok(())
    }
}
