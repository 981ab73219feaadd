//! The command table: what a row says about its command, and how rows are found.

mod rows;

use std::ops::RangeInclusive;
use std::pin::Pin;

pub use self::rows::STORY_ANSWER;
use super::turn::{Handled, Turn};
use super::{Root, Settings};
use crate::text::{Msg, Theme, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Left out of help.
    Hidden,
}

impl Topic {
    /// The topics that help shows, in its order.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Basics, "basics"),
        (Self::Quests, "quests"),
        (Self::Words, "words"),
        (Self::Account, "account"),
        (Self::Brawls, "brawls"),
        (Self::Madlibs, "madlibs"),
        (Self::Cards, "cards"),
        (Self::Relics, "relics"),
        (Self::Admin, "admin"),
    ];

    pub fn summary(self) -> Msg {
        match self {
            Self::Basics | Self::Hidden => msg!(topics.basics),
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

    pub fn is_enabled(self, settings: &Settings) -> bool {
        match self {
            Self::Brawls => settings.brawls.enabled,
            Self::Madlibs => settings.madlibs.enabled,
            Self::Cards => settings.cards.enabled,
            Self::Relics => settings.relics.enabled,
            _ => true,
        }
    }

    /// The topic's verbs, without the bare root.
    pub fn commands(self, settings: &Settings) -> impl Iterator<Item = &'static Command> {
        enabled(settings).filter(move |command| command.topic == self && !command.name.is_empty())
    }
}

/// Where a command may be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Anywhere,
    Channel,
    Private,
    /// In private, because it holds a password.
    Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Anyone,
    /// Anyone in a game channel, with or without a character.
    Present,
    Player,
    Admin,
    Monster,
}

type Handler = for<'t> fn(&'t mut Turn<'_>) -> Pin<Box<dyn Future<Output = Handled> + 't>>;

pub struct Command {
    pub root: Root,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// `[X]` is optional, and `X...` takes the rest of the line. The number of arguments is checked against this.
    pub usage: &'static str,
    pub help: fn() -> Msg,
    pub topic: Topic,
    /// A row is off when the game that it belongs to is.
    pub game: Topic,
    pub spot: Spot,
    pub who: Who,
    pub(super) run: Handler,
}

impl Command {
    pub(super) fn arity(&self) -> RangeInclusive<usize> {
        let parts = || self.usage.split_whitespace();
        let most = if self.usage.contains("...") {
            usize::MAX
        } else {
            parts().count()
        };
        parts().filter(|part| !part.starts_with('[')).count()..=most
    }

    /// As typed in a channel: `!q attack`, `!admin set`.
    pub fn typed(&self, theme: &Theme) -> String {
        match self.root {
            Root::Game if self.name.is_empty() => theme.command("q"),
            Root::Game => theme.command(self.name),
            Root::Admin => format!("{} {}", theme.command("admin"), self.name),
            Root::Monster => format!("{}monster {}", theme.command(""), self.name),
        }
    }

    /// `!q attack NICK`
    pub fn synopsis(&self, theme: &Theme) -> String {
        format!("{} {}", self.typed(theme), self.usage)
            .trim_end()
            .into()
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

/// Every name and alias under `!q`, and `admin`, for checking themes against.
pub fn verbs() -> Vec<&'static str> {
    rows::ROWS
        .iter()
        .filter(|command| command.root == Root::Game)
        .flat_map(Command::names)
        .chain(["admin"])
        .collect()
}

pub fn enabled(settings: &Settings) -> impl Iterator<Item = &'static Command> {
    rows::ROWS
        .iter()
        .filter(|command| command.game.is_enabled(settings))
}

pub fn find(settings: &Settings, root: Root, verb: &str) -> Option<&'static Command> {
    let verb = verb.to_lowercase();
    let verb = settings.theme.usual_verb(&verb).unwrap_or(&verb);
    enabled(settings)
        .find(|command| command.root == root && command.names().any(|name| name == verb))
}

/// What people try first, and the verb that they are after.
const SYNONYMS: [(&[&str], &str); 5] = [
    (&["kill", "fight", "hit", "hunt"], "attack"),
    (&["revive", "resurrect", "respawn"], "rez"),
    (&["brawl", "duel", "challenge", "accept"], "clobber"),
    (&["me", "status", "score", "level"], "stats"),
    (&["leaderboard", "rank", "ranking"], "top"),
];

/// The command that a misspelling most likely meant.
pub fn nearest(settings: &Settings, root: Root, verb: &str) -> Option<&'static Command> {
    let verb = verb.to_lowercase();
    if let Some((_, meant)) = SYNONYMS
        .iter()
        .find(|(tried, _)| root == Root::Game && tried.contains(&verb.as_str()))
    {
        return find(settings, root, meant);
    }
    let length = verb.chars().count();
    let distance = |name: &str| match strsim::damerau_levenshtein(name, &verb) {
        slips if slips <= (length / 3).min(2) => Some(slips),
        _ => (length >= 3 && name.starts_with(&verb)).then_some(3),
    };
    enabled(settings)
        .filter(|command| command.root == root && command.topic != Topic::Hidden && length < 20)
        .filter_map(|command| {
            let slips = [command.name, settings.theme.verb(command.name)]
                .into_iter()
                .filter_map(distance)
                .min()?;
            Some((slips, command))
        })
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, command)| command)
}
