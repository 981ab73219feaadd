//! Limits the bytes that the server has not read yet to what the strictest servers allow.
//!
//! ircu and snircd give each line a penalty of 2 seconds, and 1 more for each 120 bytes. They stop reading from a
//! client with 10 seconds of penalty, and drop one with over 1,024 bytes unread. Other servers are similar. A PONG
//! shows that everything before its PING has been read.

use std::time::{Duration, Instant};

/// The most unread bytes: 1,024, less room for a PING and a PONG.
const ROOM: usize = 976;
const BYTES_A_SECOND: usize = 120;
/// No server that charges by the byte reads from a client with a larger penalty.
const LARGEST_PENALTY: Duration = Duration::from_secs(12);

struct Probe {
    token: String,
    /// The bytes that were unread when this PING was sent.
    covers: usize,
    /// When the penalty for the earlier lines would end, even on a lenient server that charges by the byte.
    paid_at: Instant,
}

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Unproven,
    /// The server has read faster than any that charges by the byte, so the bucket is enough.
    Fast,
    /// A server has dropped us for flooding.
    Lost,
}

pub struct Window {
    unread: usize,
    /// When a strict server will have read everything, even if no PONG confirms it.
    read_by: Instant,
    paid_at: Instant,
    probe: Option<Probe>,
    probes_sent: u32,
    trust: Trust,
}

impl Window {
    pub fn new(is_paced: bool, now: Instant) -> Self {
        Self {
            unread: 0,
            read_by: now,
            paid_at: now,
            probe: None,
            probes_sent: 0,
            trust: if is_paced {
                Trust::Unproven
            } else {
                Trust::Fast
            },
        }
    }

    /// Forgets all but a flood kill, since the next connection may be to another server.
    pub fn reset(&mut self, is_paced: bool, now: Instant) {
        let was_lost = self.trust == Trust::Lost;
        *self = Self::new(is_paced, now);
        if was_lost {
            self.distrust();
        }
    }

    pub fn distrust(&mut self) {
        self.trust = Trust::Lost;
    }

    /// When `bytes` more will fit, unless a PONG comes first.
    pub fn fits_at(&self, bytes: usize, now: Instant) -> Instant {
        if self.trust == Trust::Fast || self.unread == 0 || self.unread + bytes <= ROOM {
            now
        } else {
            self.read_by.max(now)
        }
    }

    pub fn note(&mut self, line: &str, now: Instant) {
        if self.trust == Trust::Fast {
            return;
        }
        if now >= self.read_by {
            self.unread = 0;
            self.probe = None;
        }
        let by_length = (line.len() / BYTES_A_SECOND) as u64;
        self.unread += line.len() + "\r\n".len();
        self.read_by = self.read_by.max(now) + Duration::from_secs(2 + by_length);
        self.paid_at = self.paid_at.max(now) + Duration::from_secs(1 + by_length);
    }

    /// Returns a PING to send, unless one is still unanswered.
    pub fn probe(&mut self, now: Instant) -> Option<String> {
        if self.probe.is_some() {
            return None;
        }
        self.probes_sent = self.probes_sent % 9999 + 1;
        let token = format!("r{}", self.probes_sent);
        let line = format!("PING {token}");
        let paid_at = self.paid_at;
        self.note(&line, now);
        self.probe = Some(Probe {
            token,
            covers: self.unread,
            paid_at,
        });
        Some(line)
    }

    /// Takes a PONG, and returns whether it answers the probe.
    pub fn acknowledge(&mut self, token: &str, now: Instant) -> bool {
        let Some(probe) = self.probe.take_if(|probe| probe.token == token) else {
            return false;
        };
        self.unread -= probe.covers;
        if self.trust == Trust::Unproven && probe.paid_at > now + LARGEST_PENALTY {
            self.trust = Trust::Fast;
        }
        true
    }
}
