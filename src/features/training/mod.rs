//! `train`, and the end of a training.

use strum::IntoEnumIterator;

use crate::chat::Tone;
use crate::engine::{Command, Context, Handled, Scene, command};
use crate::game::{Character, Event, PersonId, Stat, Timer, Training, Word};
use crate::text::{Arg, Theme, msg, quoted, sheet};

pub const COMMANDS: &[Command] = &[command! {
    name: "train", topic: Basics, help: help.train, writes: train,
    usage: "[STAT...]",
}];

async fn train(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_can_train(cx.now)?;
    let text = cx.args().rest();
    if text.is_empty() {
        let offers = Arg::fields(Stat::iter().map(|stat| sheet::offer(hero.offer(stat, cx.rules))));
        cx.answer(msg!(train.offers, offers, purse = hero.juice).voiced(&hero));
        return Ok(());
    }
    let stat = stat_called(text, &hero, &cx.settings.theme)
        .ok_or_else(|| msg!(train.unknown_stat, text = quoted(text)).voiced(&hero))?;
    let offer = hero.train(stat, cx.venue(), cx.rules, cx.now)?;
    cx.store.save(&hero);
    let told = msg!(
        train.start,
        hero = &hero.person.nick,
        stat,
        cost = offer.cost,
        time = offer.time
    );
    cx.say(told.voiced(&hero));
    Ok(())
}

pub async fn finish(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some(mut hero) = scene.unsettled(id).await? else {
        return Ok(());
    };
    let Some(Training { stat, due, venue }) = hero.finish_training(scene.rules, scene.now) else {
        scene
            .store
            .set_timer(&Timer::Training(id), hero.training_due());
        return Ok(());
    };
    scene.store.save(&hero);
    let value = hero.stats[stat];
    let level = hero.level;
    scene.report_at(
        due,
        Event::Trained {
            hero: id,
            stat,
            value,
            level,
        },
    );
    let told = msg!(train.done, hero = &hero.person.nick, stat, value, level);
    scene.announce(&hero, &venue, told, Tone::Good);
    Ok(())
}

/// A stat by its usual name, the player's own, or the theme's.
pub fn stat_called(text: &str, hero: &Character, theme: &Theme) -> Option<Stat> {
    let spelt = |name: &str| name.to_lowercase().replace("defence", "defense");
    let text = spelt(text);
    let is_own = |stat: &Stat| {
        hero.profile
            .words
            .get(&Word::from(*stat))
            .is_some_and(|own| spelt(own) == text)
    };
    let is_themed = |stat: &Stat| spelt(theme.word(Word::from(*stat))) == text;
    text.parse()
        .ok()
        .or_else(|| Stat::iter().find(is_own))
        .or_else(|| Stat::iter().find(is_themed))
}
