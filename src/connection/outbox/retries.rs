//! Remembers the latest private lines, since a server may refuse one for going to too many new people.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::queue::Queued;
use crate::chat::Target;

const REMEMBERED: usize = 32;
/// How long after a line is sent its refusal may arrive.
const LAG: Duration = Duration::from_secs(15);
const USUAL_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const MOST_REFUSALS: u32 = 6;
const MOST_WAITING: usize = 200;

#[derive(Default)]
pub struct Retries {
    /// Recent lines, with the time that each was sent.
    sent: VecDeque<(Instant, Queued)>,
    /// Refused lines, with the time to send each again.
    waiting: Vec<(Instant, Queued)>,
}

impl Retries {
    pub fn note(&mut self, line: Queued, now: Instant) {
        if self.sent.len() == REMEMBERED {
            self.sent.pop_front();
        }
        self.sent.push_back((now, line));
    }

    /// Schedules a refused line to be sent again, and returns whether it was. A server refuses lines in order.
    pub fn refuse(&mut self, to: &Target, wait: Option<Duration>, now: Instant) -> bool {
        let is_theirs = |(_, line): &(Instant, Queued)| line.reply.to == *to;
        let first_fresh = self
            .sent
            .iter()
            .position(|sent| is_theirs(sent) && now <= sent.0 + LAG);
        let index = first_fresh.or_else(|| self.sent.iter().rposition(is_theirs));
        let Some((_, mut line)) = index.and_then(|index| self.sent.remove(index)) else {
            return false;
        };
        line.refusals += 1;
        let is_kept = line.refusals <= MOST_REFUSALS && self.waiting.len() < MOST_WAITING;
        if is_kept {
            let wait = wait.unwrap_or(USUAL_WAIT * line.refusals).min(LONGEST_WAIT);
            self.waiting.push((now + wait, line));
        }
        is_kept
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.waiting.iter().map(|(due, _)| *due).min()
    }

    pub fn take_due(&mut self, now: Instant) -> Vec<Queued> {
        let due = self.waiting.extract_if(.., |(due, _)| *due <= now);
        due.map(|(_, line)| line).collect()
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&mut Queued) -> bool) {
        self.sent.retain_mut(|(_, line)| is_kept(line));
        self.waiting.retain_mut(|(_, line)| is_kept(line));
    }
}
