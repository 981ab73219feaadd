//! What the simulator measures of tales and of retiring, with players who come once a day.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::habit::Habit;
use super::player::{Interest, Temper};
use super::trials::{Trial, discoveries};
use super::world::{START, World};
use crate::features::tales::{CHOICES, PASSED_CHOICES};
use crate::game::{DAY, HOUR};

/// The field names are JSON keys.
#[derive(Clone, Copy, Serialize)]
pub struct TaleFigures {
    /// Tales answered in a week, by the player who answered fewest and by the one who answered most.
    pub choices_a_week: [f64; 2],
    /// The share of all choices that another player had left.
    pub from_others_percent: i64,
    /// The longest that any player went without a new place, monster, keepsake, deed or tale.
    pub longest_wait_days: u32,
    pub landmarks: usize,
    /// What the bot said in the channel, for each player.
    pub lines_a_day: f64,
}

impl Trial {
    /// Simulates players who are spread around the clock.
    pub async fn company(self, players: u32) -> Result<TaleFigures> {
        let mut world = World::open(self.stage_setup).await?;
        let nicks: Vec<_> = (0..players).map(|index| format!("player{index}")).collect();
        for (nick, index) in nicks.iter().zip(0..) {
            world.add(
                nick,
                Habit::Daily,
                Interest::Alone,
                23 * HOUR * index / players,
            );
        }
        // For each player, how much they have seen and the day on which that last rose.
        let mut news = vec![(0, 0); nicks.len()];
        let mut longest_wait_days = 0;
        for day in 1..=self.days {
            world.play_until(START + DAY * day).await?;
            for (nick, (seen, since)) in nicks.iter().zip(&mut news) {
                let hero = world.hero(nick).await?;
                longest_wait_days = longest_wait_days.max(day - *since);
                let now_seen = discoveries(&mut world, &hero).await?;
                if now_seen > *seen {
                    (*seen, *since) = (now_seen, day);
                }
            }
            (self.tick)();
        }
        let mut choices = Vec::new();
        let mut from_others = 0;
        for nick in &nicks {
            let hero = world.hero(nick).await?;
            choices.push(hero.count(CHOICES.name));
            from_others += hero.count(PASSED_CHOICES.name);
        }
        let a_day = |count: f64| (10.0 * count / f64::from(self.days)).round() / 10.0;
        Ok(TaleFigures {
            choices_a_week: [choices.iter().min(), choices.iter().max()]
                .map(|count| a_day(7.0 * *count.unwrap_or(&0) as f64)),
            from_others_percent: 100 * from_others / choices.iter().sum::<i64>().max(1),
            longest_wait_days,
            landmarks: world.stage.scene().store.landmarks(None).await?.len(),
            lines_a_day: a_day(f64::from(world.channel_lines) / f64::from(players)),
        })
    }

    /// Each day's level of one player, who answers tales in this way and may retire once.
    pub async fn climb(self, temper: Temper, retires_for: Option<i64>) -> Result<Vec<i64>> {
        let mut world = World::open(self.stage_setup).await?;
        let player = world.add("player", Habit::Daily, Interest::Alone, Duration::ZERO);
        player.temper = temper;
        player.retires_for = retires_for;
        let mut levels = Vec::new();
        for day in 1..=self.days {
            world.play_until(START + DAY * day).await?;
            levels.push(world.hero("player").await?.level.get());
            (self.tick)();
        }
        Ok(levels)
    }
}
