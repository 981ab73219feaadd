//! Pays for the five things that a new player should try, once each.

use async_trait::async_trait;

use crate::chat::Tone;
use crate::engine::{Feature, Handled, Scene};
use crate::game::{Event, FirstStep, Juice, Telling, Time};
use crate::text::msg;

pub struct FirstSteps;

#[async_trait(?Send)]
impl Feature for FirstSteps {
    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        let (id, step, telling) = match *event {
            Event::Slew { killer, victim, .. } => match scene.character(victim).await? {
                Some(victim) if victim.person.is_monster() => {
                    (killer, FirstStep::Slay, Telling::Inline)
                }
                _ => return Ok(()),
            },
            Event::Reworded { hero } => (hero, FirstStep::Words, Telling::Inline),
            Event::Tried {
                hero,
                step,
                telling,
            } => (hero, step, telling),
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
        match amount {
            Juice::ZERO => {}
            _ if telling == Telling::Aside => scene.tell_aside(
                id,
                msg!(party.first_return, amount).with_own_words(&hero),
                Tone::Good,
            ),
            _ => scene.add_to_first_reply(msg!(general.first_step, amount).with_own_words(&hero)),
        }
        Ok(())
    }
}
