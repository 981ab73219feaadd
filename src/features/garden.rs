//! A flower bed: plant a seed, and it pays when it blooms. It is off by default, and is the manual's example of a game.

use std::time::Duration;

use async_trait::async_trait;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use sqlx::{query, query_scalar};

use crate::chat::Tone;
use crate::engine::{
    Command, Context, Feature, Handled, QUESTS, Scene, Timer, command, read_timer,
};
use crate::game::{Action, Event, HOUR, Juice, Measure, PersonId, Telling, Time, some_time};
use crate::settings::Setup;
use crate::store::{Deadline, Reader, Result, Store};
use crate::text::msg;
use crate::web::{PageRequest, Pages, Shown, Slot};

const SEED_COST: i64 = 5;
const BLOOM_PAY: i64 = 8;
const FLOWERS: Measure = Measure::total("flowers");

/// The `[garden]` section.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GardenSettings {
    enabled: bool,
    #[serde(deserialize_with = "some_time")]
    grows_for: Duration,
}

impl Default for GardenSettings {
    fn default() -> Self {
        Self {
            enabled: false,
            grows_for: 8 * HOUR,
        }
    }
}

const COMMANDS: &[Command] = &[command! {
    name: "plant", topic: QUESTS, help: garden.help, writes: plant,
    when: Some(|settings| settings.part::<GardenSettings>().enabled),
}];

pub struct Garden;

#[async_trait(?Send)]
impl Feature for Garden {
    fn section(&self) -> Option<&'static str> {
        Some("garden")
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        let garden: GardenSettings = setup.section("garden");
        setup.add_measure(FLOWERS, garden.enabled);
        setup.settings.parts.insert(garden);
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<BloomTimer>(stored)
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&Garden)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["seeds.person"]
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        if let Some(due) = scene.store.seed(from).await?
            && scene.store.seed(into).await?.is_none()
        {
            scene.store.plant_seed(into, due).await?;
        }
        Ok(())
    }
}

async fn plant(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_may(Action::WHEN_FREE, cx.now)?;
    if let Some(due) = cx.store.seed(hero.id()).await? {
        return Err(msg!(garden.growing, left = due.since(cx.now)).into());
    }
    let cost = Juice::new(SEED_COST);
    hero.juice.spend(cost)?;
    let time = cx.settings.part::<GardenSettings>().grows_for;
    cx.save(&hero).await?;
    cx.store.plant_seed(hero.id(), cx.now + time).await?;
    cx.say(msg!(garden.planted, hero = &hero.person.nick, cost, time));
    Ok(())
}

/// Stored as `{"bloom": ID}`.
#[derive(Serialize, Deserialize)]
struct BloomTimer {
    bloom: PersonId,
}

#[async_trait(?Send)]
impl Timer for BloomTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        // There is no seed if its character has been deleted, erased or merged.
        if scene.store.take_seed(self.bloom).await?
            && let Some(mut hero) = scene.character(self.bloom).await?
        {
            let amount = hero.with_star_bonus(Juice::new(BLOOM_PAY), scene.rules);
            hero.earn(amount);
            scene.save(&hero).await?;
            scene.tell_aside(hero.id(), msg!(garden.bloomed, amount), Tone::Good);
            scene.report(Event::once(hero.id(), FLOWERS, Telling::Aside));
        }
        Ok(())
    }
}

#[async_trait]
impl Pages for Garden {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        let Slot::PlayerSide(hero) = slot else {
            return Ok(Markup::default());
        };
        let due = request.store.seed(hero.id()).await?;
        Ok(html! {
            @if let Some(due) = due {
                section.card {
                    h2 { (request.say(msg!(garden.title))) }
                    p { (request.say(msg!(garden.blooms))) " " (request.wait_for(due)) "." }
                }
            }
        })
    }
}

impl Reader {
    /// When this character's seed blooms, if it has one.
    async fn seed(&mut self, id: PersonId) -> Result<Option<Time>> {
        let due = query_scalar!("SELECT blooms_at FROM seeds WHERE person = ?", id.0);
        Ok(due.fetch_optional(self.db()).await?.map(Time))
    }
}

impl Store {
    async fn plant_seed(&mut self, id: PersonId, due: Time) -> Result<()> {
        self.execute(query!("INSERT INTO seeds VALUES (?, ?)", id.0, due.0))
            .await?;
        self.set_timer(&BloomTimer { bloom: id }, Some(due)).await
    }

    /// Removes this character's seed, and returns whether there was one.
    async fn take_seed(&mut self, id: PersonId) -> Result<bool> {
        let taken = query!("DELETE FROM seeds WHERE person = ?", id.0);
        Ok(taken.execute(self.writer().await?).await?.rows_affected() > 0)
    }
}

#[cfg(test)]
mod tests {
    use crate::transcripts::{Game, has};

    #[test]
    fn a_seed_blooms_through_a_crash_and_pays_once() {
        let mut game = Game::still("garden.enabled = true");
        has(game.say("ann", "!q plant"), "ann plants a seed for 5 juice");
        has(game.say("ann", "!q plant"), "blooms in 8 hours");
        game.crash("1h");
        has(game.wait("7h"), "Your seed has bloomed");
        game.wait("1d");
        assert_eq!(game.juice("ann"), 28);
    }

    #[test]
    fn a_merged_players_seed_blooms_for_the_one_who_goes_on() {
        let mut game = Game::still("garden.enabled = true");
        game.say("bob", "!q stats");
        game.say("ann", "!q plant");
        game.say("hero", "!admin merge ann bob yes");
        game.wait("8h");
        assert_eq!(game.juice("bob"), 33);
    }
}
