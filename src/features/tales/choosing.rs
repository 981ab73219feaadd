//! `choose`: showing the tale that waits, and answering it.

use super::meeting::shown_friend;
use super::reports;
use super::rules::{CHOICES, Landmark, Outcome, PASSED_CHOICES, Question};
use super::store::{NewRoadItem, RoadItem, Waiting};
use super::text::{self, Cast, Happening, Retelling, place_of, prompt};
use crate::chat::Tone;
use crate::engine::{Context, Handled, Scene, Stop};
use crate::features::collection::{self, KEEPSAKES, Keepsake, Rarity};
use crate::game::{Character, Event, Juice, Telling};
use crate::store::skip_damaged;
use crate::text::{Arg, Msg, msg, quoted};

/// A hero is told how to answer until they have done it this often.
const TIMES_TOLD_HOW: i64 = 3;

pub async fn choose(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let Waiting { question, item } = waiting(cx, &hero)
        .await?
        .ok_or(Stop::Ruled(msg!(tales.none)))?;
    let mut friend =
        shown_friend(&mut cx.scene(), item.as_ref().and_then(|item| item.friend)).await?;
    let cast = Cast::live(&hero, friend.as_ref(), &question.setting, cx.settings);
    let typed = cx.args().rest();
    if typed.is_empty() {
        cx.answer(with_how(prompt(&question, &cast), &hero));
        return Ok(());
    }
    let most = question.options.len();
    let choice = question
        .option_called(typed, &cx.rules.grammar)
        .ok_or_else(|| msg!(tales.which, text = quoted(typed), most))?;
    let answered = question.answer(choice, &mut hero, cx.now, cx.dice);
    let outcome = answered.outcome;

    let pack = item
        .as_ref()
        .and_then(|item| item.pack)
        .filter(|_| outcome.returns_pack);
    let mut returned = None;
    if let Some((amount, friend)) = pack.zip(friend.as_mut()) {
        let owner = if friend.id() == hero.id() {
            &mut hero
        } else {
            &mut *friend
        };
        owner.earn(Juice::new(amount));
        cx.save(owner).await?;
        returned = Some(msg!(
            tales.returned,
            amount,
            nick = cx.settings.listed(&friend.person.nick)
        ));
    }
    let friend = friend.filter(|friend| friend.id() != hero.id());
    hero.achievements
        .note(PASSED_CHOICES, friend.is_some().into());
    cx.save(&hero).await?;

    let mut told = vec![text::outcome(&answered, returned, &cast).with_own_words(&hero)];
    let scene = &mut cx.scene();
    record(scene, &hero, &question, outcome, item.as_ref()).await?;
    told.extend(pass_on(scene, &hero, &question, outcome, item.as_ref()).await?);
    let tone = if answered.juice < 0 {
        Tone::Bad
    } else {
        Tone::Good
    };
    cx.say_as_news(&hero, Arg::sentences(told), tone);
    if let Some(friend) = friend {
        let told = Retelling {
            line: outcome.report.as_ref().unwrap_or(&outcome.text).clone(),
            setting: question.setting.clone(),
        };
        reports::leave(&mut cx.scene(), &friend, hero.id(), told, pack.unwrap_or(0)).await?;
    }
    cx.report(Event::Counted {
        hero: hero.id(),
        counts: vec![(CHOICES, 0), (PASSED_CHOICES, 0), (KEEPSAKES, 0)],
        telling: Telling::Aside,
    });
    Ok(())
}

/// The hero's waiting tale. One that cannot be decoded is dropped, so that it does not keep all others away.
async fn waiting(cx: &mut Context<'_>, hero: &Character) -> Handled<Option<Waiting>> {
    let waiting = skip_damaged(cx.store.waiting_tale(hero.id()).await)?;
    if waiting.is_none() {
        cx.store.drop_waiting_tale(hero.id()).await?;
    }
    Ok(waiting.flatten())
}

/// Saves an outcome's memories, keepsake, saga step and journal entry.
async fn record(
    scene: &mut Scene<'_>,
    hero: &Character,
    question: &Question,
    outcome: &Outcome,
    item: Option<&RoadItem>,
) -> Handled {
    let id = hero.id();
    let now = scene.now;
    scene.store.drop_waiting_tale(id).await?;
    scene
        .store
        .change_memories(id, outcome.remember.as_deref(), outcome.forget.as_deref())
        .await?;
    if let Some(gift) = &outcome.keepsake {
        let keepsake = Keepsake {
            id: format!("tale {}: {}", question.tale, gift.name.0),
            name: gift.name.0.clone(),
            text: gift.text.0.clone(),
            rarity: Rarity::Common,
        };
        collection::keep(scene, id, &keepsake, now).await?;
    }
    let told = Retelling {
        line: outcome.text.clone(),
        setting: question.setting.clone(),
    };
    let friend = item.and_then(|item| item.friend);
    if let Some(saga) = item.and_then(|item| item.saga) {
        scene
            .store
            .add_saga_step(saga, id, friend, &told, now)
            .await?;
    }
    Ok(scene
        .store
        .add_entry(id, now, &Happening::Tale { told, friend }, false)
        .await?)
}

/// Takes the tale off the road, and leaves what follows from it. Returns the news of a landmark.
async fn pass_on(
    scene: &mut Scene<'_>,
    hero: &Character,
    question: &Question,
    outcome: &Outcome,
    item: Option<&RoadItem>,
) -> Handled<Option<Msg>> {
    let saga = item.and_then(|item| item.saga);
    if let Some(item) = item {
        scene.store.clear_from_road(item.id).await?;
    }
    if let Some(tale) = &outcome.pass {
        let left = NewRoadItem {
            tale,
            friend: Some(hero.id()),
            saga,
            place: &question.setting.place_id,
        };
        scene.store.leave_on_road(&left, scene.now).await?;
    }
    let Some((saga, landmark)) = saga.zip(outcome.landmark.as_deref()) else {
        return Ok(None);
    };
    let mut landmark = landmark.clone();
    // A game with places of its own may lack the one that a built-in saga names.
    if place_of(&landmark.place, scene.settings).is_none() {
        landmark.place.clone_from(&question.setting.place_id);
    }
    scene.store.add_landmark(saga, &landmark, scene.now).await?;
    let Landmark { place, name, text } = landmark;
    Ok(place_of(&place, scene.settings)
        .map(|place| msg!(tales.landmark, name = name.0, place, text = text.0)))
}

/// The prompt that `!q` leads with.
pub async fn waiting_prompt(cx: &mut Context<'_>, hero: &Character) -> Handled<Option<Msg>> {
    let waiting = waiting(cx, hero).await?;
    let Some(Waiting { question, item }) = waiting.filter(|_| cx.settings.tales().enabled) else {
        return Ok(None);
    };
    let friend = shown_friend(&mut cx.scene(), item.and_then(|item| item.friend)).await?;
    let cast = Cast::live(hero, friend.as_ref(), &question.setting, cx.settings);
    Ok(Some(with_how(prompt(&question, &cast), hero)))
}

pub fn with_how(prompt: Msg, hero: &Character) -> Msg {
    let is_new_to_it = hero.count(CHOICES.name) < TIMES_TOLD_HOW;
    if is_new_to_it {
        msg!(tales.how, prompt)
    } else {
        prompt
    }
    .with_own_words(hero)
}
