//! What a hero meets on the way home from a quest: something that another player left, a new saga, or a tale of their own.

use super::rules::{
    HOLD, History, Question, RETURNS_TO_LEAVER, SAGA_EVERY, Tale, TalePlace, least_recent, pick_own,
};
use super::store::{NewRoadItem, RoadItem};
use super::text::{Cast, prompt};
use crate::chat::Tone;
use crate::engine::{Handled, Scene};
use crate::game::{Character, Dice, Homecoming, PersonId, Telling, Time};
use crate::store::skip_damaged;
use crate::text::msg;

/// One homecoming in this many mentions a landmark, if its place has any.
const LANDMARK_ODDS: i64 = 5;
/// A hero meets this many tales before they can open a saga, so that their first ones are short.
const BEFORE_A_SAGA: usize = 2;

pub async fn come_home(scene: &mut Scene<'_>, at: Time, arrival: &Homecoming) -> Handled {
    let Some(hero) = skip_damaged(scene.load_as_saved(arrival.hero).await)?.flatten() else {
        return Ok(());
    };
    let has_met =
        !scene.store.has_waiting_tale(hero.id()).await? && meet(scene, &hero, at, arrival).await?;
    let pack = arrival.lost.get() / 2;
    // A pack that holds little is not worth a tale.
    if 2 * pack > hero.level.get() && scene.settings.tales().all().any(|tale| tale.pack) {
        scene
            .store
            .drop_pack(hero.id(), pack, &arrival.place_id, at)
            .await?;
        if arrival.telling == Telling::Inline {
            scene.add_to_first_reply(msg!(tales.dropped));
        }
    }
    if arrival.telling == Telling::Inline {
        if has_met {
            scene.add_to_first_reply(msg!(tales.met).variant(hero.quests_taken as usize));
        } else if !hero.is_dead() && scene.dice.roll(1, LANDMARK_ODDS) == 1 {
            mention_landmark(scene, &hero, &arrival.place_id).await?;
        }
    }
    Ok(())
}

/// Gives the hero a tale if there is one for them, and returns whether there was.
async fn meet(
    scene: &mut Scene<'_>,
    hero: &Character,
    at: Time,
    arrival: &Homecoming,
) -> Handled<bool> {
    let mut history = scene.store.tale_history(hero.id()).await?;
    let is_due = history.is_due(at);
    // Count the party's waiting tales as seen, so that its members get different ones.
    for &fellow in &arrival.fellows {
        let waiting = skip_damaged(scene.store.waiting_tale(fellow).await)?.flatten();
        history
            .seen
            .extend(waiting.map(|waiting| (waiting.question.tale, at)));
    }
    let mut found = from_the_road(scene, hero, &history).await?;
    if found.is_none() && is_due && history.seen.len() >= BEFORE_A_SAGA {
        found = open_saga(scene, &arrival.place_id, at).await?;
    }
    let (tale, item) = match found {
        Some((tale, item)) => (tale, Some(item)),
        None if !is_due => return Ok(false),
        None => match pick_own(
            scene.settings.tales().all(),
            &history,
            &arrival.place_id,
            scene.dice,
        ) {
            Some(tale) => (tale, None),
            None => return Ok(false),
        },
    };
    let setting = setting(scene, item.as_ref(), arrival);
    let mut question = Question::new(tale, hero, setting, scene.rules);
    if !scene.settings.keepsakes().enabled {
        question.drop_keepsakes();
    }
    if let Some(item) = &item {
        scene.store.hold_on_road(item.id, scene.now + HOLD).await?;
    }
    scene
        .store
        .set_waiting_tale(hero.id(), item.as_ref().map(|item| item.id), &question, at)
        .await?;
    // An open page may still have the buttons of the last tale, which would answer this one.
    scene.store.outdate_pages(hero.id()).await?;
    // A bridged player would be told in the channel, so they are left to ask.
    if scene
        .roster
        .actor_of(hero.id())
        .is_some_and(|actor| !actor.is_bridged())
    {
        let friend = shown_friend(scene, item.and_then(|item| item.friend)).await?;
        let cast = Cast::live(hero, friend.as_ref(), &question.setting, scene.settings);
        let told = super::choosing::with_how(prompt(&question, &cast), hero);
        scene.tell_aside(hero.id(), told, Tone::Plain);
    }
    Ok(true)
}

/// The oldest thing on the road that this hero may meet. Deletes items whose tale is no longer in the file.
async fn from_the_road<'s>(
    scene: &mut Scene<'s>,
    hero: &Character,
    history: &History,
) -> Handled<Option<(&'s Tale, RoadItem)>> {
    let tale_settings = scene.settings.tales();
    for item in scene.store.available_road_items(scene.now).await? {
        let has_lain_long = scene.now.since(item.left_at) >= RETURNS_TO_LEAVER;
        if !has_lain_long && is_same_player(scene, hero, item.friend).await? {
            continue;
        }
        let tale = match &item.tale {
            Some(id) => tale_settings.with_id(id),
            None => least_recent(
                tale_settings.all().filter(|tale| tale.pack),
                &history.seen,
                scene.dice,
            ),
        };
        match tale {
            Some(tale) => return Ok(Some((tale, item))),
            None => scene.store.clear_from_road(item.id).await?,
        }
    }
    Ok(None)
}

async fn is_same_player(
    scene: &mut Scene<'_>,
    hero: &Character,
    friend: Option<PersonId>,
) -> Handled<bool> {
    let Some(friend) = friend else {
        return Ok(false);
    };
    let other = skip_damaged(scene.load_as_saved(friend).await)?.flatten();
    Ok(friend == hero.id() || other.is_some_and(|other| scene.share_an_address(hero, &other)))
}

/// Starts the saga that was told longest ago, if it is time for one.
async fn open_saga<'s>(
    scene: &mut Scene<'s>,
    place: &str,
    at: Time,
) -> Handled<Option<(&'s Tale, RoadItem)>> {
    let told = scene.store.saga_openings().await?;
    let is_too_soon = told.values().any(|&started| at.since(started) < SAGA_EVERY);
    if is_too_soon || scene.store.running_saga().await?.is_some() {
        return Ok(None);
    }
    let openings = scene
        .settings
        .tales()
        .all()
        .filter(|tale| tale.saga.is_some());
    let Some((tale, name)) = least_recent(openings, &told, scene.dice)
        .and_then(|tale| Some((tale, tale.saga.as_ref()?)))
    else {
        return Ok(None);
    };
    let saga = scene.store.add_saga(tale.id(), &name.0, at).await?;
    let left = NewRoadItem {
        tale: tale.id(),
        friend: None,
        saga: Some(saga),
        place,
    };
    Ok(Some((tale, scene.store.leave_on_road(&left, at).await?)))
}

/// A pack lies where it was dropped. Any other tale happens where the hero has been.
fn setting(scene: &Scene<'_>, item: Option<&RoadItem>, arrival: &Homecoming) -> TalePlace {
    let pack = item.filter(|item| item.pack.is_some());
    let dropped_in = pack.and_then(|pack| scene.settings.atlas().with_id(&pack.place));
    TalePlace {
        place_id: dropped_in
            .map_or(&arrival.place_id, |place| &place.id)
            .clone(),
        place: dropped_in
            .map_or(&arrival.place, |place| &place.name)
            .clone(),
        foe: arrival.foe.clone(),
    }
}

/// The character of the one who left a tale, unless they are not to be named.
pub async fn shown_friend(
    scene: &mut Scene<'_>,
    friend: Option<PersonId>,
) -> Handled<Option<Character>> {
    let Some(friend) = friend else {
        return Ok(None);
    };
    let friend = skip_damaged(scene.character(friend).await)?.flatten();
    Ok(friend.filter(|friend| friend.person.is_listed()))
}

async fn mention_landmark(scene: &mut Scene<'_>, hero: &Character, place: &str) -> Handled {
    let landmarks = scene.store.landmarks(Some(place)).await?;
    let turn = hero.quests_taken as usize;
    if let Some(landmark) = landmarks.get(turn % landmarks.len().max(1)) {
        scene.add_to_first_reply(msg!(tales.passes, name = &landmark.name).variant(turn));
    }
    Ok(())
}
