//! What commands need to know from the configuration. All of it can be reloaded.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use crate::chat::{Mask, Sender, TrustedMask};
use crate::files::Problems;
use crate::game::brawl::BrawlRules;
use crate::game::relics::RelicSet;
use crate::game::{Rules, some_time, within};
use crate::stories::Library;
use crate::text::Theme;

#[derive(Clone, Debug)]
pub struct Settings {
    pub theme: Theme,
    pub rules: Rules,
    pub brawls: BrawlRules,
    pub madlibs: Madlibs,
    pub library: Library,
    pub cards: Cards,
    pub relics: Relics,
    pub relic_set: RelicSet,
    pub limits: Limits,
    pub prefix: String,
    pub admins: Vec<TrustedMask>,
    pub monsters: Vec<TrustedMask>,
    pub ignore: Vec<Mask>,
    pub require_account: bool,
    /// What is said in these stays off the site.
    pub keyed_channels: Vec<String>,
    /// Whether nicks in lists are broken so as not to highlight.
    pub unhighlight: bool,
    /// Where the public finds the site, without a final slash.
    pub public_url: Option<String>,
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
        if self.unhighlight {
            crate::chat::unhighlight(name)
        } else {
            name.into()
        }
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
        Self {
            commands_per_minute: 30,
            burst: 10,
        }
    }
}

/// The `[madlibs]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Madlibs {
    pub enabled: bool,
    pub dirs: Vec<Spanned<String>>,
    #[serde(deserialize_with = "some_time")]
    pub silence: Duration,
    #[serde(deserialize_with = "within::<_, 1, 200>")]
    pub answer_length: i64,
}

impl Default for Madlibs {
    fn default() -> Self {
        let dirs = vec![Spanned::new(0..0, "madlibs".into())];
        Self {
            enabled: true,
            dirs,
            silence: Duration::from_secs(600),
            answer_length: 80,
        }
    }
}

/// The `[cards]` section.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cards {
    pub enabled: bool,
}

impl Default for Cards {
    fn default() -> Self {
        Self { enabled: true }
    }
}

/// The `[relics]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Relics {
    pub enabled: bool,
    pub file: Option<Spanned<String>>,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub rolls_per_hour: i64,
    #[serde(deserialize_with = "some_time")]
    pub claim_time: Duration,
    #[serde(with = "humantime_serde")]
    pub claim_every: Duration,
}

impl Default for Relics {
    fn default() -> Self {
        let claim_time = Duration::from_secs(60);
        let claim_every = Duration::from_secs(30 * 60);
        Self {
            enabled: true,
            file: None,
            rolls_per_hour: 10,
            claim_time,
            claim_every,
        }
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
