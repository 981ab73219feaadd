//! Quests. Stats are fixed at departure, so the whole quest is rolled then, and kept secret until it ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::fights::{Difficulty, Encounter, StatsAtDeparture};
use super::odds::of_falling_after;
use super::places::{Place, PlaceSnapshot};
use crate::features::collection::Keepsake;
use crate::game::{
    Achievements, Action, Character, Dice, Engagement, HOUR, Health, Juice, Killer, LastQuest,
    Level, Measure, PersonId, QuestWarning, Refusal, Replay, Rules, Time, Venue, WARNING_LASTS,
};

/// Above this chance of death, in percent, the first command only warns.
const DEADLY_RISK: i64 = 50;

/// Someone who last set out this long ago is taken to come once a day.
const DAILY: Duration = Duration::from_secs(18 * 3600);

pub const RETURNS: Measure = Measure::total("returns");
pub const LONGEST_QUEST: Measure = Measure::highest("longest_quest");
pub const WORST_RISK: Measure = Measure::highest("worst_risk");
pub const DARES: Measure = Measure::total("dares");
pub const PLACES: Measure = Measure::distinct("places");
pub const PARTIES: Measure = Measure::total("parties");
pub const RESCUES: Measure = Measure::total("rescues");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestId(pub i64);

/// How long a quest is when the hero names no length: as long as their last.
pub fn usual_hours(hero: &Character, rules: &Rules) -> i64 {
    let last = hero.memory.last_quest.map(|last| last.hours);
    last.unwrap_or(rules.quest_default_hours)
        .min(rules.quest_max_hours)
}

/// The longest quest for someone who comes about once a day. Otherwise their usual one, unless that is a single hour.
pub fn suggested_hours(hero: &Character, rules: &Rules, now: Time) -> i64 {
    match hero.memory.last_quest {
        Some(last) if now.since(last.at) >= DAILY => rules.quest_max_hours,
        Some(last) if last.hours == 1 => rules.usual_quest_hours(),
        _ => usual_hours(hero, rules),
    }
}

/// One member's view of a quest. Stored as JSON in the chronicle: do not rename fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub departed: Time,
    pub hours: i64,
    /// One fight for each hour, up to the one in which the hero falls.
    pub encounters: Vec<Encounter>,
    /// Picks the wording and the foes. It counts up, so that a hero reads every line before any repeats.
    #[serde(rename = "tale")]
    pub wording: usize,
    pub venue: Venue,
    pub place: PlaceSnapshot,
    /// The number of hours that the longest-lasting member fights.
    #[serde(default)]
    pub party_hours: usize,
    #[serde(default, rename = "lot")]
    pub own: OwnPart,
}

/// The details of a quest that differ for each member. Stored as JSON: do not rename fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnPart {
    /// The chance of falling, in percent.
    pub risk: i64,
    /// The keepsake that the hero gets if they survive.
    pub find: Option<Keepsake>,
    /// Cleared when the quest ends.
    #[serde(rename = "outset")]
    pub at_departure: Option<StatsAtDeparture>,
    /// How the other members fared. Filled in when the quest ends.
    pub fellows: Vec<Companion>,
    /// The hero fell, and a friend brought them home alive.
    pub is_carried: bool,
    /// The hours that had gone by when the hero joined. Their own hours count from one after these.
    pub missed_hours: i64,
    /// For a hero who joined a quest beyond their reach, the level that the place has for them.
    pub place_level: Option<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Companion {
    pub person: PersonId,
    /// The hour in which they fell, if they did.
    pub fell: Option<usize>,
    /// Set if they were there for less than half of the quest.
    #[serde(default)]
    pub is_late: bool,
    /// The hours that had gone by when they joined.
    #[serde(default)]
    pub missed_hours: i64,
}

impl Companion {
    fn can_carry(self) -> bool {
        self.fell.is_none() && !self.is_late
    }
}

impl Quest {
    /// When the hero is expected back. This is the only time shown, since an earlier end would reveal a death.
    pub fn planned_end(&self) -> Time {
        self.departed + HOUR * self.hours as u32
    }

    pub fn end(&self) -> Time {
        let own = self.own.missed_hours as usize + self.encounters.len();
        self.departed + HOUR * own.max(self.party_hours) as u32
    }

    /// The hours of the quest that this member is there for.
    pub fn own_hours(&self) -> i64 {
        self.hours - self.own.missed_hours
    }

    pub fn health_left(&self) -> Health {
        self.encounters
            .last()
            .map_or(Health::ZERO, |last| last.health_left)
    }

    pub fn is_survived(&self) -> bool {
        self.health_left() > Health::ZERO
    }

    /// The quest's total loot. `None` if the hero fell.
    pub fn purse(&self) -> Option<Juice> {
        Encounter::purse(&self.encounters)
    }

    pub fn find(&self) -> Option<&Keepsake> {
        self.own.find.as_ref().filter(|_| self.is_survived())
    }

    /// The name of the foe in an hour. Hours count from one.
    pub fn foe(&self, hour: usize) -> &str {
        self.place
            .foes
            .get(hour.saturating_sub(1))
            .map_or("", String::as_str)
    }

    pub fn difficulty(&self, friends: usize) -> Difficulty {
        Difficulty {
            hours: self.own_hours(),
            place: self.own.place_level.unwrap_or(self.place.level),
            friends,
        }
    }

    /// Rolls the fights from the stats at departure, with the same dice every time.
    pub(super) fn roll(&mut self, rules: &Rules) {
        if let Some(at_departure) = &self.own.at_departure {
            let difficulty = self.difficulty(at_departure.friends.len());
            self.encounters =
                at_departure.roll(difficulty, rules, &mut Replay::new(at_departure.seed));
        }
    }
}

impl Quest {
    /// A quest that nobody has [embarked](Self::embark) on yet.
    pub fn planned(hero: &Character, hours: i64, place: &Place, venue: Venue, now: Time) -> Self {
        // The offset keeps people who start together from reading the same lines together.
        let wording = (hero.id().0 * 7 + hero.quests_taken) as usize;
        Self {
            departed: now,
            hours,
            encounters: Vec::new(),
            wording,
            venue,
            place: place.snapshot(wording, hours),
            party_hours: 0,
            own: OwnPart::default(),
        }
    }

    /// Sends the hero on this quest, and rolls their fights.
    pub fn embark(
        mut self,
        hero: &mut Character,
        friends: Vec<PersonId>,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Self, Refusal> {
        hero.ensure_may(Action::WHEN_FREE, now)?;
        hero.ensure_calm(rules, now)?;
        let mut at_departure = StatsAtDeparture::of(hero, rules);
        let risk = of_falling_after(&at_departure, self.difficulty(friends.len()), rules);
        at_departure.seed = dice.roll(1, u32::MAX.into()) as u64;
        at_departure.friends = friends;
        self.own = OwnPart {
            risk,
            at_departure: Some(at_departure),
            ..self.own
        };
        self.roll(rules);
        hero.quests_taken += 1;
        hero.memory.last_quest = Some(LastQuest {
            hours: usual_hours(hero, rules),
            at: now,
        });
        hero.memory.quest_warning = None;
        hero.engagement = Some(Engagement::Away {
            until: self.planned_end(),
        });
        Ok(self)
    }

    /// Whether the player must repeat the command to start so deadly a quest. If so, records the warning.
    pub fn needs_warning(&self, hero: &mut Character, now: Time) -> bool {
        let Difficulty { hours, place, .. } = self.difficulty(0);
        let is_fresh = |warning: QuestWarning| {
            (warning.hours, warning.place) == (hours, place)
                && now.since(warning.at) <= WARNING_LASTS
        };
        if self.own.risk <= DEADLY_RISK || hero.memory.quest_warning.is_some_and(is_fresh) {
            return false;
        }
        hero.memory.quest_warning = Some(QuestWarning {
            hours,
            place,
            at: now,
        });
        true
    }

    /// Brings the hero home, backdated to the time when the quest ended. `party` says how every member fared.
    pub fn finish(&mut self, hero: &mut Character, party: &[Companion], rules: &Rules) {
        let end = self.end();
        hero.settle(rules, end);
        hero.engagement = None;
        let others = party.iter().filter(|fellow| fellow.person != hero.id());
        self.own.fellows = others.copied().collect();
        let at_departure = self.own.at_departure.take();
        let friends = at_departure
            .as_ref()
            .map_or(&[][..], |at_departure| &at_departure.friends);
        let own = self.as_companion(hero.id());
        let mut helpers = party
            .iter()
            .filter(|fellow| friends.contains(&fellow.person));
        let has_rescued = own.can_carry() && helpers.clone().any(|fellow| fellow.fell.is_some());
        self.own.is_carried = !self.is_survived() && helpers.any(|fellow| fellow.can_carry());
        hero.health = if self.own.is_carried {
            Health::ONE
        } else {
            self.health_left().min(hero.max_health(rules))
        };
        hero.rested_at = end;
        hero.plan.ready_since = end;
        if hero.is_dead() {
            hero.die(
                Killer::Native(self.foe(self.encounters.len()).into()),
                rules,
                end,
            );
            hero.achievements.note(Measure::DEATHS, 1);
        }
        hero.achievements
            .note(PARTIES, (!friends.is_empty()).into());
        if let Some(purse) = self.purse() {
            hero.earn(purse);
            hero.achievements.note(RESCUES, has_rescued.into());
            self.note_return(
                &mut hero.achievements,
                at_departure.map_or(hero.level, |at_departure| at_departure.level),
            );
        }
    }

    /// Counts a quest that a hero who set out at this level has survived.
    fn note_return(&self, achievements: &mut Achievements, level: Level) {
        achievements.note(RETURNS, 1);
        achievements.note(LONGEST_QUEST, self.own_hours());
        achievements.note(WORST_RISK, self.own.risk);
        achievements.note(DARES, (self.difficulty(0).place > level).into());
        achievements.places.insert(self.place.id.clone());
        achievements.raise(PLACES, achievements.places.len() as i64);
        if self.find().is_some() || achievements.without_keepsake_since.is_none() {
            achievements.without_keepsake_since = Some(self.departed);
        }
    }
}
