//! The end of a boss fight, and paying the players who struck it.

use std::time::Duration;

use super::rules::{Boss, BossId, Fate};
use super::settings::{BOSSES, TROPHIES};
use super::store::BossTimer;
use super::text::Happening;
use crate::chat::Tone;
use crate::engine::{Handled, Scene};
use crate::features::{chronicle, collection};
use crate::game::{Event, Telling};
use crate::store::skip_damaged;
use crate::text::{Arg, msg};

/// Limits the strikers paid in one batch, so that commands can run in between.
const PAID_AT_ONCE: i64 = 32;
const BETWEEN_PAYS: Duration = Duration::from_millis(1);

pub async fn time_is_up(scene: &mut Scene<'_>) -> Handled {
    match scene.store.current_boss().await? {
        Some(boss) => end(scene, boss, Fate::Escaped).await,
        None => Ok(()),
    }
}

/// Ends the fight, and announces the result. `otherwise` is the boss's fate if it has health left.
pub async fn end(scene: &mut Scene<'_>, mut boss: Boss, otherwise: Fate) -> Handled {
    let is_beaten = boss.end(otherwise) == Fate::Beaten;
    let best = scene
        .store
        .best_striker(boss.id)
        .await?
        .filter(|_| is_beaten);
    boss.has_no_trophy = !scene.settings.keepsakes().enabled;
    let champion = best.map(|best| best.person);
    let strikers = match scene.store.end_boss(&boss, champion, scene.now).await? {
        0 => None,
        1 => Some(msg!(boss.one_striker)),
        2 => Some(msg!(boss.two_strikers)),
        count => Some(msg!(boss.strikers, count)),
    };
    let legend = &boss.legend;
    let mut told = vec![match strikers {
        Some(strikers) if is_beaten => msg!(boss.falls, text = &legend.falls, strikers),
        Some(strikers) => msg!(
            boss.escapes,
            text = &legend.escapes,
            health = boss.health(),
            strikers
        ),
        None => msg!(boss.ignored, text = &legend.escapes),
    }];
    if let Some(best) = best.filter(|_| scene.settings.keepsakes().enabled) {
        let nick = scene.nick_of(best.person).await?;
        let trophy = legend.trophy.clone();
        told.push(msg!(
            boss.trophy,
            nick,
            amount = best.damage,
            name = &trophy.name,
            text = &trophy.text
        ));
        collection::keep(scene, best.person, &trophy, scene.now).await?;
        scene.report(Event::once(best.person, TROPHIES, Telling::Aside));
    }
    scene.tell_every_room(
        Arg::sentences(told),
        if is_beaten { Tone::Good } else { Tone::Plain },
    );
    Ok(())
}

pub async fn pay(scene: &mut Scene<'_>, id: BossId) -> Handled {
    let boss = scene.store.boss(id).await?;
    let Some(fate) = boss.fate else { return Ok(()) };
    let strikers = scene.store.unpaid_strikers(id, PAID_AT_ONCE).await?;
    if strikers.len() as i64 == PAID_AT_ONCE {
        scene
            .store
            .set_timer(&BossTimer::Pay(id), Some(scene.now + BETWEEN_PAYS))
            .await?;
    }
    let bans = &scene.admin_settings.bans;
    let is_banned = |id| bans.iter().any(|ban| ban.people.contains(&id));
    for striker in strikers {
        scene.store.drop_striker(id, striker.person).await?;
        let hero = skip_damaged(scene.character(striker.person).await)?.flatten();
        let Some(mut hero) = hero.filter(|hero| hero.person.kind.earns() && !is_banned(hero.id()))
        else {
            continue;
        };
        let pay = hero.with_star_bonus(striker.pay(fate), scene.rules);
        hero.earn(pay);
        scene.save(&hero).await?;
        let paid = Happening::Boss {
            name: boss.legend.name.clone(),
            fate,
            juice: pay,
        };
        chronicle::record_untold(scene, hero.id(), scene.now, &paid).await?;
        if fate == Fate::Beaten {
            scene.report(Event::once(hero.id(), BOSSES, Telling::Later));
        }
    }
    Ok(())
}
