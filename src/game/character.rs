//! A character, and what the passing of time does to it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::combat::Bounty;
use super::quest::Quest;
use super::{
    HOUR, Happening, Juice, Person, PersonId, Profile, Refusal, Rules, Stats, Time, Training,
};

/// Protection from other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shield {
    /// Killed by a player: the shield's time starts at the rez.
    AfterRez,
    /// Down, if the time has passed.
    Until(Time),
}

impl Shield {
    pub const DOWN: Self = Self::Until(Time(0));
}

/// The channel in which something was started, and so where its end is told. `None` is in private.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Venue(pub Option<String>);

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub person: Person,
    pub stats: Stats,
    pub level: i64,
    /// Zero is dead.
    pub health: i64,
    /// Regeneration is counted up to here.
    pub rested_at: Time,
    pub juice: Juice,
    /// Time spent in a channel that has not yet become juice.
    pub idled: Duration,
    /// While present, idle time is counted up to here.
    pub present_since: Option<Time>,
    pub cooldown_until: Time,
    pub fightlag_until: Time,
    pub free_rez_at: Time,
    pub shield: Shield,
    pub training: Option<Training>,
    pub quest: Option<Quest>,
    pub quests_taken: i64,
    pub bounties: Vec<Bounty>,
    pub profile: Profile,
    /// The name of the equipped relic. Not stored, since it may change.
    pub wielding: Option<String>,
    /// Whether a brawl was in progress when it was loaded, which spares most commands a look for one.
    pub is_brawling: bool,
}

impl Character {
    pub fn new(person: Person, rules: &Rules, now: Time) -> Self {
        let stats = Stats::even(rules.starting_stat);
        Self {
            person,
            stats,
            level: stats.level(),
            health: rules.max_health(stats.level(), stats.defense),
            rested_at: now,
            juice: Juice::new(rules.starting_juice),
            idled: Duration::ZERO,
            present_since: None,
            cooldown_until: Time(0),
            fightlag_until: Time(0),
            free_rez_at: Time(0),
            shield: Shield::DOWN,
            training: None,
            quest: None,
            quests_taken: 0,
            bounties: Vec::new(),
            profile: Profile::default(),
            wielding: None,
            is_brawling: false,
        }
    }

    pub fn id(&self) -> PersonId {
        self.person.id
    }

    pub fn max_health(&self, rules: &Rules) -> i64 {
        rules.max_health(self.level, self.stats.defense)
    }

    pub fn is_dead(&self) -> bool {
        self.health == 0
    }

    pub fn shield_left(&self, now: Time) -> Option<Duration> {
        match self.shield {
            Shield::Until(end) => now.until(end),
            Shield::AfterRez => None,
        }
    }

    pub fn ensure_player(&self) -> Result<(), Refusal> {
        if self.person.is_monster {
            Err(Refusal::Monster)
        } else {
            Ok(())
        }
    }

    /// Refuses the dead and those away on a quest.
    pub fn ensure_home(&self, now: Time) -> Result<(), Refusal> {
        match &self.quest {
            _ if self.is_dead() => Err(Refusal::Dead),
            Some(quest) => Err(Refusal::Questing(quest.planned_end().since(now))),
            None => Ok(()),
        }
    }

    /// The same, for someone who is on the receiving end.
    pub fn ensure_reachable(&self) -> Result<(), Refusal> {
        match &self.quest {
            _ if self.is_dead() => Err(Refusal::TargetDead(self.person.nick.clone())),
            Some(_) => Err(Refusal::TargetQuesting(self.person.nick.clone())),
            None => Ok(()),
        }
    }

    pub fn ensure_ready(&self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        self.ensure_home(now)?;
        short_wait(self.cooldown_until, rules.attack_cooldown, now)
            .map(Refusal::Cooldown)
            .map_or(Ok(()), Err)
    }

    pub fn fightlag_left(&self, rules: &Rules, now: Time) -> Option<Duration> {
        short_wait(self.fightlag_until, rules.fightlag, now)
    }

    pub fn ensure_calm(&self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        self.fightlag_left(rules, now)
            .map(Refusal::Fightlag)
            .map_or(Ok(()), Err)
    }

    /// Counts regeneration and idle income up to `now`. Looking often or seldom comes to the same, and a
    /// clock that has stepped back counts nothing.
    pub fn settle(&mut self, rules: &Rules, now: Time) {
        self.regenerate(rules, now);
        if let Some(since) = self.present_since {
            self.idled += now.since(since);
            self.present_since = Some(since.max(now));
        }
        let rate = if self.person.is_monster {
            0
        } else {
            rules.idle_juice_per_hour
        };
        let (juice, spent) = accrue(self.idled, rate, 1);
        self.juice.earn(Juice::new(juice));
        self.idled -= spent;
    }

    fn regenerate(&mut self, rules: &Rules, now: Time) {
        let max = self.max_health(rules);
        let rate = if self.is_dead() || self.quest.is_some() {
            0
        } else {
            rules.regen_percent_per_hour
        };
        let (points, spent) = accrue(now.since(self.rested_at), max * rate, 100);
        self.health = self.health.saturating_add(points).min(max);
        self.rested_at = if self.health == max {
            self.rested_at.max(now)
        } else {
            self.rested_at + spent
        };
    }

    /// When the next training or quest ends. The dead wait for their rez.
    pub fn next_due(&self) -> Option<Time> {
        let training = self.training.as_ref().map(|training| training.due);
        training
            .into_iter()
            .chain(self.quest.as_ref().map(Quest::end))
            .min()
            .filter(|_| !self.is_dead())
    }

    /// Ends what has fallen due, in the order in which it did, however long ago that was.
    pub fn advance(&mut self, rules: &Rules, now: Time) -> Vec<(Time, Venue, Happening)> {
        let mut ended = Vec::new();
        while let Some(due) = self.next_due().filter(|&due| due <= now) {
            self.settle(rules, due);
            if let Some(quest) = self.quest.take_if(|quest| quest.end() == due) {
                ended.push((due, quest.venue.clone(), self.come_home(quest, rules)));
            } else if let Some(training) = self.training.take() {
                ended.push((due, training.venue, self.gain(training.stat, rules)));
            }
        }
        self.settle(rules, now);
        ended
    }
}

/// Whole units earned at `amount / divisor` an hour, and the time that they used up.
fn accrue(elapsed: Duration, amount: i64, divisor: u128) -> (i64, Duration) {
    let amount = amount as u128;
    let period = HOUR.as_millis() * divisor;
    if amount == 0 {
        return (0, elapsed);
    }
    let units = elapsed.as_millis() * amount / period;
    let spent = Duration::from_millis((units * period).div_ceil(amount) as u64);
    (units.try_into().unwrap_or(i64::MAX), spent)
}

/// A deadline further off than its whole length was set before the clock stepped back, and is void.
fn short_wait(deadline: Time, length: Duration, now: Time) -> Option<Duration> {
    now.until(deadline).filter(|&left| left <= length)
}
