//! The messages for relics and their odds.

use serde::{Deserialize, Serialize};

use super::rules::{Relic, RelicSet};
use crate::engine::{RenderedEntry, Tense};
use crate::store::Entry;
use crate::text::{Arg, Msg, msg};

/// `1 in 10,944`, with a decimal where rounding would mislead.
pub fn odds(relic: &Relic, set: &RelicSet) -> Msg {
    match set.one_in(relic) {
        None => msg!(relics.retired),
        Some(chance) => {
            let is_whole = chance >= 10.0 || (chance * 10.0).round() % 10.0 == 0.0;
            msg!(
                relics.odds,
                number = Arg::Decimal(chance, if is_whole { 0 } else { 1 })
            )
        }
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

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Happening {
    Relic { name: String },
}

pub fn render_entry(entry: &Entry, hero: Arg, tense: Tense) -> Option<RenderedEntry> {
    let Happening::Relic { name } = entry.read()?;
    let text = match tense {
        Tense::Present => msg!(relics.claimed, nick = hero, name),
        Tense::Past => msg!(chronicle.claimed, nick = hero, name),
    };
    Some(RenderedEntry {
        text,
        colour: "relic",
    })
}
