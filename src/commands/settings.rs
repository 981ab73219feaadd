//! What commands need to know from the configuration. All of it can be reloaded.

use std::sync::Arc;

use serde::Deserialize;

use crate::chat::{Mask, Sender, TrustedMask};
use crate::files::Problems;
use crate::game::brawl::BrawlRules;
use crate::game::{Rules, within};
use crate::text::Theme;

#[derive(Clone, Debug)]
pub struct Settings {
    pub theme: Theme,
    pub rules: Rules,
    pub brawls: BrawlRules,
    pub limits: Limits,
    pub prefix: String,
    pub admins: Vec<TrustedMask>,
    pub monsters: Vec<TrustedMask>,
    pub ignore: Vec<Mask>,
    pub require_account: bool,
    /// Whether nicks in lists are broken so as not to highlight.
    pub unhighlight: bool,
}

impl Settings {
    pub fn is_admin(&self, sender: &Sender) -> bool {
        self.admins.iter().any(|mask| mask.matches(sender))
    }

    pub fn is_monster(&self, sender: &Sender) -> bool {
        self.monsters.iter().any(|mask| mask.matches(sender))
    }

    /// A name as it should appear in a list.
    pub fn listed(&self, name: &str) -> String {
        if self.unhighlight { crate::chat::unhighlight(name) } else { name.into() }
    }
}

/// The `[limits]` section.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Zero turns the limit off.
    #[serde(deserialize_with = "within::<_, 0, 60_000>")]
    pub commands_per_minute: i64,
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub burst: i64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { commands_per_minute: 30, burst: 10 }
    }
}

#[derive(Clone, Debug)]
pub struct Reloaded {
    pub settings: Arc<Settings>,
    /// The keys that have changed but take effect only at the next start.
    pub need_restart: Vec<&'static str>,
}

/// Reads the settings again. It blocks, so it runs off the event loop.
pub type Loader = Arc<dyn Fn() -> Result<Reloaded, Problems> + Send + Sync>;
