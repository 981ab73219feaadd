//! A row of the command table: all that help, the manual and the dispatcher know of a command.

use std::ops::RangeInclusive;

use super::context::{Context, ReadContext};
use super::stop::Handling;
use super::topic::{ACCOUNT, ADMIN, Topic};
use crate::settings::Settings;
use crate::text::{Msg, Theme};

/// The word after the prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    /// `!q`. `!help` and `!debug` are short for `!q help` and `!q debug`.
    Game,
    Admin,
    /// `!monster`, which programs use and help leaves out.
    Monster,
}

/// Where a command may be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    Channel,
    Private,
    /// Only in private, because the command contains a password.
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

pub enum Handler {
    Reads(for<'c> fn(&'c mut ReadContext<'_>) -> Handling<'c>),
    Writes(for<'c> fn(&'c mut Context<'_>) -> Handling<'c>),
}

pub struct Command {
    pub name: &'static str,
    /// The command is off when its topic's game is.
    pub topic: Topic,
    pub help: fn() -> Msg,
    pub handler: Handler,
    pub root: Root,
    pub aliases: &'static [&'static str],
    /// Other words that people are likely to try. Unlike an alias, a synonym yields to a theme's verb of the same name.
    pub synonyms: &'static [&'static str],
    /// An everyday verb, which works without `q`.
    pub is_short: bool,
    /// Set for a command that a signed-in browser may run. For it, [`Scope::Channel`] does not apply.
    pub is_on_web: bool,
    /// Set for a command that asks about the bot, and so does not count as playing.
    pub is_about_bot: bool,
    /// `[X]` is optional, and `X...` takes the rest of the line. The number of arguments is checked against this.
    pub usage: &'static str,
    pub scope: Scope,
    pub who: Who,
    /// Set if the owner could not undo the command by playing on.
    /// For an unprotected character, such a command is accepted only from the home address.
    pub is_irreversible: bool,
    /// Decides whether the command is enabled, overriding its topic's `is_on`.
    pub when: Option<fn(&Settings) -> bool>,
}

/// Builds a [`Command`] whose handler either `reads:` or `writes:`. Other fields default as in [`Command::new`].
macro_rules! command {
    (
        name: $name:literal, topic: $topic:expr, help: $section:ident . $key:ident,
        $access:ident: $($handler:ident)::+ $(($argument:expr))?
        $(, $field:ident: $value:expr)* $(,)?
    ) => {
        $crate::engine::Command {
            $($field: $value,)*
            ..$crate::engine::Command::new(
                $name,
                $topic,
                || $crate::text::msg!($section.$key),
                $crate::engine::command!(@$access |cx| Box::pin($($handler)::+(cx $(, $argument)?))),
            )
        }
    };
    (@reads $run:expr) => { $crate::engine::Handler::Reads($run) };
    (@writes $run:expr) => { $crate::engine::Handler::Writes($run) };
}
pub(crate) use command;

impl Command {
    /// A verb under `!q` without arguments, for any player anywhere.
    pub const fn new(
        name: &'static str,
        topic: Topic,
        help: fn() -> Msg,
        handler: Handler,
    ) -> Self {
        Self {
            name,
            topic,
            help,
            handler,
            root: Root::Game,
            aliases: &[],
            synonyms: &[],
            is_short: false,
            is_on_web: false,
            is_about_bot: false,
            usage: "",
            scope: Scope::Anywhere,
            who: Who::Player,
            is_irreversible: false,
            when: None,
        }
    }

    pub fn is_offered(&self, settings: &Settings) -> bool {
        self.when
            .map_or((self.topic.is_on)(settings), |when| when(settings))
    }

    /// Whether typing this command shows that someone means to play.
    pub fn is_play(&self) -> bool {
        self.root == Root::Game && !self.is_about_bot && ![ACCOUNT, ADMIN].contains(&self.topic)
    }

    /// The topic under which help lists this command.
    pub fn help_topic(&self) -> Option<Topic> {
        match self.root {
            Root::Game => Some(self.topic),
            Root::Admin => Some(ADMIN),
            Root::Monster => None,
        }
    }

    pub fn arity(&self) -> RangeInclusive<usize> {
        let parts = || self.usage.split_whitespace();
        let most = if self.usage.contains("...") {
            usize::MAX
        } else {
            parts().count()
        };
        parts().filter(|part| !part.starts_with('[')).count()..=most
    }

    /// The command's name in this theme. A theme renames only the verbs under `!q`.
    pub fn themed_name<'a>(&self, theme: &'a Theme) -> &'a str {
        match self.root {
            Root::Game => theme.verb(self.name),
            Root::Admin | Root::Monster => self.name,
        }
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

    /// The command with its arguments, such as `!q attack NICK`.
    pub fn synopsis(&self, theme: &Theme) -> String {
        format!("{} {}", self.typed(theme), theme.usage(self.usage))
            .trim_end()
            .into()
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}
