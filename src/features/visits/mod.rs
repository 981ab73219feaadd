//! Remembers who has played lately, which the boss, fortunes and the recap go by.

use crate::engine::{Handled, Scene};
use crate::game::Event;

pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    if let &Event::Visited { hero } = event
        && let Some(mut hero) = scene.unsettled(hero).await?
        && hero.person.is_listed()
    {
        hero.feats.note_visit(scene.now);
        scene.save(&hero).await?;
        scene.store.note_visit(hero.id(), scene.now).await?;
    }
    Ok(())
}
