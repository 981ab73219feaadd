//! What a running game is configured with. All of it can be reloaded.

mod content;
pub mod monsters;
mod network;
mod sections;
mod topic;

use std::sync::{Arc, LazyLock};

pub use content::{Content, Deeds, Fortunes, Places, Recap, Seasons};
pub use network::{Network, OriginName, Relay};
pub use sections::{Cards, Limits, Madlibs, Relics};
pub use topic::Topic;

use crate::chat::Origin;
use crate::files::Problems;
use crate::game::boss::BossRules;
use crate::game::brawl::BrawlRules;
use crate::game::relics::RelicSet;
use crate::game::{Character, Measure, Rules};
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
    pub content: Content,
    /// Whether keepsakes and trophies can be won.
    pub keepsakes: bool,
    pub boss: BossRules,
    pub fortunes: Fortunes,
    pub recap: Recap,
    pub seasons: Seasons,
    pub limits: Limits,
    /// That of `[irc]`.
    pub first: Network,
    pub others: Vec<Network>,
    /// The monsters that the game hosts itself.
    pub residents: Vec<monsters::Spec>,
    /// Where the public finds the site, without a final slash.
    pub public_url: Option<String>,
    pub has_site: bool,
    /// Whether other sites' scripts may read the API.
    pub cors: bool,
    /// The first network, as an `ircs://` or `irc://` link, if visitors can reach it.
    pub irc_address: Option<String>,
}

impl Settings {
    pub fn networks(&self) -> impl Iterator<Item = &Network> {
        [&self.first].into_iter().chain(&self.others)
    }

    pub fn relays(&self) -> impl Iterator<Item = &Relay> {
        self.networks().flat_map(|network| &network.relays)
    }

    /// Whether a network or a relay has this name.
    pub fn has_origin(&self, origin: &Origin) -> bool {
        self.networks()
            .any(|network| network.origin == *origin || network.has_relay(origin))
    }

    /// An origin that is no network grants nobody anything.
    pub fn network(&self, origin: &Origin) -> &Network {
        static NOWHERE: LazyLock<Network> = LazyLock::new(Network::default);
        self.networks()
            .find(|network| network.origin == *origin)
            .unwrap_or(&NOWHERE)
    }

    /// The theme, with commands as they are typed there.
    pub fn theme_on(&self, origin: &Origin) -> &Theme {
        self.network(origin).theme.as_ref().unwrap_or(&self.theme)
    }

    /// Whether the game behind a topic is switched on.
    pub fn offers(&self, topic: Topic) -> bool {
        match topic {
            Topic::Brawls => self.brawls.enabled,
            Topic::Madlibs => self.madlibs.enabled,
            Topic::Cards => self.cards.enabled,
            Topic::Relics => self.relics.enabled,
            _ => true,
        }
    }

    /// Whether anything that is switched on can add to a measure.
    pub fn counts(&self, measure: Measure) -> bool {
        match measure {
            Measure::Places | Measure::Dares => !self.content.atlas.all().is_empty(),
            Measure::Keepsakes => self.keepsakes,
            Measure::Parties | Measure::Rescues => self.rules.party_size > 1,
            Measure::Bosses => self.boss.enabled,
            Measure::Trophies => self.boss.enabled && self.keepsakes,
            Measure::Brawls => self.brawls.enabled,
            Measure::Rolls | Measure::Relics | Measure::RareRelics => self.relics.enabled,
            Measure::StoryWords => self.madlibs.enabled,
            Measure::Hands => self.cards.enabled,
            Measure::Fortunes => self.fortunes.enabled,
            Measure::Stars => self.rules.retire_level > 0,
            _ => true,
        }
    }

    /// Fills in the parts of a stored character that depend on the settings.
    pub fn apply_to(&self, hero: &mut Character) {
        let equipped = hero.profile.relic.as_ref().filter(|_| self.relics.enabled);
        hero.wielding = equipped.and_then(|id| Some(self.relic_set.with_id(id)?.name.clone()));
        if let Some(memento) = &hero.profile.keepsake {
            hero.wielding = Some(
                self.content
                    .keepsake_name(&memento.id, &memento.name)
                    .into(),
            );
        }
        let deeds = &self.content.deeds;
        let worn = hero
            .profile
            .title
            .as_ref()
            .and_then(|id| deeds.iter().find(|deed| deed.id == *id));
        hero.title = worn
            .map(|deed| deed.title.clone())
            .or_else(|| hero.profile.worn_class());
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
