//! What a running game is configured with. All of it can be reloaded.

mod content_file;
mod limits;
pub mod monsters;
mod named;
mod network;
mod setup;

use std::sync::{Arc, LazyLock};

use axum::http::Extensions;

use crate::chat::Origin;
use crate::files::Problems;
use crate::game::{Character, Measure, Rules};
use crate::text::{Msg, Theme};

pub use content_file::ContentFile;
pub(crate) use content_file::content_file;
pub use limits::Limits;
pub use named::Named;
pub use network::{Network, OriginName, Relay};
pub use setup::Setup;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub theme: Theme,
    pub rules: Rules,
    pub limits: Limits,
    /// The network of `[irc]` comes first.
    pub networks: Vec<Network>,
    /// The monsters that the game hosts itself.
    pub residents: Vec<monsters::Spec>,
    /// Where the public finds the site, without a final slash.
    pub public_url: Option<String>,
    pub has_site: bool,
    pub web_play: WebPlay,
    /// The address of the first network's web chat.
    pub webchat: Option<String>,
    /// Whether other sites' scripts may read the API.
    pub cors: bool,
    /// The first network, as an `ircs://` or `irc://` link, if visitors can reach it.
    pub irc_address: Option<String>,
    /// The features' own settings, by type.
    pub parts: Extensions,
    pub measures: Vec<Measure>,
    /// The names of the measures that cannot increase, because their game is switched off.
    pub disabled_measures: Vec<&'static str>,
    /// Each fills in a part of a loaded character that is not stored, such as the name of what it wields.
    pub decorators: Vec<fn(&Settings, &mut Character)>,
    /// The features' links in the site's menu, each a path and its label.
    pub menu: Vec<(&'static str, Msg)>,
    /// Channels on the first network that the bot joins only to tell news.
    pub news_channels: Vec<String>,
    /// Warnings about settings that are valid, but probably mistakes.
    pub warnings: Vec<String>,
}

/// Whether the game can be played from the site, or why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WebPlay {
    On,
    #[default]
    NoSite,
    SwitchedOff,
    /// A cookie would cross a network in the clear.
    NeedsHttps,
}

impl Settings {
    pub fn networks(&self) -> impl Iterator<Item = &Network> {
        self.networks.iter()
    }

    pub fn first(&self) -> &Network {
        self.network(&Origin::First)
    }

    pub fn relays(&self) -> impl Iterator<Item = &Relay> {
        self.networks().flat_map(|network| &network.relays)
    }

    /// Whether a network or a relay has this name.
    pub fn has_origin(&self, origin: &Origin) -> bool {
        self.networks()
            .any(|network| network.origin == *origin || network.has_relay(origin))
    }

    /// The settings of a network. Any other origin gets empty settings, with no admins and no monsters.
    pub fn network(&self, origin: &Origin) -> &Network {
        static NOWHERE: LazyLock<Network> = LazyLock::new(Network::default);
        self.networks()
            .find(|network| network.origin == *origin)
            .unwrap_or(&NOWHERE)
    }

    /// The theme, with the command prefix of this origin.
    pub fn theme_on(&self, origin: &Origin) -> &Theme {
        self.network(origin).theme.as_ref().unwrap_or(&self.theme)
    }

    pub fn is_in_menu(&self, path: &str) -> bool {
        self.menu.iter().any(|(link, _)| *link == path)
    }

    /// A feature's own settings.
    pub fn part<T: Send + Sync + 'static>(&self) -> &T {
        self.parts
            .get()
            .expect("a feature adds its settings in `configure`")
    }

    /// Fills in the parts of a stored character that depend on the settings.
    pub fn apply_to(&self, hero: &mut Character) {
        self.decorators
            .iter()
            .for_each(|decorate| decorate(self, hero));
    }

    /// A name as it should appear in a list.
    pub fn listed(&self, name: &str) -> String {
        if self.networks().any(|network| network.unhighlight) {
            crate::chat::unhighlight(name)
        } else {
            name.into()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Reloaded {
    pub settings: Arc<Settings>,
    /// The keys that have changed but take effect only at the next start.
    pub need_restart: Vec<String>,
}

/// Reads the settings again. It blocks, so it runs off the event loop.
pub type Loader = Arc<dyn Fn() -> Result<Reloaded, Problems> + Send + Sync>;
