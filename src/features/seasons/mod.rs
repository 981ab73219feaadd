//! Seasons, after each of which everyone starts over.

mod ending;
mod settings;
mod store;

use async_trait::async_trait;

use self::ending::SeasonTimer;
use self::settings::SeasonSettings;
use crate::engine::{
    ADMIN, Command, Feature, Handled, ReadContext, Root, Scene, Timer, Tip, Urgency, Who, command,
    read_timer,
};
use crate::game::{Character, WEEK};
use crate::identity::Lifecycle;
use crate::settings::Setup;
use crate::store::Deadline;
use crate::text::msg;

const COMMANDS: &[Command] = &[command! {
    name: "season", topic: ADMIN, help: help.admin_season, writes: ending::order_end,
    root: Root::Admin, who: Who::Admin, usage: "end [yes]",
}];

pub struct Seasons;

#[async_trait(?Send)]
impl Feature for Seasons {
    fn section(&self) -> Option<&'static str> {
        Some("seasons")
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        let seasons: SeasonSettings = setup.section("seasons");
        setup.settings.parts.insert(seasons);
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<SeasonTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        ending::on_lifecycle(scene, change).await
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, _hero: &Character) -> Handled<Vec<Tip>> {
        if cx.settings.seasons().length.is_zero() {
            return Ok(Vec::new());
        }
        let end = cx.store.due(&SeasonTimer::End).await?;
        let left = end
            .map(|end| end.since(cx.now))
            .filter(|&left| left <= WEEK);
        Ok(Vec::from_iter(left.map(|left| {
            Urgency::Passing.tip(msg!(advice.season, left))
        })))
    }
}
