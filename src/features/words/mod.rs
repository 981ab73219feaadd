//! The `set...` verbs, with which players rewrite the bot's lines, and `profile`, which shows them.

mod panel;

use strum::IntoEnumIterator;

use super::training::stat_called;
use crate::engine::{Command, Context, Feature, Handled, ReadContext, WORDS, Who, command};
use crate::game::{Character, Event, Measure, Phrase, Stat, Word};
use crate::settings::Setup;
use crate::text::{Arg, fight, msg, phrase, player_path, quoted, sheet};
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "setname", topic: WORDS, help: help.setname, writes: set_phrase(Phrase::Name),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setattack", topic: WORDS, help: help.setattack, writes: set_phrase(Phrase::Attack),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setdefend", topic: WORDS, help: help.setdefend, writes: set_phrase(Phrase::Defend),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setcrit", topic: WORDS, help: help.setcrit, writes: set_phrase(Phrase::Crit),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setdie", topic: WORDS, help: help.setdie, writes: set_phrase(Phrase::Die),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setheal", topic: WORDS, help: help.setheal, writes: set_phrase(Phrase::Heal),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setrez", topic: WORDS, help: help.setrez, writes: set_phrase(Phrase::Rez),
        is_on_web: true,
        usage: "[TEXT...]",
    },
    command! {
        name: "setword", topic: WORDS, help: help.setword, writes: set_word,
        is_on_web: true,
        usage: "WORD [TEXT...]",
    },
    command! {
        name: "profile", topic: WORDS, help: help.profile, reads: profile,
        usage: "[NICK]", who: Who::Anyone, is_short: true,
    },
];

pub struct Words;

impl Feature for Words {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_measure(Measure::WORDS, true);
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&panel::WordsPanel)
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }
}

async fn set_phrase(cx: &mut Context<'_>, phrase: Phrase) -> Handled {
    let mut hero = cx.hero()?;
    let text = cx.args().rest();
    cx.screen(text)?;
    hero.profile.set_phrase(phrase, text, cx.rules)?;
    let is_reworded = hero.profile.phrase(phrase).is_some();
    save(cx, &mut hero, is_reworded).await?;
    let name = fight::title(&hero);
    let predicate = phrase::predicate(&hero, phrase, None, cx.rules);
    let text = predicate.text;
    cx.answer(match phrase {
        Phrase::Name => msg!(profile.name_set, name),
        Phrase::Attack | Phrase::Crit if !predicate.awaits_target => {
            msg!(profile.phrase_set, name, text)
        }
        Phrase::Attack => msg!(profile.attack_set, name, text),
        Phrase::Defend => msg!(profile.defend_set, name, text),
        Phrase::Crit => msg!(profile.crit_set, name, text),
        Phrase::Die | Phrase::Heal | Phrase::Rez => msg!(profile.phrase_set, name, text),
    });
    Ok(())
}

async fn set_word(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let theme = &cx.settings.theme;
    let name = cx.args().word()?;
    let text = cx.args().rest();
    let themed = || Word::iter().find(|&word| theme.is_word(name, word));
    let Some(word) = name.parse().ok().or_else(themed) else {
        return Err(msg!(
            profile.unknown_word,
            text = quoted(name),
            words = Arg::list(Word::iter())
        )
        .into());
    };
    // `train` takes a player's own word too, so that word must not be one that means another stat.
    let is_stat = Stat::iter().any(|stat| Word::from(stat) == word);
    let means = if is_stat {
        stat_called(text, &hero, theme)
    } else {
        text.parse().ok()
    };
    if means.is_some_and(|stat| Word::from(stat) != word) {
        return Err(msg!(profile.word_taken, text).into());
    }
    cx.screen(text)?;
    hero.profile.set_word(word, text, cx.rules)?;
    save(cx, &mut hero, !text.is_empty()).await?;
    cx.answer(msg!(profile.word_set, word = theme.word(word), own = word).with_own_words(&hero));
    Ok(())
}

/// Saves the hero's words. Going back to the theme's does not count as rewording.
async fn save(cx: &mut Context<'_>, hero: &mut Character, is_reworded: bool) -> Handled {
    if is_reworded {
        hero.achievements.note(Measure::WORDS, 1);
        cx.report(Event::Reworded { hero: hero.id() });
    }
    Ok(cx.save(hero).await?)
}

async fn profile(cx: &mut ReadContext<'_>) -> Handled {
    let hero = cx.character_argument_or_own().await?;
    let mut fields: Vec<_> = sheet::profile(&hero).into_iter().map(Arg::from).collect();
    if let Some(site) = &cx.settings.public_url
        && hero.person.has_played
    {
        fields.push(format!("{site}{}", player_path(&hero.person.name)).into());
    }
    cx.say(Arg::fields(fields));
    Ok(())
}
