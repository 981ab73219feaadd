//! What brawls add to the settings.

use super::rules::BrawlRules;
use crate::engine::Topic;
use crate::game::Measure;
use crate::settings::{Settings, Setup};
use crate::text::{Msg, msg};

impl Settings {
    pub fn brawls(&self) -> &BrawlRules {
        self.part()
    }
}

pub const TOPIC: Topic = Topic {
    name: "brawls",
    summary: || msg!(topics.brawls),
    is_on: |settings| settings.brawls().enabled,
};

pub const WINS: Measure = Measure::total("brawls");

pub fn configure(setup: &mut Setup<'_>) {
    let section: BrawlRules = setup.section("brawls");
    if section.enabled {
        setup.add_to_menu("/brawls", msg!(site.brawls));
    }
    setup
        .settings
        .news_channels
        .extend(section.announce_channel.clone());
    setup.add_measure(WINS, section.enabled);
    setup.settings.parts.insert(section);
}

/// The rules of brawls with their configured numbers, for the site's guide.
pub fn in_force(brawls: &BrawlRules) -> Vec<Msg> {
    let pools = msg!(
        rules.pools,
        percent = brawls.pool_percent,
        turns = brawls.turns,
        time = brawls.turn_time
    );
    let heals = msg!(
        rules.brawl_heals,
        count = brawls.heals,
        percent = brawls.heal_percent,
        cost = brawls.heal_cost
    );
    [pools]
        .into_iter()
        .chain((brawls.heals > 0).then_some(heals))
        .collect()
}
