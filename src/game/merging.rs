//! Characters that begin from something other than nothing: two merged into one, and one brought from IdleRPG.

use super::{Auto, Character, Killer, Level, Person, PersonId, Rules, Stats, Time};

impl Character {
    /// The higher of the two goes on, as this person, with all that both have done. Words are this one's where both
    /// have some.
    pub fn absorb(mut self, mut other: Self) -> Self {
        self.person.identities.append(&mut other.person.identities);
        self.person.has_password |= other.person.has_password;
        self.person.has_played |= other.person.has_played;
        self.feats.absorb(&other.feats);
        self.profile.absorb(&other.profile);
        self.stars = self.stars.saturating_add(other.stars);
        self.quests_taken += other.quests_taken;
        self.marks.first_steps.extend(&other.marks.first_steps);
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

    /// Undoes a deletion. This is the character that the player has started since, and is merged into the old one.
    pub fn undelete(mut self, mut deleted: Self) -> Self {
        deleted.person = std::mem::take(&mut self.person);
        deleted.idling.since = self.idling.since;
        deleted.absorb(self)
    }

    /// Takes another character's stats, juice and training, and keeps this one's person and past.
    pub(super) fn with_sheet_of(self, mut other: Self) -> Self {
        other.marks.first_steps = self.marks.first_steps;
        Self {
            person: self.person,
            idling: self.idling,
            feats: self.feats,
            profile: self.profile,
            stars: self.stars,
            quests_taken: self.quests_taken,
            quest: self.quest,
            brawl: self.brawl,
            ..other
        }
    }

    /// Points what this character remembers of a merged person at the one who goes on.
    pub fn follow_merge(&mut self, from: PersonId, into: PersonId) {
        let killer = match &mut self.marks.killer {
            Some(Killer::Person(id)) => Some(id),
            _ => None,
        };
        let attackers = self.marks.wounds.iter_mut().map(|wound| &mut wound.by);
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

    /// Someone who reached this level elsewhere. What does not divide by three goes to attack, and then to defense.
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
