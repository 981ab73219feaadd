//! Joining someone else's quest.

use std::time::Duration;

use super::odds::of_falling_after;
use super::quest::{Companion, OwnPart, Quest};
use crate::game::{Character, HOUR, PersonId, Rules, Time};

impl Quest {
    /// How much longer the quest can be joined: while an hour remains, and in any case for a short while after it begins.
    pub fn open_for(&self, rules: &Rules, now: Time) -> Option<Duration> {
        // A quest stored without its stats at departure cannot be rolled again, so it cannot be joined.
        self.own.at_departure.as_ref()?;
        now.until((self.departed + rules.party_join_time).max(self.planned_end() - HOUR))
            .filter(|_| rules.party_size > 1)
    }

    /// The part that a hero would have who joined now. `is_within_reach` says whether they could go there alone.
    pub fn part_for(
        &self,
        hero: &Character,
        is_within_reach: bool,
        rules: &Rules,
        now: Time,
    ) -> Self {
        let gone = now.since(self.departed);
        let missed_hours = if gone <= rules.party_join_time {
            0
        } else {
            gone.as_millis().div_ceil(HOUR.as_millis()) as i64
        };
        Self {
            own: OwnPart {
                missed_hours,
                place_level: (!is_within_reach).then_some(hero.level),
                ..OwnPart::default()
            },
            ..self.clone()
        }
    }

    /// Weakens this member's foes, from the hour at which a friend has joined.
    pub fn welcome(&mut self, friend: PersonId, missed_hours: i64, rules: &Rules) {
        let before = self.clone();
        if let Some(at_departure) = &mut self.own.at_departure {
            at_departure.friends.push(friend);
            at_departure
                .late_by
                .push(missed_hours - self.own.missed_hours);
        }
        if let Some(at_departure) = &self.own.at_departure {
            self.own.risk = of_falling_after(
                at_departure,
                self.difficulty(at_departure.friends.len()),
                rules,
            );
        }
        self.roll(rules);
        // If the rules were reloaded, the new roll could differ. A member who survived keeps the same pay.
        if before.is_survived() && self.purse() != before.purse() {
            self.encounters = before.encounters;
        }
    }

    /// This member's outcome, as the other members record it.
    pub fn as_companion(&self, person: PersonId) -> Companion {
        Companion {
            person,
            fell: (!self.is_survived()).then_some(self.encounters.len()),
            missed_hours: self.own.missed_hours,
            is_late: 2 * self.own_hours() < self.hours,
        }
    }
}
