//! `train`.

use crate::commands::turn::{Handled, Turn};
use crate::game::{Character, Stat, Word};
use crate::text::{Arg, Theme, msg, quoted, sheet};

pub async fn train(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    hero.ensure_can_train(turn.now)?;
    if turn.args.is_empty() {
        let offers = Arg::fields(Stat::ALL.map(|stat| sheet::offer(hero.offer(stat, turn.rules))));
        turn.answer(msg!(train.offers, offers, purse = hero.juice).voiced(&hero));
        return Ok(());
    }
    let text = turn.args.rest();
    let stat = stat_called(text, &hero, &turn.settings.theme)
        .ok_or_else(|| msg!(train.unknown_stat, text = quoted(text)).voiced(&hero))?;
    let offer = hero.train(stat, turn.venue(), turn.rules, turn.now)?;
    turn.store.save(&hero).await?;
    turn.say(
        msg!(
            train.start,
            hero = &hero.person.nick,
            stat,
            cost = offer.cost,
            time = offer.time
        )
        .voiced(&hero),
    );
    Ok(())
}

/// A stat by its usual name, the player's own, or the theme's.
pub(super) fn stat_called(text: &str, hero: &Character, theme: &Theme) -> Option<Stat> {
    let text = text.to_lowercase().replace("defence", "defense");
    let is_it = |name: &str| name.to_lowercase().replace("defence", "defense") == text;
    let own = |stat: &Stat| {
        hero.profile
            .words
            .get(&Word::from(*stat))
            .is_some_and(|own| is_it(own))
    };
    let themed = |stat: &Stat| is_it(theme.word((*stat).into()));
    Stat::named(&text)
        .or_else(|| Stat::ALL.into_iter().find(own))
        .or_else(|| Stat::ALL.into_iter().find(themed))
}
