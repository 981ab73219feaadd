//! The messages about the boss that other features and pages use.

use serde::{Deserialize, Serialize};

use super::rules::{BossRules, Fate};
use super::store::{BossTimer, PastBoss};
use crate::engine::RenderedEntry;
use crate::game::{HOUR, Juice, Time};
use crate::store::{Entry, Reader, Result};
use crate::text::{Arg, Msg, msg};

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Happening {
    Boss {
        name: String,
        fate: Fate,
        juice: Juice,
    },
}

pub fn render_entry(entry: &Entry, hero: Arg) -> Option<RenderedEntry> {
    let Happening::Boss {
        name,
        fate,
        juice: amount,
    } = entry.read()?;
    let text = match fate {
        Fate::Beaten => msg!(journal.boss_beaten, hero, name, amount),
        Fate::Escaped | Fate::Dismissed => msg!(journal.boss_escaped, hero, name, amount),
    };
    Some(RenderedEntry {
        text,
        colour: "kill",
    })
}

/// How long until the next boss, if bosses are enabled.
pub async fn countdown(store: &mut Reader, now: Time) -> Result<Option<Msg>> {
    Ok(store.due(&BossTimer::Arrival).await?.map(|due| {
        let left = due.since(now);
        let in_hours = HOUR * left.as_secs().div_ceil(HOUR.as_secs()) as u32;
        msg!(
            boss.coming,
            left = if left > HOUR { in_hours } else { left }
        )
    }))
}

pub fn about(bosses: &BossRules) -> Option<Msg> {
    bosses.enabled.then(|| {
        msg!(
            help.about_boss,
            time = bosses.lasts,
            every = bosses.strike_every
        )
    })
}

pub fn boss_news(past: &PastBoss, spell: impl Fn(&str) -> String) -> Msg {
    let boss = &past.boss.legend.name;
    match (past.boss.fate, &past.champion) {
        (Some(Fate::Beaten), Some(name)) => msg!(recap.led, name = spell(name), boss),
        (Some(Fate::Beaten), None) => msg!(recap.beaten, boss),
        _ => msg!(recap.escaped, boss),
    }
}
