//! `train`, and the end of a training.

mod naming;
mod panel;

pub use naming::stat_called;

use std::time::Duration;

use async_trait::async_trait;
use strum::IntoEnumIterator;

use self::naming::stat_meant;
use crate::chat::Tone;
use crate::engine::{
    Args, BASICS, Command, Context, Feature, Handled, News, Scene, Timer, command, read_timer,
    split,
};
use crate::game::{
    Action, Character, Event, Measure, Offer, PersonId, Stat, Training, TrainingTimer,
};
use crate::identity::Lifecycle;
use crate::settings::Setup;
use crate::store::Deadline;
use crate::text::{Arg, Msg, msg, quoted, sheet};
use crate::web::Pages;

/// Every level that is a multiple of this is news for the room.
const NOTABLE_LEVELS: i64 = 10;
const RETRY: Duration = Duration::from_secs(60);

const COMMANDS: &[Command] = &[command! {
    name: "train", topic: BASICS, help: help.train, writes: train,
    is_on_web: true,
    usage: "[STAT...]", is_short: true,
}];

pub struct Trainings;

#[async_trait(?Send)]
impl Feature for Trainings {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_measure(Measure::LEVEL, true);
        setup.add_measure(Measure::JUICE, true);
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&panel::TrainingPanel)
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<TrainingTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        // Under new rules, anyone's next training may fall due at another time.
        if let Lifecycle::Reloaded {
            has_new_rules: true,
        } = change
        {
            for handle in scene.roster.handles(|_| true) {
                if let Some(id) = scene.roster.plays(&handle) {
                    scene
                        .store
                        .set_timer(&TrainingTimer { training: id }, Some(scene.now))
                        .await?;
                }
            }
        }
        Ok(())
    }
}

#[async_trait(?Send)]
impl Timer for TrainingTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        advance(scene, self.training).await
    }
}

async fn train(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let text = cx.args().rest();
    let (first, rest) = split(text);
    let is_stat = stat_called(text, &hero, &cx.settings.theme).is_some();
    let [first, keywords] = [first, rest].map(|words| cx.settings.theme.in_usual_keywords(words));
    match (first.as_str(), keywords.as_str()) {
        ("", _) => return offers(cx, &hero),
        _ if is_stat => order(cx, &mut hero, text)?,
        ("off" | "stop" | "cancel" | "clear", "") | ("auto", "off") => {
            hero.drop_plan();
            cx.answer(msg!(train.off));
        }
        ("auto", "on") => automate(cx, &mut hero, "")?,
        ("auto", _) => automate(cx, &mut hero, rest)?,
        _ => order(cx, &mut hero, text)?,
    }
    cx.save(&hero).await?;
    Ok(())
}

fn offers(cx: &mut Context<'_>, hero: &Character) -> Handled {
    hero.ensure_may(Action::TRAIN, cx.now)?;
    if cx.rules.training_queue == 0 {
        hero.ensure_can_train(cx.now)?;
    }
    let offers = Arg::fields(Stat::iter().map(|stat| sheet::offer(hero.offer(stat, cx.rules))));
    cx.answer(msg!(train.offers, offers, purse = hero.juice).with_own_words(hero));
    Ok(())
}

fn stat_argument(cx: &Context<'_>, hero: &Character, text: &str) -> Result<Stat, Msg> {
    stat_meant(text, hero, &cx.settings.theme)
        .ok_or_else(|| msg!(train.unknown_stat, text = quoted(text)).with_own_words(hero))
}

fn order(cx: &mut Context<'_>, hero: &mut Character, text: &str) -> Handled {
    let stat = stat_argument(cx, hero, text)?;
    match hero.order_training(stat, cx.venue(), cx.rules, cx.now)? {
        Some(offer) => cx.say(started(hero, offer)),
        None => {
            let stats = Arg::list(hero.plan.queue.iter().map(|queued| queued.stat));
            cx.answer(msg!(train.queued, stats).with_own_words(hero))
        }
    };
    Ok(())
}

fn automate(cx: &mut Context<'_>, hero: &mut Character, text: &str) -> Handled {
    hero.ensure_may(Action::TRAIN, cx.now)?;
    if !cx.rules.auto_training {
        return Err(msg!(train.no_auto).into());
    }
    let chosen = match stat_called(text, hero, &cx.settings.theme) {
        Some(stat) => vec![stat],
        None => {
            let words = Args(text).filter(|word| {
                !["and", "all"].contains(&cx.settings.theme.in_usual_keywords(word).as_str())
            });
            words
                .map(|word| stat_argument(cx, hero, word))
                .collect::<Result<_, _>>()?
        }
    };
    let stats: Vec<_> = Stat::iter()
        .filter(|stat| chosen.is_empty() || chosen.contains(stat))
        .collect();
    let told = msg!(train.auto, stats = Arg::list(stats.iter().copied()));
    hero.train_automatically(stats, cx.now);
    hero.start_planned(cx.rules, cx.now);
    cx.answer(told.with_own_words(hero));
    Ok(())
}

fn started(hero: &Character, offer: Offer) -> Msg {
    msg!(
        train.start,
        hero = &hero.person.nick,
        stat = offer.stat,
        cost = offer.cost,
        time = offer.time
    )
    .with_own_words(hero)
}

/// Ends the training that is due, and starts the next one that is planned.
async fn advance(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some(mut hero) = scene.load_as_saved(id).await? else {
        return Ok(());
    };
    let finished = hero.finish_training(scene.rules, scene.now);
    let started = hero.start_planned(scene.rules, scene.now);
    let mut next = hero.training_deadline(scene.rules);
    if finished.is_some() || started.is_some() {
        scene.save(&hero).await?;
    } else {
        // A timer that achieves nothing must not fire again at once.
        next = next.map(|due| {
            if due > scene.now {
                due
            } else {
                scene.now + RETRY
            }
        });
    }
    scene
        .store
        .set_timer(&TrainingTimer { training: id }, next)
        .await?;
    if let Some(training) = finished {
        report(scene, &hero, training);
    }
    Ok(())
}

fn report(scene: &mut Scene<'_>, hero: &Character, training: Training) {
    let Training {
        stat,
        due,
        venue,
        is_automatic,
    } = training;
    let value = hero.stats[stat];
    let level = hero.level;
    scene.report_at(
        due,
        Event::Trained {
            hero: hero.id(),
            stat,
            value,
            level,
            is_automatic,
        },
    );
    if !is_automatic {
        let told =
            msg!(train.done, hero = &hero.person.nick, stat, value, level).with_own_words(hero);
        let news = if level.get() % NOTABLE_LEVELS == 0 {
            News::Notable
        } else {
            News::Routine
        };
        scene.announce(hero, &venue, told, Tone::Good, news);
    }
}

#[cfg(test)]
pub mod tests;
