//! Brawls: duels by consent, their scoreboard, and disputes over them.

mod api;
mod arbitration;
mod board;
mod entry;
mod lookup;
mod moves;
mod page;
mod referee;
mod rules;
mod settings;
mod store;
mod text;
mod tips;

pub use rules::{Bout, Phase};
#[cfg(test)]
pub use {rules::Month, store::Period};

use async_trait::async_trait;

use self::settings::TOPIC;
use self::store::BrawlTimer;
use crate::engine::{
    Command, Context, Feature, Handled, ReadContext, Root, Scene, Scope, Timer, Tip, Topic, Who,
    command, read_timer,
};
use crate::game::{Character, PersonId};
use crate::identity::Lifecycle;
use crate::settings::{Settings, Setup};
use crate::store::{Deadline, OriginChange, Reader, Result, Store};
use crate::text::Msg;
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "clobber", topic: TOPIC, help: help.clobber, writes: entry::clobber,
        usage: "[NICK]", scope: Scope::Channel, synonyms: &["brawl", "duel", "challenge", "accept"],
    },
    command! {
        name: "flee", topic: TOPIC, help: help.flee, writes: moves::flee,
        scope: Scope::Channel,
    },
    command! {
        name: "victory", topic: TOPIC, help: help.victory, writes: moves::victory,
        scope: Scope::Channel,
    },
    command! {
        name: "scoreboard", topic: TOPIC, help: help.scoreboard, reads: board::scoreboard,
        usage: "[wins|losses|wimpouts|kd|unique|name] [all|YYYY-MM] [PAGE]", who: Who::Anyone,
    },
    command! {
        name: "brawllist", topic: TOPIC, help: help.brawllist, reads: board::list,
        usage: "[NICK|#ID] [PAGE]", who: Who::Anyone,
    },
    command! {
        name: "champions", topic: TOPIC, help: help.champions, reads: board::champions,
        usage: "[PAGE]", who: Who::Anyone,
    },
    command! {
        name: "dispute", topic: TOPIC, help: help.dispute, writes: arbitration::dispute,
        usage: "ID REASON...", is_irreversible: true,
    },
    command! {
        name: "leavebrawler", topic: TOPIC, help: help.leavebrawler, writes: entry::leave,
        usage: "[yes]", is_irreversible: true,
    },
    command! {
        name: "disputes", topic: TOPIC, help: help.admin_disputes, reads: arbitration::disputes,
        root: Root::Admin, who: Who::Admin, usage: "[PAGE]",
    },
    command! {
        name: "brawl", topic: TOPIC, help: help.admin_brawl, writes: arbitration::rule,
        root: Root::Admin, who: Who::Admin, usage: "ID winner|wimpout|void|uphold [NICK]",
    },
    command! {
        name: "brawlban", topic: TOPIC, help: help.admin_brawlban, writes: arbitration::ban,
        root: Root::Admin, who: Who::Admin, usage: "NICK [DURATION...]",
    },
    command! {
        name: "brawlunban", topic: TOPIC, help: help.admin_brawlunban, writes: arbitration::unban,
        root: Root::Admin, who: Who::Admin, usage: "NICK",
    },
];

pub struct Brawls;

#[async_trait(?Send)]
impl Feature for Brawls {
    fn section(&self) -> Option<&'static str> {
        Some("brawls")
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        settings::configure(setup);
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn take_over(&self, cx: &mut Context<'_>, verb: &str) -> Handled<bool> {
        if verb == "debug" && cx.args_as_keywords() == "brawls" && cx.settings.brawls().enabled {
            return arbitration::report(cx).await.map(|()| true);
        }
        moves::take_over(cx, verb).await
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<BrawlTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        referee::on_lifecycle(scene, change).await
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        Ok(Vec::from_iter(tips::tip(cx, hero).await?))
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        if topic == TOPIC {
            settings::in_force(settings.brawls())
        } else {
            Vec::new()
        }
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::BrawlPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &[
            "brawlers.person",
            "brawl_bans.person",
            "challenges.challenger",
            "challenges.challenged",
            "bouts.one",
            "bouts.other",
            "brawls.one",
            "brawls.other",
            "standings.person",
            "champions.person",
            "disputes.person",
        ]
    }

    async fn erase(&self, scene: &mut Scene<'_>, id: PersonId) -> Handled {
        Ok(scene.store.erase_brawler(id, scene.now).await?)
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        Ok(scene.store.merge_brawlers(from, into).await?)
    }

    async fn start_over(&self, scene: &mut Scene<'_>) -> Handled {
        for bout in scene.store.bouts().await? {
            referee::call_off(scene, bout.people()[0]).await?;
        }
        Ok(())
    }

    async fn follow_move(&self, store: &mut Store, change: &OriginChange) -> Result<()> {
        store.move_brawls(change).await
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_bouts().await
    }
}

#[cfg(test)]
pub mod tests;
