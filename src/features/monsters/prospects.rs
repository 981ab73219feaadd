//! The monsters near a hero, and the odds and the pay of a fight with each.

use std::cmp::Reverse;
use std::time::Duration;

use crate::engine::{Context, Handled};
use crate::game::{Character, Juice, Rules, Time, odds};
use crate::store::{Reads, skip_damaged};

/// The odds, in percent, from which a win is very likely.
const LIKELY: i64 = 80;
const MOST_WEIGHED: usize = 12;

#[derive(Clone)]
pub struct Prospect {
    pub monster: Character,
    /// The chance of winning, in percent. Zero against a dead monster.
    pub odds: i64,
    pub pay: Juice,
    /// How long until killing this monster pays again.
    pub wait: Option<Duration>,
}

impl Prospect {
    pub fn is_likely(&self) -> bool {
        self.odds >= LIKELY
    }

    pub fn is_open(&self) -> bool {
        self.wait.is_none() && !self.monster.is_dead()
    }
}

/// The prospects against the nearby monsters, weakest first.
pub struct Prospects(pub Vec<Prospect>);

impl Prospects {
    pub async fn of(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Self> {
        let monsters = nearby(cx, hero).await?;
        Ok(Self::against(monsters, hero, cx.rules, cx.now))
    }

    pub fn against(
        mut monsters: Vec<Character>,
        hero: &Character,
        rules: &Rules,
        now: Time,
    ) -> Self {
        let mut hero = hero.clone();
        // For a dead or questing hero, the odds assume the full health that they will have later.
        if hero.is_dead() || hero.is_away() {
            hero.health = hero.max_health(rules);
        }
        monsters.truncate(MOST_WEIGHED);
        let weigh = |monster: Character| Prospect {
            odds: if monster.is_dead() {
                0
            } else {
                odds::of_winning(&hero, &monster, rules)
            },
            pay: hero.bounty_for(&monster, rules),
            wait: hero.bounty_wait(monster.id(), rules, now),
            monster,
        };
        Self(monsters.into_iter().map(weigh).collect())
    }

    /// The best-paying monster that the hero will very likely beat now.
    pub fn best(&self) -> Option<&Prospect> {
        let likely = self
            .0
            .iter()
            .filter(|prospect| prospect.is_open() && prospect.is_likely());
        likely.min_by_key(|prospect| Reverse((prospect.pay, prospect.odds)))
    }

    /// Of the monsters that the hero will very likely beat, the one that pays again soonest.
    pub fn soonest(&self) -> Option<(&Prospect, Duration)> {
        let likely = self.0.iter().filter(|prospect| prospect.is_likely());
        likely
            .filter_map(|prospect| Some((prospect, prospect.wait?)))
            .min_by_key(|(_, wait)| *wait)
    }

    /// The weakest available monster that the hero cannot yet reliably beat.
    pub fn goal(&self) -> Option<&Prospect> {
        self.0
            .iter()
            .find(|prospect| prospect.is_open() && !prospect.is_likely())
    }
}

/// The monsters in the command's room, weakest first. In private, those that share any room with the hero.
/// From the site, all of them.
pub async fn nearby(cx: &mut Context<'_, impl Reads>, hero: &Character) -> Handled<Vec<Character>> {
    let mut nearby = Vec::new();
    for id in cx.store.reader().monsters_present().await? {
        let is_near = match &cx.request().room {
            Some(room) => cx.roster.is_in(id, room),
            None => cx.request().browser.is_some() || cx.roster.share_a_room(hero.id(), id),
        };
        if is_near && id != hero.id() {
            nearby.extend(skip_damaged(cx.character(id).await)?.flatten());
        }
    }
    Ok(nearby)
}
