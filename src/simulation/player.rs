//! One model player, who does one thing at a time and says when they will next look.

use std::time::Duration;

use super::habit::{Habit, Visit};
use super::judgement::{Outlook, Tactics};
use crate::chat::Sender;
use crate::engine::Scene;
use crate::features::quests::open_parties;
use crate::features::quests::{Quest, keyword};
use crate::features::retirement;
use crate::game::{Action, Character, DAY, HOUR, RezPrice, Time};
use crate::stage::Stage;
use crate::store::Result;

const TYPING: Duration = Duration::from_secs(1);
/// The time at the end of a visit that is reserved for starting a quest.
const QUEST_START_TIME: Duration = Duration::from_secs(90);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    /// Plays everything, and quests alone.
    Alone,
    /// Plays everything, and joins other players' quests. Expects `friends` others to join their own.
    Together { friends: usize },
    /// Only training and the boss.
    Boss,
}

/// How a player answers tales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// Takes each position in the list in turn.
    Varied,
    /// Takes the option that pays most on average.
    Greedy,
    /// Never answers.
    Indifferent,
}

enum Choice {
    Type(String),
    /// A command that starts a quest, and so ends a short visit.
    SetOut(String),
    WaitUntil(Time),
}

pub struct Player {
    pub me: Sender,
    habit: Habit,
    interest: Interest,
    morning: Time,
    pub wakes: Time,
    judgement: Tactics,
    /// How many commands have been typed.
    pub commands: u32,
    pub temper: Temper,
    /// The player retires once, as soon as that would bring this many stars.
    pub retires_for: Option<i64>,
}

impl Player {
    pub fn new(me: Sender, habit: Habit, interest: Interest, morning: Time) -> Self {
        Self {
            me,
            habit,
            interest,
            morning,
            wakes: morning,
            judgement: Tactics::default(),
            commands: 0,
            temper: Temper::Varied,
            retires_for: None,
        }
    }

    /// Joins, leaves or looks at the game, and returns the command that the player types, if any.
    pub async fn wake(&mut self, stage: &mut Stage) -> Result<Option<String>> {
        let now = stage.now;
        if now >= self.morning + DAY {
            self.morning = self.morning + DAY;
        }
        let bedtime = self.morning + self.habit.presence();
        if now >= bedtime {
            stage.part(self.me.nick.clone()).await;
            self.wakes = self.morning + DAY;
            return Ok(None);
        }
        if stage.member(&self.me.nick).is_none() {
            stage.join(self.me.clone()).await;
        }
        let visits = self.habit.visits();
        let hour = now.since(self.morning);
        let next_visit = visits.iter().find(|visit| visit.starts > hour);
        self.wakes = next_visit.map_or(bedtime, |visit| self.morning + visit.starts);
        let Some(&visit) = visits
            .iter()
            .find(|visit| (visit.starts..visit.ends).contains(&hour))
        else {
            return Ok(None);
        };
        let away = next_visit.map_or(DAY, |next| next.starts) - visit.ends;
        let hero = stage.character(self.me.nick.as_str()).await?;
        let scene = &mut stage.scene();
        let choice = self.choose(scene, &hero, visit, away).await?;
        let next_look = match choice {
            Choice::SetOut(_) if !away.is_zero() => self.wakes,
            Choice::Type(_) | Choice::SetOut(_) => now + scene.rules.attack_cooldown,
            Choice::WaitUntil(time) => time,
        };
        if next_look < self.morning + visit.ends {
            self.wakes = next_look.max(now + TYPING);
        }
        let (Choice::Type(command) | Choice::SetOut(command)) = choice else {
            return Ok(None);
        };
        self.commands += 1;
        Ok(Some(format!(
            "{}q {command}",
            scene.settings.first().prefix
        )))
    }

    /// Picks the first that applies: answer a tale, take the daily rez, retire, train, strike the boss, kill a safe monster, start a quest.
    async fn choose(
        &mut self,
        scene: &mut Scene<'_>,
        hero: &Character,
        visit: Visit,
        away: Duration,
    ) -> Result<Choice> {
        let rules = scene.rules;
        let now = scene.now;
        if let Some(number) = self.answer(scene, hero).await? {
            return Ok(Choice::Type(number.to_string()));
        }
        if hero.is_dead() {
            return Ok(match hero.rez_price(rules, now) {
                RezPrice::Full { .. } => Choice::WaitUntil(hero.free_rez_at),
                RezPrice::Waived | RezPrice::Daily(_) => Choice::Type("rez".into()),
            });
        }
        let may_leave =
            hero.ensure_may(Action::LEAVE, now).is_ok() && hero.ensure_calm(rules, now).is_ok();
        if self
            .retires_for
            .take_if(|stars| may_leave && retirement::stars_due(hero, rules) >= *stars)
            .is_some()
        {
            return Ok(Choice::Type("retire yes".into()));
        }
        if let Some(command) = self.training(scene, hero) {
            return Ok(Choice::Type(command));
        }
        let strike_at = self.next_strike(scene, hero).await?;
        if strike_at == Some(now) {
            return Ok(Choice::Type("attack boss".into()));
        }
        let is_free = hero.ensure_may(Action::WHEN_FREE, now).is_ok();
        if is_free && self.habit.is_adventurous() && self.interest != Interest::Boss {
            return self
                .adventure(
                    scene,
                    hero,
                    self.morning + visit.ends - QUEST_START_TIME,
                    away,
                )
                .await;
        }
        let quest_end = scene.store.quest(hero.id()).await?.as_ref().map(Quest::end);
        let due = [
            hero.training_due(),
            quest_end,
            strike_at,
            Some(now + 4 * HOUR),
        ];
        let saving_up =
            (hero.training.is_none() && !hero.trains_automatically(rules)).then_some(now + HOUR);
        Ok(Choice::WaitUntil(
            due.into_iter()
                .flatten()
                .chain(saving_up)
                .min()
                .unwrap_or(now),
        ))
    }

    /// The number of the option to take, if a tale is waiting.
    async fn answer(&self, scene: &mut Scene<'_>, hero: &Character) -> Result<Option<usize>> {
        if self.temper == Temper::Indifferent
            || !self.habit.is_adventurous()
            || !scene.settings.tales().enabled
        {
            return Ok(None);
        }
        let Some(waiting) = scene.store.waiting_tale(hero.id()).await? else {
            return Ok(None);
        };
        let options = &waiting.question.options;
        let mut numbered = options.iter().zip(1..);
        let picked = match self.temper {
            Temper::Greedy => {
                numbered.max_by_key(|(choice, _)| (choice.then.training, choice.expected_shares()))
            }
            _ => numbered.nth(self.commands as usize % options.len()),
        };
        Ok(picked.map(|(_, number)| number))
    }

    fn training(&self, scene: &Scene<'_>, hero: &Character) -> Option<String> {
        let rules = scene.rules;
        if rules.auto_training && (self.interest == Interest::Boss || !self.habit.trains_by_hand())
        {
            return (!hero.trains_automatically(rules)).then(|| "train auto".into());
        }
        let offer = hero.offer(hero.stats.lowest(), rules);
        (hero.training.is_none() && offer.cost <= hero.juice)
            .then(|| format!("train {}", offer.stat))
    }

    async fn next_strike(&self, scene: &mut Scene<'_>, hero: &Character) -> Result<Option<Time>> {
        if !self.habit.is_adventurous() || !scene.settings.boss().enabled {
            return Ok(None);
        }
        let Some(boss) = scene.store.current_boss().await? else {
            return Ok(None);
        };
        let striker = scene.store.striker(boss.id, hero.id()).await?;
        Ok(Some(
            scene.now
                + striker
                    .wait(scene.settings.boss(), scene.now)
                    .unwrap_or_default(),
        ))
    }

    async fn adventure(
        &mut self,
        scene: &mut Scene<'_>,
        hero: &Character,
        leave_by: Time,
        away: Duration,
    ) -> Result<Choice> {
        let now = scene.now;
        if now < leave_by {
            if let Some(prey) = self.judgement.prey(scene, hero).await? {
                return Ok(Choice::Type(format!("attack {}", prey.person.nick)));
            }
            // The first trainings take seconds, and each may bring another monster within reach.
            if let Some(due) = hero
                .training_due()
                .filter(|&due| due < leave_by.min(now + QUEST_START_TIME))
            {
                return Ok(Choice::WaitUntil(due));
            }
        }
        if let Some(left) = hero.fightlag_left(scene.rules, now) {
            return Ok(Choice::WaitUntil(now + left));
        }
        let mut friends = 0;
        if let Interest::Together { friends: expected } = self.interest {
            if let Some(leader) = leader(scene, hero).await? {
                return Ok(Choice::SetOut(format!("quest with {}", leader.person.nick)));
            }
            friends = expected.min(scene.rules.party_size as usize - 1);
        }
        Ok(Choice::SetOut(
            match self
                .judgement
                .quest(scene, hero, Outlook { away, friends })
                .await?
            {
                (hours, Some(place)) => {
                    format!("quest {hours} {}", keyword(scene.settings, place))
                }
                (hours, None) => format!("quest {hours}"),
            },
        ))
    }
}

/// The leader of a quest that the hero can still join for all of its hours.
async fn leader(scene: &mut Scene<'_>, hero: &Character) -> Result<Option<Character>> {
    let mut parties = open_parties(scene, hero).await?.into_iter();
    Ok(parties
        .find(|(_, part)| part.own.missed_hours == 0)
        .map(|(leader, _)| leader))
}
