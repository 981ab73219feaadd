//! The `set...` verbs, with which players rewrite the bot's lines.

use super::train::stat_called;
use crate::commands::turn::{Handled, Turn};
use crate::game::{Phrase, Stat, Word};
use crate::text::{Arg, fight, msg, quoted};

pub async fn set_phrase(turn: &mut Turn<'_>, phrase: Phrase) -> Handled {
    let mut hero = turn.hero()?;
    hero.profile
        .set_phrase(phrase, turn.args.rest(), turn.rules)?;
    turn.store.save_profile(&hero).await?;
    let name = fight::title(&hero);
    let text = fight::phrase(&hero, phrase);
    turn.answer(match phrase {
        Phrase::Name => msg!(profile.name_set, name),
        Phrase::Attack => msg!(profile.attack_set, name, text),
        Phrase::Defend => msg!(profile.defend_set, name, text),
        Phrase::Crit => msg!(profile.crit_set, name, text),
        Phrase::Die | Phrase::Heal | Phrase::Rez => msg!(profile.phrase_set, name, text),
    });
    Ok(())
}

pub async fn set_word(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    let name = turn.args.word()?;
    let theme = &turn.settings.theme;
    let all = Word::ALL.map(|(word, _)| word);
    let themed = || {
        all.into_iter()
            .find(|&word| theme.word(word).eq_ignore_ascii_case(name))
    };
    let word = (Word::named(name).or_else(themed)).ok_or_else(|| {
        msg!(
            profile.unknown_word,
            text = quoted(name),
            words = Arg::list(all)
        )
    })?;
    // "train" takes a player's own word too, so it must not be one that means another stat.
    let is_stat = Stat::ALL.map(Word::from).contains(&word);
    let means = if is_stat {
        stat_called(turn.args.0, &hero, theme)
    } else {
        Stat::named(turn.args.0)
    };
    if means.is_some_and(|stat| Word::from(stat) != word) {
        return Err(msg!(profile.word_taken, text = turn.args.0).into());
    }
    hero.profile.set_word(word, turn.args.rest(), turn.rules)?;
    turn.store.save_profile(&hero).await?;
    turn.answer(msg!(profile.word_set, word = theme.word(word), own = word).voiced(&hero));
    Ok(())
}
