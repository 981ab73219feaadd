//! A character, and what the passing of time does to it.

use std::time::Duration;

use super::brawl::Bout;
use super::combat::Bounty;
use super::quest::Quest;
use super::time::accrue;
use super::{
    Feats, Health, Idling, Juice, Level, Marks, Measure, Person, PersonId, Plan, Profile, Refusal,
    Rules, Stats, Time, Training,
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

/// A brawl in progress, as one side sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct InBrawl {
    pub bout: Bout,
    /// What the other side goes by.
    pub foe: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub person: Person,
    pub stats: Stats,
    pub level: Level,
    /// Zero is dead.
    pub health: Health,
    /// Regeneration is counted up to here.
    pub rested_at: Time,
    pub juice: Juice,
    pub idling: Idling,
    pub cooldown_until: Time,
    pub fightlag_until: Time,
    pub free_rez_at: Time,
    pub shield: Shield,
    pub training: Option<Training>,
    pub plan: Plan,
    pub marks: Marks,
    pub stars: i64,
    pub feats: Feats,
    pub quests_taken: i64,
    pub bounties: Vec<Bounty>,
    pub profile: Profile,
    /// This character's part in a quest. It is loaded with the character, but stored by itself.
    pub quest: Option<Quest>,
    /// A brawl too is loaded with the character, but stored by itself.
    pub brawl: Option<Box<InBrawl>>,
    /// The name of the equipped relic or keepsake. Not stored, since its file may change it.
    pub wielding: Option<String>,
    /// The equipped title, likewise.
    pub title: Option<String>,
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
            idling: Idling::default(),
            cooldown_until: Time(0),
            fightlag_until: Time(0),
            free_rez_at: Time(0),
            shield: Shield::DOWN,
            training: None,
            plan: Plan::default(),
            marks: Marks::default(),
            stars: 0,
            feats: Feats::default(),
            quests_taken: 0,
            bounties: Vec::new(),
            profile: Profile::default(),
            quest: None,
            brawl: None,
            wielding: None,
            title: None,
        }
    }

    pub fn id(&self) -> PersonId {
        self.person.id
    }

    /// Whether the character has anything to lose. Until it does, its home is wherever it is played from.
    pub fn has_fixed_home(&self, rules: &Rules) -> bool {
        let person = &self.person;
        person.has_played
            || person.opted_out
            || person.is_protected()
            || self.level > rules.starting_level()
    }

    pub fn max_health(&self, rules: &Rules) -> Health {
        rules.max_health(self.level, self.stats.defense)
    }

    pub fn is_dead(&self) -> bool {
        self.health == Health::ZERO
    }

    pub fn shield_left(&self, now: Time) -> Option<Duration> {
        match self.shield {
            Shield::Until(end) => now.until(end),
            Shield::AfterRez => None,
        }
    }

    pub fn ensure_cooled_down(&self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        match short_wait(self.cooldown_until, rules.attack_cooldown, now) {
            Some(left) => Err(Refusal::Cooldown(left)),
            None => Ok(()),
        }
    }

    pub fn fightlag_left(&self, rules: &Rules, now: Time) -> Option<Duration> {
        short_wait(self.fightlag_until, rules.fightlag, now)
    }

    pub fn ensure_calm(&self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        match self.fightlag_left(rules, now) {
            Some(left) => Err(Refusal::Fightlag(left)),
            None => Ok(()),
        }
    }

    /// Counts regeneration and idle income up to `now`. Settling often or seldom comes to the same.
    pub fn settle(&mut self, rules: &Rules, now: Time) {
        if self
            .training_deadline(rules)
            .is_none_or(|deadline| deadline >= now)
        {
            self.plan.ready_since = now;
        }
        self.regenerate(rules, now);
        let pay = self.idling.pay(self.idle_rate(rules), now);
        self.earn(pay);
    }

    /// The amount already includes the stars' share.
    pub fn earn(&mut self, amount: Juice) {
        self.set_balance(self.balance() + amount.get());
        self.feats.add(Measure::Juice, amount.get());
    }

    /// The purse, less what is owed for a rez.
    pub fn balance(&self) -> i64 {
        self.juice.get() - self.marks.debt.map_or(0, Juice::get)
    }

    pub fn set_balance(&mut self, balance: i64) {
        self.juice = Juice::new(balance);
        self.marks.debt = (balance < 0).then(|| Juice::new(-balance));
    }

    /// In hundredths of a juice an hour.
    pub(super) fn idle_rate(&self, rules: &Rules) -> i64 {
        if self.person.kind.earns() {
            rules.idle_juice_per_hour * self.pay_percent(rules)
        } else {
            0
        }
    }

    fn regenerate(&mut self, rules: &Rules, now: Time) {
        let max = self.max_health(rules);
        let is_resting = !self.is_dead() && self.quest.is_none();
        let rate = if is_resting {
            rules.regen_percent_per_hour
        } else {
            0
        };
        let (points, spent) = accrue(now.since(self.rested_at), max.get() * rate, 100);
        self.health = (self.health + Health::new(points)).min(max);
        if self.health == max {
            self.rested_at = self.rested_at.max(now);
            self.marks.wounds.clear();
        } else {
            self.rested_at = self.rested_at + spent;
        }
    }
}

/// A deadline further off than its whole length was set before the clock stepped back, and is void.
fn short_wait(deadline: Time, length: Duration, now: Time) -> Option<Duration> {
    now.until(deadline).filter(|&left| left <= length)
}
