//! A channel of model players, who take turns in the order of the clock.

use std::time::Duration;

use super::habit::Habit;
use super::player::{Interest, Player};
use crate::chat::{Sender, Target};
use crate::game::{Character, Time};
use crate::stage::{Stage, StageSetup};
use crate::store::{Result, Store};

/// 2026-01-01 08:00, a Thursday.
pub const START: Time = Time(1_767_254_400_000);

pub struct World {
    pub stage: Stage,
    pub players: Vec<Player>,
    /// The lines said since the caller last took them. `None` if no log is wanted.
    pub log: Option<Vec<String>>,
    /// How many lines the bot has said in the channel.
    pub channel_lines: u32,
}

impl World {
    pub async fn open(stage_setup: StageSetup) -> anyhow::Result<Self> {
        Ok(Self {
            stage: Stage::open(Store::in_memory().await?, stage_setup, START).await?,
            players: Vec::new(),
            log: None,
            channel_lines: 0,
        })
    }

    /// Adds a player. `rises` is how long after [`START`] their day begins.
    pub fn add(
        &mut self,
        nick: &str,
        habit: Habit,
        interest: Interest,
        rises: Duration,
    ) -> &mut Player {
        let me = self.stage.newcomer(nick);
        self.players
            .push_mut(Player::new(me, habit, interest, START + rises))
    }

    pub async fn play_until(&mut self, end: Time) -> Result<()> {
        while let Some(time) = self
            .players
            .iter()
            .map(|player| player.wakes)
            .min()
            .filter(|&time| time < end)
        {
            self.wait_until(time).await;
            let Some(player) = self.players.iter_mut().find(|player| player.wakes == time) else {
                break;
            };
            if let Some(text) = player.wake(&mut self.stage).await? {
                let who = player.me.clone();
                self.say(who, &text).await;
            }
            self.take_lines();
        }
        self.wait_until(end).await;
        Ok(())
    }

    pub async fn say(&mut self, who: Sender, text: &str) {
        self.take_lines();
        self.note(format!("<{}> {text}", who.nick));
        self.stage.say(who, text).await;
        self.take_lines();
    }

    pub async fn hero(&mut self, nick: &str) -> Result<Character> {
        self.stage.character(nick).await
    }

    /// Stops at each deadline, so that a line is logged at its own time.
    async fn wait_until(&mut self, end: Time) {
        while self.stage.now < end {
            let next = self.stage.wake_at().filter(|&next| next > self.stage.now);
            self.stage.wait_until(next.unwrap_or(end).min(end)).await;
            self.take_lines();
        }
    }

    fn take_lines(&mut self) {
        for line in std::mem::take(&mut self.stage.lines) {
            self.channel_lines += u32::from(matches!(line.reply.to, Target::Channel(_)));
            self.note(format!(
                "{} {}",
                line.label(&self.stage.bot.engine.settings.theme),
                line.reply.text
            ));
        }
    }

    fn note(&mut self, line: String) {
        if let Some(log) = &mut self.log {
            log.push(format!(
                "{} {line}",
                self.stage
                    .now
                    .in_zone(self.stage.bot.engine.settings.rules.timezone)
                    .format("%a %e %b %H:%M")
            ));
        }
    }
}
