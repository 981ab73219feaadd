//! The topics of help, in its order. Each command belongs to one.

use strum::{Display, EnumIter, EnumString};

use crate::text::{Msg, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    Basics,
    Quests,
    Words,
    Account,
    Brawls,
    Madlibs,
    Cards,
    Relics,
    Admin,
}

impl Topic {
    pub fn summary(self) -> Msg {
        match self {
            Self::Basics => msg!(topics.basics),
            Self::Quests => msg!(topics.quests),
            Self::Words => msg!(topics.words),
            Self::Account => msg!(topics.account),
            Self::Brawls => msg!(topics.brawls),
            Self::Madlibs => msg!(topics.madlibs),
            Self::Cards => msg!(topics.cards),
            Self::Relics => msg!(topics.relics),
            Self::Admin => msg!(topics.admin),
        }
    }
}
