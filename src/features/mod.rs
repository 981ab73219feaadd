//! The features, a folder each, and the one list that says which exist and what each reacts to.

pub mod account;
mod admin;
mod advice;
mod boss;
mod brawls;
mod cards;
mod chronicle;
mod collection;
mod combat;
mod debug;
pub mod debut;
mod deeds;
mod first_steps;
mod fortunes;
mod greetings;
mod help;
pub mod madlibs;
pub mod moderation;
pub mod monsters;
pub mod quests;
mod ranking;
pub mod recap;
mod relics;
mod retirement;
mod seasons;
mod sheet;
mod training;
mod visits;
mod words;

use crate::engine::{CommandTable, Features, Handled, Scene};
use crate::game::{Event, Time, Timer};
use crate::identity::Lifecycle;

/// Help lists a topic's verbs in this order.
pub static TABLE: CommandTable = CommandTable(&[
    advice::COMMANDS,
    sheet::COMMANDS,
    training::COMMANDS,
    combat::COMMANDS,
    ranking::COMMANDS,
    help::COMMANDS,
    quests::COMMANDS,
    chronicle::COMMANDS,
    monsters::COMMANDS,
    deeds::COMMANDS,
    retirement::COMMANDS,
    words::COMMANDS,
    account::COMMANDS,
    admin::COMMANDS,
    moderation::COMMANDS,
    boss::COMMANDS,
    seasons::COMMANDS,
    brawls::COMMANDS,
    madlibs::COMMANDS,
    cards::COMMANDS,
    relics::COMMANDS,
    collection::COMMANDS,
    debug::COMMANDS,
]);

pub const FEATURES: Features = Features {
    on_timer: |scene, timer| Box::pin(on_timer(scene, timer)),
    on_event: |scene, at, event| Box::pin(on_event(scene, at, event)),
    on_lifecycle: |scene, change| Box::pin(on_lifecycle(scene, change)),
};

async fn on_timer(scene: &mut Scene<'_>, timer: Timer) -> Handled {
    match timer {
        Timer::Training(id) => training::advance(scene, id).await,
        Timer::Quest(id) => quests::come_home(scene, id).await,
        Timer::Prowl(id) => monsters::prowl(scene, id).await,
        Timer::Mend(id) => monsters::mend(scene, id).await,
        Timer::Brawl(id) => brawls::time_is_up(scene, id).await,
        Timer::MonthEnd(month) => brawls::close_month(scene, month).await,
        Timer::Madlib(room) => madlibs::time_out(scene, &room).await,
        Timer::Boss => boss::week_begins(scene).await,
        Timer::BossEnd => boss::time_is_up(scene).await,
        Timer::BossPay(id) => boss::pay(scene, id).await,
        Timer::Fortune => fortunes::befall(scene).await,
        Timer::Bans => moderation::lift_ended(scene).await,
        Timer::Claim(id) => account::grant_when_due(scene, id).await,
        Timer::Rez(id) => combat::rez_when_due(scene, id).await,
        Timer::Archive(copy) => Ok(scene.store.drop_archived(copy).await?),
        Timer::Recap => recap::tell(scene).await,
        Timer::SeasonEnd => seasons::time_is_up(scene).await,
    }
}

async fn on_event(scene: &mut Scene<'_>, at: Time, event: Event) -> Handled {
    chronicle::on_event(scene, at, &event).await?;
    debug::on_event(scene, &event).await?;
    first_steps::on_event(scene, &event).await?;
    debut::on_event(scene, &event).await?;
    visits::on_event(scene, &event).await?;
    recap::on_event(scene, &event).await?;
    collection::on_event(scene, at, &event).await?;
    deeds::on_event(scene, &event).await?;
    combat::on_event(scene, &event).await?;
    monsters::on_event(scene, &event).await
}

async fn on_lifecycle(scene: &mut Scene<'_>, change: Lifecycle) -> Handled {
    debug::on_lifecycle(scene, &change).await?;
    account::on_lifecycle(scene, &change).await?;
    madlibs::on_lifecycle(scene, &change).await?;
    brawls::on_lifecycle(scene, &change).await?;
    cards::on_lifecycle(scene, &change).await?;
    quests::on_lifecycle(scene, &change).await?;
    training::on_lifecycle(scene, &change).await?;
    monsters::on_lifecycle(scene, &change).await?;
    boss::on_lifecycle(scene, &change).await?;
    fortunes::on_lifecycle(scene, &change).await?;
    recap::on_lifecycle(scene, &change).await?;
    seasons::on_lifecycle(scene, &change).await?;
    greetings::on_lifecycle(scene, &change).await
}
