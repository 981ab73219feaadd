//! Quests. Stats are fixed at departure, so the whole quest is rolled then, and kept secret until it ends.

use serde::{Deserialize, Serialize};

use super::dice::Replay;
use super::marks::WARNING_LASTS;
use super::outset::{Encounter, Outset, Venture};
use super::places::{Place, Scenery};
use super::{
    Action, Character, Dice, HOUR, Health, Juice, Keepsake, Killer, Measure, PersonId,
    QuestWarning, Refusal, Rules, Time, Venue, odds,
};

/// Above this chance of death, in percent, the first command only warns.
const DEADLY_RISK: i64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestId(pub i64);

/// A quest as one member goes through it. The chronicle stores it, so fields keep their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub departed: Time,
    pub hours: i64,
    /// One for each hour that the hero lives to see.
    pub encounters: Vec<Encounter>,
    /// Picks the wording and the foes. It counts up, so that a hero reads every line before any repeats.
    pub tale: usize,
    pub venue: Venue,
    /// Without one, the theme supplies the names.
    #[serde(default)]
    pub place: Option<Scenery>,
    /// The most hours that any member lives to see.
    #[serde(default)]
    pub party_hours: usize,
    #[serde(default)]
    pub lot: Lot,
}

/// What else falls to one member. It is stored, so fields keep their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lot {
    /// The chance of falling, in percent.
    pub risk: i64,
    /// It is theirs only if they do not fall.
    pub find: Option<Keepsake>,
    /// Kept until the return.
    pub outset: Option<Outset>,
    /// How the other members fared. Known from the return on.
    pub fellows: Vec<Fellow>,
    /// The hero fell, and a friend brought them home alive.
    pub is_carried: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fellow {
    pub person: PersonId,
    /// The hour in which they fell, if they did.
    pub fell: Option<usize>,
}

impl Quest {
    /// When the hero is expected, which is all that anyone is told.
    pub fn planned_end(&self) -> Time {
        self.departed + HOUR * self.hours as u32
    }

    pub fn end(&self) -> Time {
        self.departed + HOUR * self.encounters.len().max(self.party_hours) as u32
    }

    pub fn health_left(&self) -> Health {
        self.encounters
            .last()
            .map_or(Health::ZERO, |last| last.health_left)
    }

    pub fn is_survived(&self) -> bool {
        self.health_left() > Health::ZERO
    }

    /// `None` if the hero fell.
    pub fn purse(&self) -> Option<Juice> {
        Encounter::purse(&self.encounters)
    }

    pub fn find(&self) -> Option<&Keepsake> {
        self.lot.find.as_ref().filter(|_| self.is_survived())
    }

    /// What the place calls the foe of an hour, which counts from one.
    pub fn foe(&self, hour: usize) -> Option<&str> {
        Some(self.place.as_ref()?.foes.get(hour.checked_sub(1)?)?)
    }

    pub fn venture(&self, friends: usize) -> Venture {
        Venture {
            hours: self.hours,
            place: self.place.as_ref().map(|place| place.level),
            friends,
        }
    }

    /// Rolls the fights from the outset, with the same dice every time.
    pub(super) fn roll(&mut self, rules: &Rules) {
        if let Some(outset) = &self.lot.outset {
            let venture = self.venture(outset.friends.len());
            self.encounters = outset.roll(venture, rules, &mut Replay::new(outset.seed));
        }
    }
}

impl Character {
    pub fn depart(
        &mut self,
        hours: i64,
        place: Option<&Place>,
        venue: Venue,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Quest, Refusal> {
        self.ensure_may(Action::Quest, now)?;
        if !(1..=rules.quest_max_hours).contains(&hours) {
            return Err(Refusal::QuestHours(rules.quest_max_hours));
        }
        self.ensure_calm(rules, now)?;
        // The offset keeps people who start together from reading the same lines together.
        let tale = (self.id().0 * 7 + self.quests_taken) as usize;
        let quest = Quest {
            departed: now,
            hours,
            encounters: Vec::new(),
            tale,
            venue,
            place: place.map(|place| place.scenery(tale, hours)),
            party_hours: 0,
            lot: Lot::default(),
        };
        Ok(self.embark(quest, Vec::new(), rules, dice))
    }

    /// Whether a quest is so deadly that it must be asked for twice. Asking notes the warning.
    pub fn needs_quest_warning(&mut self, quest: &Quest, now: Time) -> bool {
        let Venture { hours, place, .. } = quest.venture(0);
        let is_fresh = |warning: QuestWarning| {
            (warning.hours, warning.place) == (hours, place)
                && now.since(warning.at) <= WARNING_LASTS
        };
        if quest.lot.risk <= DEADLY_RISK || self.marks.quest_warning.is_some_and(is_fresh) {
            return false;
        }
        self.marks.quest_warning = Some(QuestWarning {
            hours,
            place,
            at: now,
        });
        true
    }

    /// Gives the hero a part of their own in a quest.
    pub(super) fn embark(
        &mut self,
        mut quest: Quest,
        friends: Vec<PersonId>,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Quest {
        let risk = odds::of_falling(self, quest.venture(friends.len()), rules);
        let mut outset = Outset::of(self, rules);
        outset.seed = dice.roll(1, u32::MAX.into()) as u64;
        outset.friends = friends;
        quest.lot = Lot {
            risk,
            outset: Some(outset),
            ..Lot::default()
        };
        quest.roll(rules);
        self.quests_taken += 1;
        self.marks.quest_warning = None;
        self.quest = Some(quest.clone());
        quest
    }

    /// Ends a quest that is over, as of the time when it was. `party` says how every member fared.
    pub fn come_home(&mut self, party: &[Fellow], rules: &Rules, now: Time) -> Option<Quest> {
        let end = self
            .quest
            .as_ref()
            .map(Quest::end)
            .filter(|&end| end <= now)?;
        self.settle(rules, end);
        let mut quest = self.quest.take()?;
        let others = party.iter().filter(|fellow| fellow.person != self.id());
        quest.lot.fellows = others.copied().collect();
        let outset = quest.lot.outset.take();
        let friends = outset.as_ref().map_or(&[][..], |outset| &outset.friends);
        let has_friend = |is_standing: bool| {
            party.iter().any(|fellow| {
                friends.contains(&fellow.person) && fellow.fell.is_none() == is_standing
            })
        };
        quest.lot.is_carried = !quest.is_survived() && has_friend(true);
        self.health = if quest.lot.is_carried {
            Health::ONE
        } else {
            quest.health_left().min(self.max_health(rules))
        };
        self.rested_at = end;
        self.plan.ready_since = end;
        if self.is_dead() {
            let hour = quest.encounters.len();
            let killer = match quest.foe(hour) {
                Some(foe) => Killer::Native(foe.into()),
                None => Killer::Foe {
                    tale: quest.tale,
                    hour,
                },
            };
            self.die(killer, rules, end);
            self.feats.add(Measure::Deaths, 1);
        }
        self.feats
            .add(Measure::Parties, (!friends.is_empty()).into());
        if let Some(purse) = quest.purse() {
            self.earn(purse);
            self.feats.add(Measure::Rescues, has_friend(false).into());
            self.feats
                .note_return(&quest, outset.map_or(self.level, |outset| outset.level));
        }
        Some(quest)
    }
}
