//! Finds rows in the command table.

use super::command::{Command, Handler, Root};
use crate::settings::{Settings, Topic};

/// Each feature's rows, in the order in which help lists them.
#[derive(Clone, Copy)]
pub struct CommandTable(pub &'static [&'static [Command]]);

impl CommandTable {
    fn all(self) -> impl Iterator<Item = &'static Command> {
        self.0.iter().copied().flatten()
    }

    /// Every name and alias under `!q`, and `admin`, for checking themes against.
    pub fn verbs(self) -> Vec<&'static str> {
        self.all()
            .filter(|command| command.root == Root::Game)
            .flat_map(Command::names)
            .chain(["admin"])
            .collect()
    }

    pub fn enabled(self, settings: &Settings) -> impl Iterator<Item = &'static Command> {
        self.all().filter(|command| command.is_offered(settings))
    }

    /// A topic's verbs, without the bare root.
    pub fn in_topic(
        self,
        settings: &Settings,
        topic: Topic,
    ) -> impl Iterator<Item = &'static Command> {
        self.enabled(settings)
            .filter(move |command| command.help_topic() == Some(topic) && !command.name.is_empty())
    }

    pub fn find(self, settings: &Settings, root: Root, verb: &str) -> Option<&'static Command> {
        let verb = verb.to_lowercase();
        let usual = settings
            .theme
            .usual_verb(&verb)
            .filter(|_| root == Root::Game);
        let verb = usual.unwrap_or(&verb);
        self.enabled(settings)
            .filter(|command| command.root == root)
            .find(|command| {
                command
                    .names()
                    .chain(command.synonyms.iter().copied())
                    .any(|name| name == verb)
            })
    }

    /// The command with this name, or the one that a slip of the finger can only have meant.
    pub fn meant(self, settings: &Settings, root: Root, verb: &str) -> Option<&'static Command> {
        let verb = verb.trim_end_matches(['.', ',', '!', '?']).to_lowercase();
        if let Some(command) = self.find(settings, root, &verb) {
            return Some(command);
        }
        let near = self.near(settings, root, &verb);
        let [(1, command)] = near[..] else {
            return None;
        };
        let names = [command.name, command.themed_name(&settings.theme)];
        let starts_alike = names
            .iter()
            .any(|name| name.chars().next() == verb.chars().next());
        let is_safe = match command.handler {
            Handler::Reads(_) => true,
            // "quests" asks about quests, and does not mean to set out on one.
            Handler::Writes(_) => {
                (command.is_short || command.topic == Topic::Words)
                    && !names.contains(&verb.trim_end_matches('s'))
            }
        };
        (root == Root::Game && starts_alike && is_safe).then_some(command)
    }

    /// The command that a misspelling most likely meant.
    pub fn nearest(self, settings: &Settings, root: Root, verb: &str) -> Option<&'static Command> {
        let near = self.near(settings, root, &verb.to_lowercase());
        near.first().map(|(_, command)| *command)
    }

    /// The commands that are fewest slips away, and how many slips that is.
    fn near(self, settings: &Settings, root: Root, verb: &str) -> Vec<(usize, &'static Command)> {
        let length = verb.chars().count();
        let distance = |name: &str| match strsim::damerau_levenshtein(name, verb) {
            slips if slips <= (length / 3).min(2) => Some(slips),
            _ => (length >= 3 && name.starts_with(verb)).then_some(3),
        };
        let mut near: Vec<_> = self
            .enabled(settings)
            .filter(|command| command.root == root && length < 20)
            .filter_map(|command| {
                let names = [command.name, command.themed_name(&settings.theme)];
                Some((names.into_iter().filter_map(distance).min()?, command))
            })
            .collect();
        let fewest = near.iter().map(|(slips, _)| *slips).min();
        near.retain(|(slips, _)| Some(*slips) == fewest);
        near
    }
}
