//! A character, and what the passing of time does to it.

use std::time::Duration;

use super::memory::Bounty;
use super::time::accrue;
use super::{
    Achievements, Health, Idling, Juice, Level, Measure, Memory, Person, PersonId, Plan, Profile,
    Refusal, Rules, Stats, Time, Training,
};

/// Protection from other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shield {
    /// Killed by a player: the shield's time starts at the rez.
    AfterRez,
    /// Protected until this time. A time in the past means no shield.
    Until(Time),
}

impl Shield {
    pub const DOWN: Self = Self::Until(Time(0));
}

/// An activity that blocks other actions. The game that starts it keeps the details in its own table.
#[derive(Clone, Debug, PartialEq)]
pub enum Engagement {
    /// Cannot be attacked, and does not regenerate.
    Away { until: Time },
    /// Fighting this player, and nobody else.
    Duel { foe: PersonId, nick: String },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub person: Person,
    pub stats: Stats,
    pub level: Level,
    /// Zero means dead.
    pub health: Health,
    /// The time up to which regeneration has been applied.
    pub rested_at: Time,
    pub juice: Juice,
    pub idling: Idling,
    pub cooldown_until: Time,
    pub fightlag_until: Time,
    pub free_rez_at: Time,
    pub shield: Shield,
    pub training: Option<Training>,
    pub plan: Plan,
    pub memory: Memory,
    pub stars: i64,
    pub achievements: Achievements,
    pub quests_taken: i64,
    pub bounties: Vec<Bounty>,
    pub profile: Profile,
    /// Loaded with the character, and never saved with it.
    pub engagement: Option<Engagement>,
    /// The name of the equipped item. Not stored, since its content file may rename it.
    pub wielding: Option<String>,
    /// The equipped title. Not stored, since its content file may rename it.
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
            memory: Memory::default(),
            stars: 0,
            achievements: Achievements::default(),
            quests_taken: 0,
            bounties: Vec::new(),
            profile: Profile::default(),
            engagement: None,
            wielding: None,
            title: None,
        }
    }

    pub fn id(&self) -> PersonId {
        self.person.id
    }

    /// Whether the home address is fixed, which happens once the character has something to lose.
    /// Until then, its home is wherever it is played from.
    pub fn has_fixed_home(&self, rules: &Rules) -> bool {
        let person = &self.person;
        person.has_played
            || person.is_out()
            || person.is_protected()
            || self.level > rules.starting_level()
    }

    pub fn max_health(&self, rules: &Rules) -> Health {
        rules.max_health(self.level, self.stats.defense)
    }

    pub fn is_dead(&self) -> bool {
        self.health == Health::ZERO
    }

    pub fn is_away(&self) -> bool {
        self.away_until().is_some()
    }

    /// When a character that is away is expected back.
    pub fn away_until(&self) -> Option<Time> {
        match self.engagement {
            Some(Engagement::Away { until }) => Some(until),
            _ => None,
        }
    }

    /// The count of the measure with this name.
    pub fn count(&self, measure: &str) -> i64 {
        let on_sheet = [
            (Measure::LEVEL, self.level.get()),
            (Measure::STARS, self.stars),
            (Measure::DEPARTURES, self.quests_taken),
        ];
        let current = on_sheet.into_iter().find(|(own, _)| own.name == measure);
        self.achievements
            .get(measure)
            .max(current.map_or(0, |(_, value)| value))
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

    /// Applies regeneration and idle income up to `now`. The result does not depend on how often this is called.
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

    /// Pays the character. `amount` must already include the bonus for stars.
    pub fn earn(&mut self, amount: Juice) {
        self.set_balance(self.balance() + amount.get());
        self.achievements.note(Measure::JUICE, amount.get());
    }

    /// The purse, less what is owed for a rez.
    pub fn balance(&self) -> i64 {
        self.juice.get() - self.memory.debt.map_or(0, Juice::get)
    }

    pub fn set_balance(&mut self, balance: i64) {
        self.juice = Juice::new(balance);
        self.memory.debt = (balance < 0).then(|| Juice::new(-balance));
    }

    /// The idle income, in hundredths of a juice per hour.
    pub(super) fn idle_rate(&self, rules: &Rules) -> i64 {
        if self.person.kind.earns() {
            rules.idle_juice_per_hour * self.pay_percent(rules)
        } else {
            0
        }
    }

    fn regenerate(&mut self, rules: &Rules, now: Time) {
        let max = self.max_health(rules);
        let is_resting = !self.is_dead() && !self.is_away();
        let rate = if is_resting {
            rules.regen_percent_per_hour
        } else {
            0
        };
        let (points, spent) = accrue(now.since(self.rested_at), max.get() * rate, 100);
        self.health = (self.health + Health::new(points)).min(max);
        if self.health == max {
            self.rested_at = self.rested_at.max(now);
            self.memory.wounds.clear();
        } else {
            self.rested_at = self.rested_at + spent;
        }
    }
}

/// The time left until `deadline`. A wait longer than `length` means that the clock stepped back, and is ignored.
fn short_wait(deadline: Time, length: Duration, now: Time) -> Option<Duration> {
    now.until(deadline).filter(|&left| left <= length)
}
