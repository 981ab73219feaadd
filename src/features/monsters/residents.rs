//! The monsters that the game plays itself: they follow the monster file, come back, mend and prowl.

use std::mem::take;

use rand::seq::IndexedRandom;

use crate::chat::{Chatter, Origin, Room, Tone};
use crate::engine::{Handled, News, Scene};
use crate::features::combat::report_exchange;
use crate::game::combat::Relation;
use crate::game::{Character, Event, HOUR, PersonId, Timer, Venue};
use crate::identity::Lifecycle;
use crate::settings::monsters::Spec;
use crate::store::skip_damaged;
use crate::text::{fight, msg};

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    match *change {
        Lifecycle::Deafened(_) | Lifecycle::Reloaded { .. } => muster(scene).await,
        Lifecycle::Deleted(id) if scene.roster.is_resident(id) => muster(scene).await,
        // An outside monster has stopped standing in for it.
        Lifecycle::Left { person, .. } => conform(scene, person).await,
        Lifecycle::Altered(id)
            if scene.roster.is_resident(id) && !scene.store.person(id).await?.is_monster() =>
        {
            Err(msg!(monsters.resident, nick = scene.nick_of(id).await?).into())
        }
        // An admin may have made a monster of someone with a resident's name.
        Lifecycle::Altered(id) if scene.store.person(id).await?.is_monster() => muster(scene).await,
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
                    .set_timer(&Timer::Mend(victim), Some(scene.now + spec.respawn))
                    .await?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Houses the monsters of the file, and evicts any others.
async fn muster(scene: &mut Scene<'_>) -> Handled {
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
            scene.registry().evict(&handle).await?;
        }
    }
    for spec in specs {
        if let Some(id) = skip_damaged(scene.registry().house(spec.name()).await)? {
            conform(scene, id).await?;
        }
    }
    Ok(())
}

/// What the file says of a monster, while no outside one stands in for it.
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

async fn conform(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some((mut monster, spec)) = resident(scene, id).await? else {
        return Ok(());
    };
    monster.set_monster_stats(spec.stats(), scene.rules, scene.now);
    monster.respawn(scene.rules, scene.now);
    // A monster that is also played from outside keeps the words that it has chosen.
    if monster
        .person
        .identities
        .iter()
        .all(|identity| identity.origin == Origin::Game)
    {
        let mut phrases = take(&mut monster.profile).phrases;
        // It keeps its place in a list.
        phrases.retain(|&phrase, text| spec.text_after(phrase, text).is_some());
        monster.profile.phrases = phrases;
    }
    for (phrase, text) in spec.texts().filter(|(_, text)| !text.is_empty()) {
        monster.profile.phrases.entry(phrase).or_insert(text.into());
    }
    scene.save(&monster).await?;
    let prowl = spec.aggressive.then(|| scene.now + spec.attack_every);
    scene.store.set_timer(&Timer::Prowl(id), prowl).await?;
    Ok(())
}

/// Makes a resident whole, whether it was dead or only wounded, and gives it its next words.
pub async fn mend(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    if let Some((mut monster, spec)) = resident(scene, id).await? {
        monster.restore(scene.rules, scene.now);
        scene.store.set_timer(&Timer::Mend(id), None).await?;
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
        .set_timer(&Timer::Prowl(id), Some(scene.now + spec.attack_every))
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
        Relation::Strangers,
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
        .filter(|room| scene.manners(room).chatter != Chatter::Quiet)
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
