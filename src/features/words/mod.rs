//! The `set...` verbs, with which players rewrite the bot's lines, and `profile`, which shows them.

use strum::IntoEnumIterator;

use super::moderation::screen;
use super::training::stat_called;
use crate::engine::{Command, Context, Handled, ReadContext, Who, command};
use crate::game::{Event, Phrase, Stat, Word};
use crate::text::{Arg, fight, msg, phrase, player_path, quoted, sheet};

pub const COMMANDS: &[Command] = &[
    command! {
        name: "setname", topic: Words, help: help.setname, writes: set_phrase(Phrase::Name),
        usage: "[TEXT...]",
    },
    command! {
        name: "setattack", topic: Words, help: help.setattack, writes: set_phrase(Phrase::Attack),
        usage: "[TEXT...]",
    },
    command! {
        name: "setdefend", topic: Words, help: help.setdefend, writes: set_phrase(Phrase::Defend),
        usage: "[TEXT...]",
    },
    command! {
        name: "setcrit", topic: Words, help: help.setcrit, writes: set_phrase(Phrase::Crit),
        usage: "[TEXT...]",
    },
    command! {
        name: "setdie", topic: Words, help: help.setdie, writes: set_phrase(Phrase::Die),
        usage: "[TEXT...]",
    },
    command! {
        name: "setheal", topic: Words, help: help.setheal, writes: set_phrase(Phrase::Heal),
        usage: "[TEXT...]",
    },
    command! {
        name: "setrez", topic: Words, help: help.setrez, writes: set_phrase(Phrase::Rez),
        usage: "[TEXT...]",
    },
    command! {
        name: "setword", topic: Words, help: help.setword, writes: set_word,
        usage: "WORD [TEXT...]",
    },
    command! {
        name: "profile", topic: Words, help: help.profile, reads: profile,
        usage: "[NICK]", who: Who::Anyone, is_short: true,
    },
];

async fn set_phrase(cx: &mut Context<'_>, phrase: Phrase) -> Handled {
    let mut hero = cx.hero()?;
    let text = cx.args().rest();
    screen(cx, text)?;
    hero.profile.set_phrase(phrase, text, cx.rules)?;
    cx.save(&hero).await?;
    let name = fight::title(&hero);
    let predicate = phrase::predicate(&hero, phrase, None, cx.rules);
    let text = predicate.text;
    if hero.profile.phrase(phrase).is_some() {
        cx.report(Event::Reworded { hero: hero.id() });
    }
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
    let themed = || Word::iter().find(|&word| theme.word(word).eq_ignore_ascii_case(name));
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
    screen(cx, text)?;
    hero.profile.set_word(word, text, cx.rules)?;
    cx.save(&hero).await?;
    if !text.is_empty() {
        cx.report(Event::Reworded { hero: hero.id() });
    }
    cx.answer(msg!(profile.word_set, word = theme.word(word), own = word).voiced(&hero));
    Ok(())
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
