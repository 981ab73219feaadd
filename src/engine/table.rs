//! Finds rows in the command table.

use super::command::{Command, Handler, Root};
use super::feature::Feature;
use super::topic::{ADMIN, Topic, WORDS};
use crate::settings::Settings;
use crate::text::Vocabulary;

/// The features' commands, with the themed names and the switches of these settings.
#[derive(Clone, Copy)]
pub struct CommandTable<'a>(&'a Settings);

impl Settings {
    pub fn commands(&self) -> CommandTable<'_> {
        CommandTable(self)
    }
}

/// The verbs and content files of these features, which a theme may rename or replace.
pub fn vocabulary(features: &[&dyn Feature]) -> Vocabulary {
    let commands = features.iter().flat_map(|feature| feature.commands());
    let verbs = commands
        .filter(|command| command.root == Root::Game)
        .flat_map(Command::names);
    let files = features.iter().filter_map(|feature| feature.content_file());
    Vocabulary {
        verbs: verbs.chain(["admin"]).collect(),
        content: files.map(|file| file.name).collect(),
    }
}

impl CommandTable<'_> {
    /// The enabled commands, in the order in which help lists them.
    pub fn enabled(self) -> impl Iterator<Item = &'static Command> {
        let all = self
            .0
            .features()
            .iter()
            .flat_map(|feature| feature.commands());
        all.filter(move |command| command.is_offered(self.0))
    }

    /// The enabled topics, in the order of their first commands, with the admin topic last.
    pub fn topics(self) -> Vec<Topic> {
        let mut topics = Vec::new();
        for topic in self.enabled().filter_map(Command::help_topic) {
            if (topic.is_on)(self.0) && !topics.contains(&topic) {
                topics.push(topic);
            }
        }
        topics.sort_by_key(|&topic| topic == ADMIN);
        topics
    }

    /// A topic's verbs, without the bare root.
    pub fn in_topic(self, topic: Topic) -> impl Iterator<Item = &'static Command> {
        self.enabled()
            .filter(move |command| command.help_topic() == Some(topic) && !command.name.is_empty())
    }

    pub fn find(self, root: Root, verb: &str) -> Option<&'static Command> {
        let verb = verb.to_lowercase();
        let usual = self
            .0
            .theme
            .usual_verb(&verb)
            .filter(|_| root == Root::Game);
        let verb = usual.unwrap_or(&verb);
        self.enabled()
            .filter(|command| command.root == root)
            .find(|command| {
                command
                    .names()
                    .chain(command.synonyms.iter().copied())
                    .any(|name| name == verb)
            })
    }

    /// The command with this name, or else the only command that is one typo away, if it is safe to guess.
    pub fn meant(self, root: Root, verb: &str) -> Option<&'static Command> {
        let verb = verb.trim_end_matches(['.', ',', '!', '?']).to_lowercase();
        if let Some(command) = self.find(root, &verb) {
            return Some(command);
        }
        let near = self.near(root, &verb);
        let [(1, command)] = near[..] else {
            return None;
        };
        let names = [command.name, command.themed_name(&self.0.theme)];
        let starts_alike = names
            .iter()
            .any(|name| name.chars().next() == verb.chars().next());
        let is_safe = match command.handler {
            Handler::Reads(_) => true,
            // "quests" asks about quests, and does not mean to set out on one.
            Handler::Writes(_) => {
                (command.is_short || command.topic == WORDS)
                    && !names.contains(&verb.trim_end_matches('s'))
            }
        };
        (root == Root::Game && starts_alike && is_safe).then_some(command)
    }

    /// The command that a misspelling most likely meant.
    pub fn nearest(self, root: Root, verb: &str) -> Option<&'static Command> {
        let near = self.near(root, &verb.to_lowercase());
        near.first().map(|(_, command)| *command)
    }

    /// The commands at the smallest edit distance from `verb`, each with that distance.
    fn near(self, root: Root, verb: &str) -> Vec<(usize, &'static Command)> {
        let length = verb.chars().count();
        let distance = |name: &str| match strsim::damerau_levenshtein(name, verb) {
            slips if slips <= (length / 3).min(2) => Some(slips),
            _ => (length >= 3 && name.starts_with(verb)).then_some(3),
        };
        let mut near: Vec<_> = self
            .enabled()
            .filter(|command| command.root == root && length < 20)
            .filter_map(|command| {
                let names = [command.name, command.themed_name(&self.0.theme)];
                Some((names.into_iter().filter_map(distance).min()?, command))
            })
            .collect();
        let fewest = near.iter().map(|(slips, _)| *slips).min();
        near.retain(|(slips, _)| Some(*slips) == fewest);
        near
    }
}
