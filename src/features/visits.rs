//! Remembers who has played lately, for the features that ask, and welcomes back those who have not.

use std::time::Duration;

use async_trait::async_trait;

use crate::chat::Tone;
use crate::engine::{Feature, Handled, Scene};
use crate::game::{Character, DAY, Event, Measure, Time};
use crate::settings::Setup;
use crate::text::{Arg, msg};

const LONG_ABSENCE: Duration = Duration::from_secs(14 * 86_400);
const FRIENDS_NAMED: i64 = 2;

pub struct Visits;

#[async_trait(?Send)]
impl Feature for Visits {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_measure(Measure::DAYS, true);
    }

    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        if let &Event::Visited { hero } = event
            && let Some(mut hero) = scene.load_as_saved(hero).await?
            && hero.person.is_listed()
        {
            if let Some(since) = hero
                .achievements
                .last_visit()
                .filter(|&at| scene.now.since(at) >= LONG_ABSENCE)
            {
                welcome_back(scene, &hero, since).await?;
            }
            hero.achievements
                .note_visit(scene.now, scene.rules.timezone);
            scene.save(&hero).await?;
            scene.store.note_visit(hero.id(), scene.now).await?;
        }
        Ok(())
    }
}

async fn welcome_back(scene: &mut Scene<'_>, hero: &Character, since: Time) -> Handled {
    let days = scene.now.since(since).as_secs() / DAY.as_secs();
    let mut told = vec![msg!(
        welcome.back,
        nick = &hero.person.nick,
        time = DAY * days as u32
    )];
    let count = scene.store.levels_gained(hero, since).await?;
    told.extend((count > 0).then(|| msg!(welcome.levels, count, level = hero.level)));
    let friends = scene.store.latest_visitors(since, FRIENDS_NAMED).await?;
    for friend in scene.store.characters(friends).await? {
        let count = scene.store.levels_gained(&friend, since).await?;
        let name = scene.settings.listed(&friend.person.name);
        told.extend((count > 0).then(|| msg!(welcome.friend, name, level = friend.level)));
    }
    for feature in scene.settings.features() {
        told.extend(feature.news_since(scene, since).await?);
    }
    scene.tell_aside(
        hero.id(),
        Arg::sentences(told.into_iter().map(|line| line.with_own_words(hero))),
        Tone::Good,
    );
    Ok(())
}
