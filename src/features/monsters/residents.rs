//! Residents: the monsters that the game plays itself. They are set up from the monster file, respawn, heal and attack.

use std::mem::take;

use async_trait::async_trait;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::chat::{Chatter, Origin, Room, Tone};
use crate::engine::{Handled, News, Scene, Timer};
use crate::features::combat::report_exchange;
use crate::game::combat::Relation;
use crate::game::{Character, Event, HOUR, PersonId, Venue};
use crate::identity::Lifecycle;
use crate::settings::monsters::Spec;
use crate::store::skip_damaged;
use crate::text::{fight, msg};

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MonsterTimer {
    /// An aggressive resident looks for someone to attack.
    Prowl(PersonId),
    /// A wounded resident heals fully.
    Mend(PersonId),
}

#[async_trait(?Send)]
impl Timer for MonsterTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        match *self {
            Self::Prowl(id) => prowl(scene, id).await,
            Self::Mend(id) => mend(scene, id).await,
        }
    }
}

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    match *change {
        Lifecycle::Disconnected(_) | Lifecycle::Reloaded { .. } => sync_residents(scene).await,
        Lifecycle::Deleted(id) if scene.roster.is_resident(id) => sync_residents(scene).await,
        // If a monster bot was playing a resident, the game takes it back.
        Lifecycle::Left { person, .. } => apply_spec(scene, person).await,
        Lifecycle::Altered(id)
            if scene.roster.is_resident(id) && !scene.store.person(id).await?.is_monster() =>
        {
            Err(msg!(monsters.resident, nick = scene.nick_of(id).await?).into())
        }
        // An admin may have made a monster of someone with a resident's name.
        Lifecycle::Altered(id) if scene.store.person(id).await?.is_monster() => {
            sync_residents(scene).await
        }
        _ => Ok(()),
    }
}

pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    match *event {
        Event::Slew { victim, .. } | Event::Smote { victim, .. } => mend(scene, victim).await,
        Event::Wounded { victim } => {
            if let Some(spec) = spec_of(scene, victim) {
                scene
                    .store
                    .set_timer(&MonsterTimer::Mend(victim), Some(scene.now + spec.respawn))
                    .await?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Adds the residents listed in the monster file, and removes any others.
async fn sync_residents(scene: &mut Scene<'_>) -> Handled {
    let specs = &scene.settings.residents;
    let wanted: Vec<_> = specs
        .iter()
        .map(|spec| scene.roster.handle(&Origin::Game, spec.name()))
        .collect();
    for handle in scene
        .roster
        .handles(|member| member.actor.origin == Origin::Game)
    {
        if !wanted.contains(&handle) {
            scene.registry().remove_resident(&handle).await?;
        }
    }
    for spec in specs {
        if let Some(id) = skip_damaged(scene.registry().add_resident(spec.name()).await)? {
            apply_spec(scene, id).await?;
        }
    }
    Ok(())
}

/// A resident's entry in the monster file. `None` while a monster bot is playing it.
fn spec_of<'a>(scene: &Scene<'a>, id: PersonId) -> Option<&'a Spec> {
    let [handle] = scene.roster.handles_of(id) else {
        return None;
    };
    let specs = &scene.settings.residents;
    specs
        .iter()
        .find(|spec| scene.roster.handle(&Origin::Game, spec.name()) == *handle)
}

async fn resident<'a>(
    scene: &mut Scene<'a>,
    id: PersonId,
) -> Handled<Option<(Character, &'a Spec)>> {
    let Some(spec) = spec_of(scene, id) else {
        return Ok(None);
    };
    Ok(scene.character(id).await?.map(|monster| (monster, spec)))
}

async fn apply_spec(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some((mut monster, spec)) = resident(scene, id).await? else {
        return Ok(());
    };
    monster.set_monster_stats(spec.stats(), scene.rules, scene.now);
    monster.respawn(scene.rules, scene.now);
    // A resident that a monster bot also plays keeps the phrases that the bot has set.
    if monster
        .person
        .identities
        .iter()
        .all(|identity| identity.origin == Origin::Game)
    {
        let mut phrases = take(&mut monster.profile).phrases;
        // Keep the phrases that are still in the file, so that each list carries on from where it was.
        phrases.retain(|&phrase, text| spec.text_after(phrase, text).is_some());
        monster.profile.phrases = phrases;
    }
    for (phrase, text) in spec.texts().filter(|(_, text)| !text.is_empty()) {
        monster.profile.phrases.entry(phrase).or_insert(text.into());
    }
    scene.save(&monster).await?;
    let prowl = spec.aggressive.then(|| scene.now + spec.attack_every);
    scene
        .store
        .set_timer(&MonsterTimer::Prowl(id), prowl)
        .await?;
    Ok(())
}

/// Restores a dead or wounded resident to full health, and moves each of its phrases to the next in its list.
pub async fn mend(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    if let Some((mut monster, spec)) = resident(scene, id).await? {
        monster.restore(scene.rules, scene.now);
        scene.store.set_timer(&MonsterTimer::Mend(id), None).await?;
        for (&phrase, text) in &mut monster.profile.phrases {
            if let Some(next) = spec.text_after(phrase, text) {
                *text = next.into();
            }
        }
        scene.save(&monster).await?;
    }
    Ok(())
}

/// An aggressive resident strikes one blow at someone who has played within the hour, and is no newcomer.
pub async fn prowl(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some((mut monster, spec)) = resident(scene, id)
        .await?
        .filter(|(_, spec)| spec.aggressive)
    else {
        return Ok(());
    };
    scene
        .store
        .set_timer(
            &MonsterTimer::Prowl(id),
            Some(scene.now + spec.attack_every),
        )
        .await?;
    let Some((prey, room)) = recent_players(scene).choose(scene.dice).cloned() else {
        return Ok(());
    };
    let Some(mut hero) = scene.character(prey).await? else {
        return Ok(());
    };
    if hero.is_newcomer(scene.rules) || hero.person.is_monster() {
        return Ok(());
    }
    let Ok(exchange) = monster.attack(
        &mut hero,
        Relation::DifferentAddresses,
        scene.rules,
        scene.now,
        scene.dice,
    ) else {
        return Ok(());
    };
    scene.save(&monster).await?;
    scene.save(&hero).await?;
    let told = fight::exchange(&monster, &hero, exchange, scene.rules);
    let venue = Venue(Some(room.name()));
    if hero.is_dead() {
        scene.announce(&hero, &venue, told, Tone::Bad, News::Notable);
    } else {
        scene.announce(&hero, &venue, told, Tone::Plain, News::Routine);
    }
    report_exchange(scene, &monster, &hero, exchange).await
}

fn recent_players(scene: &Scene<'_>) -> Vec<(PersonId, Room)> {
    let roster = &scene.roster;
    let open: Vec<_> = roster
        .rooms()
        .iter()
        .filter(|room| scene.channel_options(room).chatter != Chatter::Quiet)
        .collect();
    let recent =
        roster.handles(|member| member.last_command.is_some_and(|at| scene.now < at + HOUR));
    let in_a_room = |id| {
        open.iter()
            .find(|room| roster.is_in(id, room))
            .map(|&room| (id, room.clone()))
    };
    recent
        .iter()
        .filter_map(|handle| roster.plays(handle))
        .filter_map(in_a_room)
        .collect()
}
