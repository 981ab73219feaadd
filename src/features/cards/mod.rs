//! The card table. Cards are named only in private, unless their holder shows them.

mod card;
mod dealer;
mod player;
mod rules;
mod settings;
mod sitting;
mod store;
mod upkeep;

use async_trait::async_trait;

use self::dealer::HANDS;
use self::settings::{CardSettings, TOPIC};
use crate::engine::{Command, Feature, Handled, Scene, Scope, Who, command};
use crate::game::PersonId;
use crate::identity::Lifecycle;
use crate::settings::Setup;
use crate::store::{OriginChange, Reader, Result, Store};

const COMMANDS: &[Command] = &[
    command! {
        name: "table", topic: TOPIC, help: help.table, reads: player::table,
        who: Who::Anyone,
    },
    command! {
        name: "dealer", topic: TOPIC, help: help.dealer, writes: dealer::dealer,
        aliases: &["dl"], usage: "[NICK]", scope: Scope::Channel,
    },
    command! {
        name: "reset", topic: TOPIC, help: help.reset, writes: dealer::reset,
        aliases: &["rs"], scope: Scope::Channel,
    },
    command! {
        name: "addplayers", topic: TOPIC, help: help.addplayers, writes: dealer::add,
        aliases: &["addplayer", "ap"], usage: "NICK...", scope: Scope::Channel,
    },
    command! {
        name: "remplayer", topic: TOPIC, help: help.remplayer, writes: dealer::remove,
        aliases: &["rp"], usage: "NICK", scope: Scope::Channel,
    },
    command! {
        name: "deal", topic: TOPIC, help: help.deal, writes: dealer::deal,
        aliases: &["d"], usage: "[N]", scope: Scope::Channel,
    },
    command! {
        name: "dealto", topic: TOPIC, help: help.dealto, writes: dealer::deal_to,
        aliases: &["dt"], usage: "NICK [N]", scope: Scope::Channel,
    },
    command! {
        name: "play21", topic: TOPIC, help: help.play21, writes: dealer::play21,
        aliases: &["21"], scope: Scope::Channel,
    },
    command! {
        name: "reveal", topic: TOPIC, help: help.reveal, reads: player::show_hand,
        aliases: &["rv"], scope: Scope::Channel,
    },
    command! {
        name: "showhand", topic: TOPIC, help: help.showhand, reads: player::show_hand,
        aliases: &["sh"],
    },
    command! {
        name: "showpicked", topic: TOPIC, help: help.showpicked, reads: player::show_picked,
        aliases: &["sp"],
    },
    command! {
        name: "pick", topic: TOPIC, help: help.pick, writes: player::pick,
        aliases: &["p"], usage: "CARD...", scope: Scope::Private,
    },
    command! {
        name: "unpick", topic: TOPIC, help: help.unpick, writes: player::unpick,
        aliases: &["up"], usage: "CARD...", scope: Scope::Private,
    },
    command! {
        name: "giveback", topic: TOPIC, help: help.giveback, writes: player::give_back,
        aliases: &["gb"], scope: Scope::Channel,
    },
    command! {
        name: "givehandto", topic: TOPIC, help: help.givehandto, writes: player::give_hand,
        aliases: &["gh"], usage: "NICK", scope: Scope::Channel,
    },
    command! {
        name: "offer", topic: TOPIC, help: help.offer, writes: player::offer,
        aliases: &["of"], usage: "NICK N", scope: Scope::Channel,
    },
    command! {
        name: "unoffer", topic: TOPIC, help: help.unoffer, writes: player::unoffer,
        aliases: &["uo"], scope: Scope::Channel,
    },
    command! {
        name: "takefrom", topic: TOPIC, help: help.takefrom, writes: player::take,
        aliases: &["tf"], usage: "NICK POSITION...", scope: Scope::Channel,
    },
    command! {
        name: "request", topic: TOPIC, help: help.request, writes: player::request,
        aliases: &["rq"], usage: "NICK N", scope: Scope::Channel,
    },
    command! {
        name: "giveto", topic: TOPIC, help: help.giveto, writes: player::give,
        aliases: &["gt"], usage: "NICK CARD...", scope: Scope::Private,
    },
];

pub struct Cards;

#[async_trait(?Send)]
impl Feature for Cards {
    fn section(&self) -> Option<&'static str> {
        Some("cards")
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        let cards: CardSettings = setup.section("cards");
        setup.add_measure(HANDS, cards.enabled);
        setup.settings.parts.insert(cards);
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        upkeep::on_lifecycle(scene, change).await
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["card_seats.person"]
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        upkeep::merge(scene, from, into).await
    }

    async fn follow_move(&self, store: &mut Store, change: &OriginChange) -> Result<()> {
        upkeep::follow_move(store, change).await
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_card_tables().await
    }
}

#[cfg(test)]
pub mod tests;
