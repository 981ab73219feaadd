//! The fields that `!admin set` can change: their names, and how their values are shown.

use std::time::Duration;

use strum::EnumString;

use crate::chat::Origin;
use crate::game::{Character, Phrase, Proof, Shield, Stat, Time, Word};

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Level,
    Health,
    Juice,
    Monster,
    Account,
    Home,
    Password,
    #[strum(disabled)]
    Stat(Stat),
    #[strum(disabled)]
    Countdown(Countdown),
    #[strum(disabled)]
    Phrase(Phrase),
    #[strum(disabled)]
    Word(Word),
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Countdown {
    Cooldown,
    Fightlag,
    Shield,
    FreeRez,
    Training,
    Quest,
}

impl Field {
    /// Parses a field's name. A phrase is named by its verb, and `set` may be left off unless the rest names a stat.
    pub fn named(name: &str) -> Option<Self> {
        let phrase = name.strip_prefix("set").unwrap_or(name);
        name.parse()
            .or_else(|_| name.parse().map(Self::Stat))
            .or_else(|_| name.parse().map(Self::Countdown))
            .or_else(|_| phrase.parse().map(Self::Phrase))
            .ok()
            .or_else(|| name.strip_prefix("word.")?.parse().map(Self::Word).ok())
    }

    /// The field's value as text. `origin` selects which account is shown.
    pub fn show(self, hero: &Character, origin: &Origin, now: Time) -> String {
        let switch = |is_on: bool| if is_on { "on" } else { "off" };
        match self {
            Self::Stat(stat) => hero.stats[stat].to_string(),
            Self::Level => hero.level.to_string(),
            Self::Health => hero.health.to_string(),
            Self::Juice => hero.juice.to_string(),
            Self::Monster => switch(hero.person.is_monster()).into(),
            Self::Account => hero
                .person
                .identity(origin, Proof::Account)
                .unwrap_or("off")
                .into(),
            Self::Home => hero.person.home.to_string(),
            Self::Password => switch(hero.person.has_password).into(),
            Self::Phrase(phrase) => hero.profile.phrase(phrase).unwrap_or("default").into(),
            Self::Word(word) => hero
                .profile
                .words
                .get(&word)
                .map_or("default", String::as_str)
                .into(),
            Self::Countdown(countdown) => {
                let left = countdown
                    .end(hero)
                    .map_or(0, |end| end.since(now).as_secs());
                humantime::format_duration(Duration::from_secs(left)).to_string()
            }
        }
    }
}

impl Countdown {
    fn end(self, hero: &Character) -> Option<Time> {
        match (self, hero.shield) {
            (Self::Cooldown, _) => Some(hero.cooldown_until),
            (Self::Fightlag, _) => Some(hero.fightlag_until),
            (Self::Shield, Shield::Until(end)) => Some(end),
            (Self::Shield, Shield::AfterRez) => None,
            (Self::FreeRez, _) => Some(hero.free_rez_at),
            (Self::Training, _) => hero.training.as_ref().map(|training| training.due),
            (Self::Quest, _) => hero.away_until(),
        }
    }
}
