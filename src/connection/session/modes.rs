//! Tracks a channel's key, whether it is public, whether it allows colour and outsiders, whether we may speak, and our own login mode.
//! See <https://modern.ircdocs.horse/#mode-message>.

use super::Session;
use crate::chat::{ChatEvent, Target};

/// Secret, private, invite-only and keyed.
const PRIVATE_MODES: &str = "spik";

/// The parameters of a MODE line. The `irc` crate's parser can attach an argument to the wrong mode.
pub fn parameters(line: &str) -> Option<Vec<&str>> {
    let mut words = line
        .split_ascii_whitespace()
        .skip_while(|word| word.starts_with(['@', ':']));
    let is_mode = words.next()?.eq_ignore_ascii_case("MODE");
    is_mode.then(|| {
        words
            .map(|word| word.strip_prefix(':').unwrap_or(word))
            .collect()
    })
}

impl Session {
    pub(super) fn on_modes(&mut self, target: &str, letters: &str, arguments: &[&str]) {
        let mut arguments = arguments.iter().copied();
        let mut is_set = true;
        for letter in letters.chars() {
            let argument = self
                .network
                .takes_argument(letter, is_set)
                .then(|| arguments.next())
                .flatten();
            if PRIVATE_MODES.contains(letter) {
                self.note_private_mode(target, letter, is_set);
            }
            match letter {
                '+' | '-' => is_set = letter == '+',
                'r' if is_set && self.is_me(target) => self.on_registered_mode(),
                'm' => self
                    .room(target)
                    .into_iter()
                    .for_each(|room| room.is_moderated = is_set),
                _ if self.network.ranks().0.contains(letter)
                    && argument.is_some_and(|nick| self.is_me(nick)) =>
                {
                    self.note_rank(target, letter, is_set)
                }
                'c' => self.allow_colour(target, !is_set),
                'n' => self.note_open_to_outsiders(target, !is_set),
                // Some servers hide the key from non-operators.
                'k' if is_set => {
                    self.learn_key(target, argument.filter(|key| !["*", "<key>"].contains(key)))
                }
                _ => {}
            }
        }
        if let Some(channel) = self.joined(target) {
            // The change may have lifted a ban or a quiet.
            self.outbox.reach.note_open(&Target::Channel(channel));
            self.review_voice();
        }
    }

    fn note_rank(&mut self, name: &str, letter: char, is_set: bool) {
        if let Some(room) = self.room(name) {
            room.ranks.retain(|other| other != letter);
            room.ranks.extend(is_set.then_some(letter));
        }
    }

    /// Finds our own ranks among the entries of a NAMES reply.
    pub(super) fn note_own_entry(&mut self, name: &str, entries: &str) {
        let (letters, prefixes) = self.network.ranks();
        let own = entries.split(' ').find_map(|entry| {
            let nick = entry.trim_start_matches(|letter| prefixes.contains(letter));
            let marks = entry.strip_suffix(nick)?;
            let held = letters
                .chars()
                .zip(prefixes.chars())
                .filter(|(_, prefix)| marks.contains(*prefix));
            self.is_me(nick.split('!').next()?)
                .then(|| held.map(|(letter, _)| letter).collect())
        });
        if let Some((ranks, room)) = own.zip(self.room(name)) {
            room.ranks = ranks;
            self.review_voice();
        }
    }

    /// Handles the full list of a channel's modes (324).
    pub(super) fn on_mode_list(&mut self, name: &str, letters: &str) {
        self.allow_colour(name, !letters.contains('c'));
        if !letters.contains('n') {
            self.note_open_to_outsiders(name, true);
        }
        if let Some(room) = self.room(name) {
            room.is_moderated = letters.contains('m');
            room.private_modes = Some(
                letters
                    .matches(|letter| PRIVATE_MODES.contains(letter))
                    .collect(),
            );
        }
        self.tell_if_public(name);
        self.review_voice();
    }

    fn note_private_mode(&mut self, name: &str, letter: char, is_set: bool) {
        if let Some(modes) = self.room(name).and_then(|room| room.private_modes.as_mut()) {
            modes.retain(|other| other != letter);
            modes.extend(is_set.then_some(letter));
            self.tell_if_public(name);
        }
    }

    fn tell_if_public(&mut self, name: &str) {
        let is_public = self
            .room(name)
            .is_some_and(|room| room.private_modes.as_deref() == Some(""));
        if let Some(channel) = self.joined(name) {
            self.emit(ChatEvent::Public { channel, is_public });
        }
    }

    pub(super) fn allow_colour(&mut self, name: &str, is_allowed: bool) {
        if let Some(channel) = self.joined(name) {
            self.outbox.colourful.retain(|other| *other != channel);
            self.outbox.colourful.extend(is_allowed.then_some(channel));
        }
    }

    fn note_open_to_outsiders(&mut self, name: &str, is_open: bool) {
        if let Some(channel) = self.joined(name) {
            self.emit(ChatEvent::OpenToOutsiders { channel, is_open });
        }
    }
}
