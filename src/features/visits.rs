//! Remembers who has played lately, for the features that ask.

use async_trait::async_trait;

use crate::engine::{Feature, Handled, Scene};
use crate::game::{Event, Measure, Time};
use crate::settings::Setup;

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
            hero.achievements.note_visit(scene.now);
            scene.save(&hero).await?;
            scene.store.note_visit(hero.id(), scene.now).await?;
        }
        Ok(())
    }
}
