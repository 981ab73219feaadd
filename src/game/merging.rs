//! Builds characters from existing ones: by merging two, by undoing a deletion, or from an IdleRPG level.

use super::measure::Measure;
use super::{Auto, Character, Killer, Level, Person, PersonId, Rules, Stats, Time};

impl Character {
    /// Merges `other` into this person, keeping the sheet with the higher level and the achievements of both.
    /// Where both have set the same phrase or word, this character's is kept.
    pub fn absorb(mut self, mut other: Self, measures: &[Measure]) -> Self {
        self.person.identities.append(&mut other.person.identities);
        self.person.has_password |= other.person.has_password;
        self.person.has_played |= other.person.has_played;
        self.achievements.absorb(&other.achievements, measures);
        self.profile.absorb(&other.profile);
        self.stars = self.stars.saturating_add(other.stars);
        self.quests_taken += other.quests_taken;
        self.memory.first_steps.extend(&other.memory.first_steps);
        let mut bounties = [&self.bounties[..], &other.bounties].concat();
        bounties.sort_by_key(|bounty| bounty.at);
        let free_rez_at = self.free_rez_at.max(other.free_rez_at);
        let higher = if other.level > self.level {
            self.with_sheet_of(other)
        } else {
            self
        };
        Self {
            bounties,
            free_rez_at,
            ..higher
        }
    }

    /// Undoes a deletion. `self` is the character that the player has started since, and is merged into `deleted`.
    pub fn undelete(mut self, mut deleted: Self, measures: &[Measure]) -> Self {
        deleted.person = std::mem::take(&mut self.person);
        deleted.idling.since = self.idling.since;
        deleted.absorb(self, measures)
    }

    /// Takes another character's stats, juice and training, and keeps this one's person and past.
    pub fn with_sheet_of(self, mut other: Self) -> Self {
        other.memory.first_steps = self.memory.first_steps;
        Self {
            person: self.person,
            idling: self.idling,
            achievements: self.achievements,
            profile: self.profile,
            stars: self.stars,
            quests_taken: self.quests_taken,
            engagement: self.engagement,
            ..other
        }
    }

    /// Replaces `from` with `into` in this character's killer, attackers and victims.
    pub fn follow_merge(&mut self, from: PersonId, into: PersonId) {
        let killer = match &mut self.memory.killer {
            Some(Killer::Person(id)) => Some(id),
            _ => None,
        };
        let attackers = self.memory.wounds.iter_mut().map(|wound| &mut wound.by);
        let victims = self.bounties.iter_mut().map(|bounty| &mut bounty.victim);
        for id in killer
            .into_iter()
            .chain(attackers)
            .chain(victims)
            .filter(|id| **id == from)
        {
            *id = into;
        }
    }

    /// A character imported at `level`, with even stats. Leftover points go to attack, and then to defense.
    pub fn veteran(person: Person, level: Level, rules: &Rules, now: Time) -> Self {
        let points = level.get() + 2;
        let mut hero = Self::new(person, rules, now);
        hero.stats = Stats::new((points + 2) / 3, (points + 1) / 3, points / 3);
        hero.level = hero.stats.level();
        hero.health = hero.max_health(rules);
        hero.plan.auto = Auto::every_stat();
        hero.plan.ready_since = now;
        hero
    }
}
