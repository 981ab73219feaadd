//! Players and monsters, and how they differ.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Player,
    Monster,
}

impl Kind {
    /// Whether idling and kills pay.
    pub fn earns(self) -> bool {
        self == Self::Player
    }

    /// Whether characters of this kind are ranked, and get greetings and farewells.
    pub fn is_listed(self) -> bool {
        self == Self::Player
    }

    /// Whether characters of this kind come back to life without a rez.
    pub fn respawns(self) -> bool {
        self == Self::Monster
    }
}
