//! The things that are counted for each character, and that deeds can ask for.

/// Counts are stored under the measure's name, and the deed file uses it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub name: &'static str,
    counting: Counting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Counting {
    Total,
    Distinct,
    Highest,
}

impl Measure {
    pub const LEVEL: Self = Self::highest("level");
    pub const STRONGEST_MONSTER: Self = Self::highest("strongest_monster");
    pub const MONSTERS: Self = Self::total("monsters");
    pub const DEATHS: Self = Self::total("deaths");
    pub const DEPARTURES: Self = Self::total("departures");
    pub const WORDS: Self = Self::total("words");
    pub const DAYS: Self = Self::distinct("days");
    pub const STARS: Self = Self::total("stars");
    pub const JUICE: Self = Self::total("juice");

    /// Amounts add up.
    pub const fn total(name: &'static str) -> Self {
        Self {
            name,
            counting: Counting::Total,
        }
    }

    /// Counts distinct things. Two characters may share some, so a merge takes the higher count and not the sum.
    pub const fn distinct(name: &'static str) -> Self {
        Self {
            name,
            counting: Counting::Distinct,
        }
    }

    /// Keeps the highest value.
    pub const fn highest(name: &'static str) -> Self {
        Self {
            name,
            counting: Counting::Highest,
        }
    }

    /// The count after something new has happened.
    pub(super) fn after(self, count: i64, amount: i64) -> i64 {
        match self.counting {
            Counting::Total | Counting::Distinct => count.saturating_add(amount),
            Counting::Highest => count.max(amount),
        }
    }

    /// The count of a character that is merged from two.
    pub(super) fn merged(self, one: i64, other: i64) -> i64 {
        match self.counting {
            Counting::Total => one.saturating_add(other),
            Counting::Distinct | Counting::Highest => one.max(other),
        }
    }
}
