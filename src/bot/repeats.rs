//! Notices when a relay brings something that has already been played: an edit, or a copy from another of our channels.

use std::collections::VecDeque;
use std::time::Duration;

use hashlink::LruCache;

use crate::chat::{Room, plain};
use crate::engine::{Typed, split};
use crate::game::Time;
use crate::identity::Handle;

/// How long a bridge may take to carry a line from one of our channels to another.
const CROSSING: Duration = Duration::from_secs(15);
const EDITED_WITHIN: Duration = Duration::from_secs(600);
const REMEMBERED: usize = 256;

struct Heard {
    room: Room,
    name: String,
    text: String,
    at: Time,
}

pub struct Repeats {
    heard: VecDeque<Heard>,
    /// When each bridged player last played each verb.
    played: LruCache<(Handle, String), Time>,
}

impl Default for Repeats {
    fn default() -> Self {
        Self {
            heard: VecDeque::new(),
            played: LruCache::new(REMEMBERED),
        }
    }
}

impl Repeats {
    pub fn note_heard(&mut self, room: Room, name: &str, text: &str, at: Time) {
        self.heard.truncate(REMEMBERED);
        self.heard.push_front(Heard {
            room,
            name: name.to_lowercase(),
            text: plain(text),
            at,
        });
    }

    /// Whether someone of this name has just said the same in another room.
    pub fn is_copy(&self, room: &Room, name: &str, text: &str, now: Time) -> bool {
        let name = name.to_lowercase();
        let text = plain(text);
        let mut recent = self
            .heard
            .iter()
            .take_while(|heard| now < heard.at + CROSSING);
        recent.any(|heard| heard.room != *room && heard.name == name && heard.text == text)
    }

    pub fn note_played(&mut self, player: Handle, typed: &Typed, now: Time) {
        self.played.insert((player, verb_of(typed)), now);
    }

    /// Whether an edited command has a verb that its player has just played.
    pub fn was_played(&self, player: &Handle, edited: &Typed, now: Time) -> bool {
        let last = self.played.peek(&(player.clone(), verb_of(edited)));
        last.is_some_and(|at| now < *at + EDITED_WITHIN)
    }
}

fn verb_of(typed: &Typed) -> String {
    split(&typed.words).0.to_lowercase()
}
