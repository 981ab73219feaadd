//! What the simulator measures, each in a world of its own.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::griefer::Griefer;
use super::habit::Habit;
use super::player::Interest;
use super::world::{START, World};
use crate::features::boss::Fate;
use crate::features::collection::KEEPSAKES;
use crate::features::quests::PLACES;
use crate::game::{Character, DAY, HOUR, Measure};
use crate::stage::StageSetup;

const PLAYER: &str = "player";
const FRIENDS: [&str; 4] = ["ann", "bob", "cleo", "dev"];
/// The habits given in rotation to the players of a mixed channel.
const MIX: [Habit; 5] = [
    Habit::Casual,
    Habit::Daily,
    Habit::Idler,
    Habit::Script,
    Habit::Lurker,
];

pub struct Trial {
    pub stage_setup: StageSetup,
    pub days: u32,
    /// Called at the end of each day.
    pub tick: Box<dyn Fn() + Send>,
}

/// A player's state at the end of a day.
#[derive(Clone, Copy)]
pub struct Evening {
    pub level: i64,
    /// The commands typed so far.
    pub commands: u32,
    /// Whether the player visited a new place, beat a stronger monster, found a keepsake, did a deed or met a new tale that day.
    pub had_news: bool,
}

#[derive(Clone, Copy, Serialize)]
pub struct Bosses {
    pub beaten: u32,
    pub met: u32,
}

#[derive(Clone, Copy)]
pub struct GrieferResult {
    pub level: i64,
    pub deaths: u32,
}

impl Trial {
    /// Simulates one player alone in the world.
    pub async fn life(self, habit: Habit) -> Result<Vec<Evening>> {
        let mut world = World::open(self.stage_setup).await?;
        world.add(PLAYER, habit, Interest::Alone, Duration::ZERO);
        let mut evenings = Vec::new();
        let mut seen = 0;
        for day in 1..=self.days {
            world.play_until(START + DAY * day).await?;
            let hero = world.hero(PLAYER).await?;
            let before = std::mem::replace(&mut seen, discoveries(&mut world, &hero).await?);
            evenings.push(Evening {
                level: hero.level.get(),
                commands: world.players.iter().map(|player| player.commands).sum(),
                had_news: seen > before,
            });
            (self.tick)();
        }
        Ok(evenings)
    }

    /// Counts the bosses beaten by players in many time zones. They skip quests and monsters, since a strike does not
    /// depend on level.
    pub async fn bosses(self, players: u32) -> Result<Bosses> {
        let mut world = World::open(self.stage_setup).await?;
        for (index, &habit) in (0..players).zip(MIX.iter().cycle()) {
            world.add(
                &format!("{PLAYER}{index}"),
                habit,
                Interest::Boss,
                HOUR * (index * 7 % 24),
            );
        }
        let mut fates = BTreeMap::new();
        for day in 1..=self.days {
            world.play_until(START + DAY * day).await?;
            let last = world.stage.scene().store.last_boss().await?;
            fates.extend(last.map(|last| (last.boss.id.0, last.boss.fate)));
            (self.tick)();
        }
        Ok(Bosses {
            beaten: fates
                .values()
                .filter(|&&fate| fate == Some(Fate::Beaten))
                .count() as u32,
            met: fates.len() as u32,
        })
    }

    /// The total juice earned by four casual players who keep the same hours.
    pub async fn friends(self, are_together: bool) -> Result<i64> {
        let mut world = World::open(self.stage_setup).await?;
        let interest = if are_together {
            Interest::Together {
                friends: FRIENDS.len() - 1,
            }
        } else {
            Interest::Alone
        };
        for nick in FRIENDS {
            world.add(nick, Habit::Casual, interest, Duration::ZERO);
        }
        for day in 1..=self.days {
            world.play_until(START + DAY * day).await?;
            (self.tick)();
        }
        let mut juice = 0;
        for nick in FRIENDS {
            juice += world.hero(nick).await?.count(Measure::JUICE.name);
        }
        Ok(juice)
    }

    /// Simulates a casual player whom a griefer keeps attacking.
    pub async fn hounded(self) -> Result<GrieferResult> {
        let mut world = World::open(self.stage_setup).await?;
        world.add(PLAYER, Habit::Casual, Interest::Alone, Duration::ZERO);
        let mut griefer = Griefer::arrive(&mut world).await?;
        world.play_until(START + Duration::from_secs(1)).await?;
        for day in 1..=self.days {
            let night = START + DAY * day;
            while world.stage.now < night {
                let next = griefer.prowl(&mut world, PLAYER).await?;
                world.play_until(next.min(night)).await?;
            }
            (self.tick)();
        }
        Ok(GrieferResult {
            level: world.hero(PLAYER).await?.level.get(),
            deaths: griefer.kills,
        })
    }

    /// Passes each day's lines from a channel of five to `read`, until it returns false.
    pub async fn log(self, mut read: impl FnMut(Vec<String>) -> bool) -> Result<()> {
        let mut world = World::open(self.stage_setup).await?;
        let sociable = Interest::Together { friends: 1 };
        world.add("ann", Habit::Casual, sociable, Duration::ZERO);
        world.add("bob", Habit::Casual, sociable, Duration::from_secs(180));
        world.add("cleo", Habit::Daily, Interest::Alone, 11 * HOUR);
        world.add("dev", Habit::Idler, Interest::Alone, 2 * HOUR);
        world.add("eli", Habit::Lurker, Interest::Alone, 5 * HOUR);
        for day in 1..=self.days {
            world.log = Some(Vec::new());
            world.play_until(START + DAY * day).await?;
            if !read(world.log.take().unwrap_or_default()) {
                break;
            }
        }
        Ok(())
    }
}

/// A number that rises whenever the hero meets something new.
pub(super) async fn discoveries(world: &mut World, hero: &Character) -> Result<i64> {
    let scene = world.stage.scene();
    let deeds = scene
        .settings
        .deeds()
        .iter()
        .filter(|deed| deed.is_done_by(hero))
        .count();
    let tales = scene.store.tale_history(hero.id()).await?.seen.len();
    let counts =
        [PLACES, Measure::STRONGEST_MONSTER, KEEPSAKES].map(|measure| hero.count(measure.name));
    Ok((deeds + tales) as i64 + counts.iter().sum::<i64>())
}
