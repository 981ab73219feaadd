//! The card table: one pack, some seats, and no rules of play. Stored as JSON: do not rename fields.
//!
//! A refused move changes nothing.

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::card::Card;
use crate::game::PersonId;

/// The most players who can be dealt two cards each.
pub const MOST_SEATS: usize = 26;

#[derive(Clone, Debug, PartialEq)]
pub enum CardRefusal {
    /// This person has no seat.
    Unseated(PersonId),
    /// This person already has a seat.
    Seated(PersonId),
    /// Every seat is taken.
    Full,
    /// Nobody is seated.
    Empty,
    /// The pack has only this many cards.
    PackShort(usize),
    /// The hand has only this many cards.
    HandShort(usize),
    /// The player does not hold that card.
    NotHeld(Card),
    /// The player has picked no cards.
    NonePicked,
    /// Cards cannot be passed to oneself.
    OwnSelf,
    /// The player's last offer is still open.
    Offering,
    /// There is no such offer.
    NoOffer,
    /// There is no such request.
    NoRequest,
    /// The offer or request was for only this many cards.
    TooMany(usize),
    /// The same card or position was named twice.
    Repeated,
}

type Moved<T = ()> = Result<T, CardRefusal>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub person: PersonId,
    /// Sorted.
    pub hand: Vec<Card>,
    /// The cards of the hand that the player has picked.
    pub picked: Vec<Card>,
    /// The player who may take cards from this hand, and how many.
    offer: Option<(PersonId, usize)>,
    /// The player who has been asked for cards, and how many.
    request: Option<(PersonId, usize)>,
}

impl Seat {
    fn receive(&mut self, cards: &[Card]) {
        self.hand.extend(cards);
        self.hand.sort();
    }

    fn release(&mut self, cards: &[Card]) {
        self.hand.retain(|card| !cards.contains(card));
        self.picked.retain(|card| !cards.contains(card));
    }

    fn ensure_held(&self, cards: &[Card]) -> Moved {
        ensure_distinct(cards)?;
        cards
            .iter()
            .find(|card| !self.hand.contains(card))
            .map_or(Ok(()), |&card| Err(CardRefusal::NotHeld(card)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub dealer: Option<PersonId>,
    /// In no order that matters: it is shuffled before each deal.
    pub pack: Vec<Card>,
    pub seats: Vec<Seat>,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            dealer: None,
            pack: Card::all().collect(),
            seats: Vec::new(),
        }
    }
}

impl Table {
    pub fn seat(&self, id: PersonId) -> Moved<&Seat> {
        self.seats
            .iter()
            .find(|seat| seat.person == id)
            .ok_or(CardRefusal::Unseated(id))
    }

    fn seat_mut(&mut self, id: PersonId) -> Moved<&mut Seat> {
        self.seats
            .iter_mut()
            .find(|seat| seat.person == id)
            .ok_or(CardRefusal::Unseated(id))
    }

    /// The seats of two different players.
    fn pair(&mut self, own: PersonId, other: PersonId) -> Moved<[&mut Seat; 2]> {
        let index = |id| {
            self.seats
                .iter()
                .position(|seat| seat.person == id)
                .ok_or(CardRefusal::Unseated(id))
        };
        let indices = [index(own)?, index(other)?];
        self.seats
            .get_disjoint_mut(indices)
            .map_err(|_| CardRefusal::OwnSelf)
    }

    pub fn players(&self) -> Vec<PersonId> {
        self.seats.iter().map(|seat| seat.person).collect()
    }

    pub fn reset(&mut self) {
        *self = Self {
            dealer: self.dealer,
            ..Self::default()
        };
    }

    pub fn add(&mut self, id: PersonId) -> Moved {
        match self.seat(id) {
            Ok(_) => return Err(CardRefusal::Seated(id)),
            Err(_) if self.seats.len() >= MOST_SEATS => return Err(CardRefusal::Full),
            Err(_) => self.seats.push(Seat {
                person: id,
                ..Seat::default()
            }),
        }
        Ok(())
    }

    /// Returns how many cards went back to the pack.
    pub fn remove(&mut self, id: PersonId) -> Moved<usize> {
        let hand = self.seat(id)?.hand.clone();
        self.cancel_dealings(id);
        self.seats.retain(|seat| seat.person != id);
        self.pack.extend(&hand);
        Ok(hand.len())
    }

    pub fn hand_over(&mut self, from: PersonId, to: PersonId) -> Moved {
        self.seat(from)?;
        self.seat(to)
            .map_or(Ok(()), |_| Err(CardRefusal::Seated(to)))?;
        self.cancel_dealings(from);
        self.seat_mut(from)?.person = to;
        Ok(())
    }

    fn cancel_dealings(&mut self, id: PersonId) {
        for seat in &mut self.seats {
            for dealing in [&mut seat.offer, &mut seat.request] {
                dealing.take_if(|(other, _)| *other == id || seat.person == id);
            }
        }
    }

    /// Deals `count` cards to each player in `to`, and returns what each got. If the pack is too small, deals nothing.
    pub fn deal(
        &mut self,
        to: &[PersonId],
        count: usize,
        rng: &mut impl Rng,
    ) -> Moved<Vec<(PersonId, Vec<Card>)>> {
        to.iter().try_for_each(|&id| self.seat(id).map(drop))?;
        if to.is_empty() {
            return Err(CardRefusal::Empty);
        }
        if count.saturating_mul(to.len()) > self.pack.len() {
            return Err(CardRefusal::PackShort(self.pack.len()));
        }
        self.pack.shuffle(rng);
        let deal_to = |&id: &PersonId| {
            let cards = self.pack.split_off(self.pack.len() - count);
            self.seat_mut(id)?.receive(&cards);
            Ok((id, cards))
        };
        to.iter().map(deal_to).collect()
    }

    /// A fresh pack, and two cards each.
    pub fn deal_twenty_one(&mut self, rng: &mut impl Rng) -> Moved<Vec<(PersonId, Vec<Card>)>> {
        let players = self.players();
        self.reset();
        players.iter().try_for_each(|&id| self.add(id))?;
        self.deal(&players, 2, rng)
    }

    pub fn pick(&mut self, id: PersonId, cards: &[Card], is_picked: bool) -> Moved {
        let seat = self.seat_mut(id)?;
        seat.ensure_held(cards)?;
        seat.picked.retain(|card| !cards.contains(card));
        seat.picked.extend(cards.iter().filter(|_| is_picked));
        seat.picked.sort();
        Ok(())
    }

    /// Returns the picked cards to the pack, and says how many there were.
    pub fn give_back(&mut self, id: PersonId) -> Moved<usize> {
        let seat = self.seat_mut(id)?;
        let picked = Some(seat.picked.clone())
            .filter(|picked| !picked.is_empty())
            .ok_or(CardRefusal::NonePicked)?;
        seat.release(&picked);
        self.pack.extend(&picked);
        Ok(picked.len())
    }

    pub fn offer(&mut self, from: PersonId, to: PersonId, count: usize) -> Moved {
        let [own, _] = self.pair(from, to)?;
        match own.offer {
            Some(_) => return Err(CardRefusal::Offering),
            None if count > own.hand.len() => return Err(CardRefusal::HandShort(own.hand.len())),
            None => own.offer = Some((to, count)),
        }
        Ok(())
    }

    pub fn unoffer(&mut self, id: PersonId) -> Moved {
        self.seat_mut(id)?
            .offer
            .take()
            .map(drop)
            .ok_or(CardRefusal::NoOffer)
    }

    /// Takes offered cards, which ends the offer. Positions count from one, in a freshly shuffled hand.
    pub fn take(
        &mut self,
        taker: PersonId,
        from: PersonId,
        positions: &[usize],
        rng: &mut impl Rng,
    ) -> Moved<Vec<Card>> {
        let [own, other] = self.pair(taker, from)?;
        let (_, most) = other
            .offer
            .filter(|(to, _)| *to == taker)
            .ok_or(CardRefusal::NoOffer)?;
        ensure_distinct(positions)?;
        if positions.len() > most {
            return Err(CardRefusal::TooMany(most));
        }
        let mut fan = other.hand.clone();
        fan.shuffle(rng);
        let cards: Option<Vec<_>> = positions
            .iter()
            .map(|position| fan.get(position.checked_sub(1)?).copied())
            .collect();
        let cards = cards.ok_or(CardRefusal::HandShort(fan.len()))?;
        other.offer = None;
        other.release(&cards);
        own.receive(&cards);
        Ok(cards)
    }

    /// Asks another player for cards, replacing any earlier request.
    pub fn request(&mut self, asker: PersonId, from: PersonId, count: usize) -> Moved {
        let [own, other] = self.pair(asker, from)?;
        if count > other.hand.len() {
            return Err(CardRefusal::HandShort(other.hand.len()));
        }
        own.request = Some((from, count));
        Ok(())
    }

    /// Answers a request, and so ends it.
    pub fn give(&mut self, giver: PersonId, to: PersonId, cards: &[Card]) -> Moved {
        let [own, other] = self.pair(giver, to)?;
        let (_, most) = other
            .request
            .filter(|(from, _)| *from == giver)
            .ok_or(CardRefusal::NoRequest)?;
        own.ensure_held(cards)?;
        if cards.len() > most {
            return Err(CardRefusal::TooMany(most));
        }
        other.request = None;
        own.release(cards);
        other.receive(cards);
        Ok(())
    }
}

fn ensure_distinct<T: PartialEq>(items: &[T]) -> Moved {
    let repeats = items
        .iter()
        .enumerate()
        .any(|(index, item)| items.iter().skip(index + 1).any(|later| later == item));
    if repeats {
        Err(CardRefusal::Repeated)
    } else {
        Ok(())
    }
}
