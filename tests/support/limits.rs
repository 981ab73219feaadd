//! The limits that two servers put on a client without voice, for the scripted server to apply.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub struct Targets {
    /// The numeric that refuses a line.
    refusal: u16,
    counts_every_line: bool,
    most: u32,
    free: u32,
    renewed_at: Instant,
    /// The latest first.
    recent: VecDeque<String>,
    remembered: usize,
}

impl Targets {
    /// Ten new targets and then one a minute, whether nicks or channels. It remembers fifteen.
    pub fn solanum() -> Self {
        Self::new(707, true, 10, 15)
    }

    /// Twenty nicks, counting only PRIVMSG.
    pub fn oftc_hybrid() -> Self {
        Self::new(494, false, 20, 20)
    }

    fn new(refusal: u16, counts_every_line: bool, most: u32, remembered: usize) -> Self {
        Self {
            refusal,
            counts_every_line,
            most,
            free: most,
            renewed_at: Instant::now(),
            recent: VecDeque::new(),
            remembered,
        }
    }

    fn allows(&mut self, verb: &str, target: &str) -> bool {
        if !self.counts_every_line && (verb == "NOTICE" || target.starts_with('#')) {
            return true;
        }
        if let Some(index) = self.recent.iter().position(|known| known == target) {
            self.recent.remove(index);
        } else {
            let minutes = self
                .renewed_at
                .elapsed()
                .div_duration_f64(Duration::from_secs(60)) as u32;
            if minutes > 0 || self.free == self.most {
                self.free = (self.free + minutes).min(self.most);
                self.renewed_at = Instant::now();
            }
            if self.free == 0 {
                return false;
            }
            self.free -= 1;
        }
        self.recent.push_front(target.into());
        self.recent.truncate(self.remembered);
        true
    }

    /// The refusal for a line of the bot's, or `None` if the server takes it.
    pub fn refuse(&mut self, line: &str) -> Option<String> {
        let [verb @ ("PRIVMSG" | "NOTICE"), target, _] =
            line.splitn(3, ' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        (!self.allows(verb, target)).then(|| {
            format!(
                ":irc.test {} QuestBot {target} :Targets changing too fast, message dropped",
                self.refusal
            )
        })
    }
}
