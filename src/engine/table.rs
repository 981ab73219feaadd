//! Finds rows in the command table.

use super::command::{Command, Root};
use crate::settings::{Settings, Topic};

/// What people try first, and the verb that they are after.
const SYNONYMS: [(&[&str], &str); 5] = [
    (&["kill", "fight", "hit", "hunt"], "attack"),
    (&["revive", "resurrect", "respawn"], "rez"),
    (&["brawl", "duel", "challenge", "accept"], "clobber"),
    (&["me", "status", "score", "level"], "stats"),
    (&["leaderboard", "rank", "ranking"], "top"),
];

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
        self.all().filter(|command| settings.offers(command.topic))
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
        let verb = settings.theme.usual_verb(&verb).unwrap_or(&verb);
        self.enabled(settings)
            .find(|command| command.root == root && command.names().any(|name| name == verb))
    }

    /// The command that a misspelling most likely meant.
    pub fn nearest(self, settings: &Settings, root: Root, verb: &str) -> Option<&'static Command> {
        let verb = verb.to_lowercase();
        let synonym = SYNONYMS
            .iter()
            .find(|(tried, _)| root == Root::Game && tried.contains(&verb.as_str()));
        if let Some((_, meant)) = synonym {
            return self.find(settings, root, meant);
        }
        let length = verb.chars().count();
        let distance = |name: &str| match strsim::damerau_levenshtein(name, &verb) {
            slips if slips <= (length / 3).min(2) => Some(slips),
            _ => (length >= 3 && name.starts_with(&verb)).then_some(3),
        };
        self.enabled(settings)
            .filter(|command| command.root == root && length < 20)
            .filter_map(|command| {
                let names = [command.name, settings.theme.verb(command.name)];
                Some((names.into_iter().filter_map(distance).min()?, command))
            })
            .min_by_key(|(slips, _)| *slips)
            .map(|(_, command)| command)
    }
}
