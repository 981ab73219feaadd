//! Remembers the lines that have gone out, until it is known whether they arrived.
//!
//! With `echo-message`, a line's echo confirms it, and one that is still unconfirmed when a later PING has been
//! answered was dropped. Without it, a line has arrived unless the server says otherwise.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::queue::Queued;
use crate::chat::{Reply, Target};

const REMEMBERED: usize = 64;
/// The echo of a private line may come from the reader's server, and so later than a PONG from ours.
const ECHO_WAIT: Duration = Duration::from_secs(5);
/// Without echoes, a refusal is taken to be about the lines of this long ago, or else about the latest.
const USUAL_LAG: Duration = Duration::from_secs(3);
const LONGEST_LAG: Duration = Duration::from_secs(60);
const TOKEN: &str = "echoes";

pub struct Sent {
    pub at: Instant,
    /// The target as it was sent, which the server's echo or refusal will name.
    pub to: Target,
    pub text: String,
    /// The replies that share the line.
    pub parts: Vec<Queued>,
}

#[derive(Default)]
pub struct Receipts {
    pub expects_echoes: bool,
    sent: VecDeque<Sent>,
    /// When the PING went out whose answer will settle the overdue lines.
    asked_at: Option<Instant>,
}

impl Receipts {
    pub fn note(&mut self, sent: Sent) {
        if self.sent.len() == REMEMBERED {
            self.sent.pop_front();
        }
        self.sent.push_back(sent);
    }

    /// Takes an echo, and returns whether a line was waiting for it. A server handles one target's lines in order.
    pub fn confirm(&mut self, to: &Target, text: &str) -> bool {
        let theirs = || {
            self.sent
                .iter()
                .enumerate()
                .filter(|(_, sent)| sent.to == *to)
        };
        // The server may have changed the text, as by removing its colours.
        let index = theirs()
            .find(|(_, sent)| sent.text == text)
            .or(theirs().next())
            .map(|(index, _)| index);
        index.and_then(|index| self.sent.remove(index)).is_some()
    }

    /// Removes the lines that a refusal is about. In doubt it takes too many, since a repeat is better than a loss.
    pub fn take_refused(&mut self, to: &Target, now: Instant) -> Vec<Sent> {
        let is_theirs = |sent: &Sent| sent.to == *to && now <= sent.at + LONGEST_LAG;
        let latest = self
            .sent
            .iter()
            .rev()
            .find(|sent| is_theirs(sent))
            .map(|sent| sent.at);
        let expects_echoes = self.expects_echoes;
        self.take(|sent| {
            is_theirs(sent)
                && (expects_echoes || now <= sent.at + USUAL_LAG || Some(sent.at) == latest)
        })
    }

    /// When [`Self::probe`] will have a PING to send.
    pub fn probe_at(&self) -> Option<Instant> {
        let oldest = self.sent.front()?;
        (self.expects_echoes && self.asked_at.is_none()).then(|| oldest.at + ECHO_WAIT)
    }

    pub fn probe(&mut self, now: Instant) -> Option<String> {
        self.probe_at().filter(|at| *at <= now)?;
        self.asked_at = Some(now);
        Some(format!("PING {TOKEN}"))
    }

    /// Takes a PONG, and removes the lines that it shows to be lost. `None` if it does not answer the probe.
    pub fn take_lost(&mut self, token: &str) -> Option<Vec<Sent>> {
        let asked_at = self.asked_at.take_if(|_| token == TOKEN)?;
        Some(self.take(|sent| sent.at + ECHO_WAIT <= asked_at))
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&mut Reply) -> bool) {
        for sent in &mut self.sent {
            sent.parts.retain_mut(|part| is_kept(&mut part.reply));
        }
        self.sent.retain(|sent| !sent.parts.is_empty());
    }

    fn take(&mut self, is_taken: impl Fn(&Sent) -> bool) -> Vec<Sent> {
        let (taken, kept): (Vec<_>, Vec<_>) = self.sent.drain(..).partition(is_taken);
        self.sent = kept.into();
        taken
    }
}
