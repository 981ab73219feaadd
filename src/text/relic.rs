//! Words relics and their odds.

use super::{Arg, Msg, msg};
use crate::game::relics::{Relic, RelicSet};

/// `1 in 10,944`, with a decimal where rounding would mislead.
pub fn odds(relic: &Relic, set: &RelicSet) -> Msg {
    match set.one_in(relic) {
        None => msg!(relics.retired),
        Some(chance) if chance < 10.0 => {
            msg!(
                relics.odds,
                number = format!("{chance:.1}").trim_end_matches(".0")
            )
        }
        Some(chance) => msg!(
            relics.odds,
            number = indicatif::HumanCount(chance.round() as u64).to_string()
        ),
    }
}

pub fn card(relic: &Relic, set: &RelicSet) -> Arg {
    let card = msg!(
        relics.card,
        name = &relic.name,
        rarity = &relic.rarity,
        odds = odds(relic, set),
        text = &relic.text
    );
    Arg::sentences(
        [Arg::from(card)]
            .into_iter()
            .chain(relic.picture.as_ref().map(Arg::from)),
    )
}

/// The name, with the rarity unless that is the commonest.
pub fn glimpse(relic: &Relic, set: &RelicSet) -> Arg {
    if set
        .current()
        .last()
        .is_some_and(|commonest| commonest.rarity == relic.rarity)
    {
        Arg::from(&relic.name)
    } else {
        msg!(relics.glimpse, name = &relic.name, rarity = &relic.rarity).into()
    }
}
