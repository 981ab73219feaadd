//! Pays for the five things that a new player should try, once each.

use crate::chat::Tone;
use crate::engine::{Handled, Scene};
use crate::game::{Event, FirstStep, Juice};
use crate::text::msg;

pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    let (id, step) = match *event {
        Event::Slew { killer, victim, .. } => match scene.character(victim).await? {
            Some(victim) if victim.person.is_monster() => (killer, FirstStep::Slay),
            _ => return Ok(()),
        },
        Event::Reworded { hero } => (hero, FirstStep::Words),
        Event::Rolled { hero } => (hero, FirstStep::Roll),
        Event::SetOut { hero } => (hero, FirstStep::SetOut),
        Event::Returned { hero, ref quest } if quest.purse().is_some() => (hero, FirstStep::Return),
        _ => return Ok(()),
    };
    let saved = scene.store.character(id).await?;
    if saved.is_some_and(|hero| hero.has_taken(step)) {
        return Ok(());
    }
    let Some(mut hero) = scene.character(id).await? else {
        return Ok(());
    };
    let Some(amount) = hero.take_first_step(step, scene.rules) else {
        return Ok(());
    };
    scene.save(&hero).await?;
    // A party's line would not show whose first it was.
    let is_shared = matches!(event, Event::Returned { quest, .. } if !quest.lot.fellows.is_empty());
    match amount {
        Juice::ZERO => {}
        _ if is_shared => scene.tell_aside(
            id,
            msg!(party.first_return, amount).voiced(&hero),
            Tone::Good,
        ),
        _ => scene.add_to_first_reply(msg!(general.first_step, amount).voiced(&hero)),
    }
    Ok(())
}
