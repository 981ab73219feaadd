//! A far stronger player, who never sleeps, and kills one victim whenever the rules allow it.

use std::time::Duration;

use super::world::World;
use crate::bot::Input;
use crate::chat::Sender;
use crate::features::quests::Quest;
use crate::game::{Stats, Time};
use crate::store::Result;

const NICK: &str = "griefer";
const MIGHT: i64 = 500;
const REACTION: Duration = Duration::from_secs(1);

pub struct Griefer {
    me: Sender,
    pub kills: u32,
}

impl Griefer {
    pub async fn arrive(world: &mut World) -> Result<Self> {
        let me = world.stage.newcomer(NICK);
        world.stage.join(me.clone()).await;
        let mut hero = world.hero(NICK).await?;
        let mut scene = world.stage.scene();
        hero.stats = Stats::even(MIGHT);
        hero.level = hero.stats.level();
        hero.restore(scene.rules, scene.now);
        scene.save(&hero).await?;
        world.stage.run([Input::Heartbeat].into()).await;
        Ok(Self { me, kills: 0 })
    }

    /// Attacks the victim if the rules allow it, and returns when to try again.
    pub async fn prowl(&mut self, world: &mut World, nick: &str) -> Result<Time> {
        let victim = world.hero(nick).await?;
        let hero = world.hero(NICK).await?;
        let scene = world.stage.scene();
        let now = scene.now;
        if scene.roster.is_present(victim.id())
            && hero.ensure_may_attack(&victim, scene.rules, now).is_ok()
        {
            let command = format!("{}q attack {nick}", scene.settings.first().prefix);
            world.say(self.me.clone(), &command).await;
            self.kills += u32::from(world.hero(nick).await?.is_dead());
            return Ok(now + REACTION);
        }
        let moves = world.players.iter().map(|player| player.wakes + REACTION);
        let home = world
            .stage
            .scene()
            .store
            .quest(victim.id())
            .await?
            .as_ref()
            .map(Quest::end);
        let exposed = victim.shield_left(now).map(|left| now + left);
        let next = moves.chain(home).chain(exposed).min().unwrap_or(now);
        Ok(next.max(now + REACTION))
    }
}
