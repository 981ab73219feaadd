//! Joining someone else's quest.

use std::time::Duration;

use super::odds::of_falling_after;
use super::quest::{Companion, Quest};
use crate::game::{PersonId, Rules, Time};

impl Quest {
    /// How much longer the quest can be joined.
    pub fn open_for(&self, rules: &Rules, now: Time) -> Option<Duration> {
        // A quest stored without its stats at departure cannot be rolled again, so it cannot be joined.
        self.own.at_departure.as_ref()?;
        now.until(self.departed + rules.party_join_time)
            .filter(|_| rules.party_size > 1)
    }

    /// Weakens this member's foes, for a friend who has joined.
    pub fn welcome(&mut self, friend: PersonId, rules: &Rules) {
        let before = self.clone();
        if let Some(at_departure) = &mut self.own.at_departure {
            at_departure.friends.push(friend);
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
        }
    }
}
