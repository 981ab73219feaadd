//! Model players, who type real commands to the real bot in virtual time. They read their state from the store
//! where a person would read it from `stats`.

use std::time::Duration;

use strum::{EnumIter, IntoStaticStr};

use crate::chat::{Sender, Tone};
use crate::game::quest::Quest;
use crate::game::{Activity, Character, HOUR, RezPrice, Rules, Time, odds};
use crate::stage::Stage;
use crate::store::Result;

const DAY: Duration = Duration::from_secs(86_400);
const VISIT: Duration = Duration::from_secs(300);
const CASUAL_VISITS_MINUTES: [u32; 4] = [0, 270, 540, 810];
const CASUAL_HOURS_PRESENT: u32 = 15;
/// The odds, in percent, at which a monster counts as safe. A whole fight that is lost mostly ends in a withdrawal.
const SAFE: i64 = 80;
const SAFE_BLOW_BY_BLOW: i64 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Habit {
    /// Always present, and never types a thing.
    Lurker,
    /// Always present, and trains once a day.
    Idler,
    /// Present for 15 hours, with four short visits.
    Casual,
    /// Always playing.
    Script,
}

pub struct Player {
    stage: Stage,
    habit: Habit,
    me: Sender,
    rules: Rules,
    morning: Time,
    /// How many commands have been typed.
    pub commands: u32,
}

impl Player {
    pub fn new(stage: Stage, habit: Habit) -> Self {
        let me = stage.newcomer("player");
        let rules = stage.bot.engine.settings.rules.clone();
        Self {
            morning: stage.now,
            commands: 0,
            stage,
            habit,
            me,
            rules,
        }
    }

    /// Returns the level at the end of the day.
    pub async fn live_a_day(&mut self) -> Result<i64> {
        let morning = self.morning;
        let night = self.morning + DAY;
        if self.stage.member(&self.me.nick).is_none() {
            self.stage.join(self.me.clone()).await;
        }
        match self.habit {
            Habit::Lurker => {}
            Habit::Idler => self.visit().await?,
            Habit::Casual => {
                for minutes in CASUAL_VISITS_MINUTES {
                    self.stage
                        .wait_until(morning + Duration::from_secs(60) * minutes)
                        .await;
                    self.visit().await?;
                    self.set_out(Some(&minutes) == CASUAL_VISITS_MINUTES.last())
                        .await?;
                }
                self.stage
                    .wait_until(morning + HOUR * CASUAL_HOURS_PRESENT)
                    .await;
                self.stage.part(self.me.nick.clone()).await;
            }
            Habit::Script => {
                while self.stage.now < night {
                    self.visit().await?;
                    self.set_out(false).await?;
                    let next = self.next_chance().await?;
                    self.stage.wait_until(next.min(night)).await;
                }
            }
        }
        self.stage.wait_until(night).await;
        self.stage.lines.clear();
        self.morning = night;
        Ok(self.hero().await?.level.get())
    }

    async fn hero(&mut self) -> Result<Character> {
        self.stage.character(self.me.nick.as_str()).await
    }

    async fn type_in(&mut self, command: &str) {
        self.commands += 1;
        let text = format!("{}q {command}", self.stage.bot.engine.settings.prefix);
        self.stage.say(self.me.clone(), &text).await;
    }

    /// Takes the daily rez, trains the lowest stat whenever possible, and kills what is safe and pays.
    async fn visit(&mut self) -> Result<()> {
        let end = self.stage.now + VISIT;
        // Rules with no waits in them would otherwise allow endless play in no time at all.
        for _ in 0..200 {
            let hero = self.hero().await?;
            let now = self.stage.now;
            let offer = hero.offer(hero.stats.lowest(), &self.rules);
            if now > end || (hero.is_dead() && !self.can_rez(&hero)) {
                break;
            } else if hero.is_dead() {
                self.type_in("rez").await;
            } else if self.habit == Habit::Casual
                && self.rules.auto_training
                && !hero.trains_automatically(&self.rules)
            {
                self.type_in("train auto").await;
            } else if hero.training.is_none() && offer.cost <= hero.juice {
                self.type_in(&format!("train {}", offer.stat)).await;
            } else if let Some(prey) = self.prey(&hero).await? {
                self.slay(&prey).await;
            } else if let Some(due) = next_due(&hero).filter(|&due| due <= end) {
                self.stage.wait_until(due).await;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn can_rez(&self, hero: &Character) -> bool {
        !matches!(
            hero.rez_price(&self.rules, self.stage.now),
            RezPrice::Full { .. }
        )
    }

    /// The strongest monster that is safe and pays. A casual player takes the advice to leave those that pay 1.
    async fn prey(&mut self, hero: &Character) -> Result<Option<Character>> {
        let mut scene = self.stage.scene();
        let mut prey = None;
        let safe = if self.rules.whole_fights {
            SAFE
        } else {
            SAFE_BLOW_BY_BLOW
        };
        if self.habit == Habit::Idler || hero.quest.is_some() {
            return Ok(None);
        }
        for id in scene.store.monsters_present().await? {
            if hero.bounty_wait(id, &self.rules, scene.now).is_none()
                && let Some(monster) = scene
                    .character(id)
                    .await?
                    .filter(|monster| !monster.is_dead())
            {
                if odds::of_winning(hero, &monster, &self.rules) < safe {
                    break;
                }
                let is_petty = self.rules.kill_juice(hero.level, monster.level).get() < 2;
                if !(is_petty && self.habit == Habit::Casual && self.rules.whole_fights) {
                    prey = Some(monster);
                }
            }
        }
        Ok(prey)
    }

    /// Fights it out, which without whole fights takes many attacks.
    async fn slay(&mut self, prey: &Character) {
        let give_up = self.stage.now + VISIT;
        loop {
            self.stage.lines.clear();
            self.type_in(&format!("attack {}", prey.person.nick)).await;
            let fell = self
                .stage
                .lines
                .iter()
                .any(|line| line.reply.tone == Tone::Bad);
            self.stage
                .wait_until(self.stage.now + self.rules.attack_cooldown.max(Duration::from_secs(1)))
                .await;
            if fell || self.rules.whole_fights || self.stage.now > give_up {
                return;
            }
        }
    }

    /// The usual quest, or overnight the longest, if the daily rez is in hand.
    async fn set_out(&mut self, overnight: bool) -> Result<()> {
        let hero = self.hero().await?;
        if hero.activity() == Activity::Free {
            self.stage.wait_until(hero.fightlag_until).await;
            let is_bold = overnight && hero.free_rez_at <= self.stage.now;
            let hours = if is_bold {
                self.rules.quest_max_hours
            } else {
                self.rules.usual_quest_hours()
            };
            self.type_in(&format!("quest {hours}")).await;
        }
        Ok(())
    }

    /// When there may next be something to do.
    async fn next_chance(&mut self) -> Result<Time> {
        let hero = self.hero().await?;
        let now = self.stage.now;
        let saving_up = hero.training.is_none().then_some(now + HOUR);
        let next = if hero.is_dead() {
            Some(hero.free_rez_at)
        } else {
            next_due(&hero).into_iter().chain(saving_up).min()
        };
        Ok(next.unwrap_or(now + HOUR).max(now + Duration::from_secs(1)))
    }
}

/// When the hero's training or quest next ends.
fn next_due(hero: &Character) -> Option<Time> {
    hero.training_due()
        .into_iter()
        .chain(hero.quest.as_ref().map(Quest::end))
        .min()
}
