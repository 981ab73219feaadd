//! Finds the rows that SQLite thinks sound, but that the game cannot decode.

use serde::de::DeserializeOwned;
use sqlx::{query_as, query_scalar};

use super::Reader;
use super::fault::{Fault, Result, decode};
use crate::game::boss::Boss;
use crate::game::brawl::Bout;
use crate::game::cards::Table;
use crate::game::madlib::Madlib;
use crate::game::relics::Allowance;
use crate::game::{GameBan, Happening, PersonId, Timer};

/// Says what is wrong with a value that is called this.
type Decoder = fn(&str, &str) -> Result<()>;

/// Each query gives what to call a value, and the value.
const VALUES: [(&str, Decoder); 8] = [
    ("SELECT 'ban ' || id, ban FROM bans", check::<GameBan>),
    (
        "SELECT 'the brawl of ' || (SELECT group_concat(name, ' and ') FROM people WHERE id IN (one, other)), bout FROM bouts",
        check::<Bout>,
    ),
    (
        "SELECT 'the Mad Lib of ' || channel_key, madlib FROM madlibs",
        check::<Madlib>,
    ),
    (
        "SELECT 'the card table of ' || channel_key, cards FROM card_tables",
        check::<Table>,
    ),
    (
        "SELECT 'the timer ' || timer, timer FROM timers",
        check::<Timer>,
    ),
    ("SELECT 'boss ' || id, boss FROM bosses", check::<Boss>),
    (
        "SELECT 'an entry in the journal of ' || name, happening FROM chronicle JOIN people ON people.id = person",
        check::<Happening>,
    ),
    (
        "SELECT 'the relic allowance of ' || name, allowance FROM relic_allowances JOIN people ON people.id = person",
        check::<Allowance>,
    ),
];
const MOST_REPORTED: usize = 50;

fn check<T: DeserializeOwned>(what: &str, json: &str) -> Result<()> {
    decode::<T>(json, what).map(drop)
}

impl Reader {
    /// What is wrong with each.
    pub(super) async fn damaged_rows(&mut self) -> Result<Vec<String>> {
        let mut damage = Vec::new();
        let ids: Vec<i64> = query_scalar("SELECT person FROM characters")
            .fetch_all(self.db())
            .await?;
        for id in ids {
            match self.character(PersonId(id)).await {
                Err(Fault::Damaged(why)) => damage.push(format!("person {id}: {why}")),
                read => drop(read?),
            }
        }
        for (sql, decoder) in VALUES {
            let rows: Vec<(Vec<u8>, Vec<u8>)> = query_as(sql).fetch_all(self.db()).await?;
            for (what, json) in rows {
                let what = String::from_utf8_lossy(&what);
                damage.extend(match str::from_utf8(&json) {
                    Ok(json) => decoder(&what, json).err().map(|fault| fault.to_string()),
                    Err(_) => Some(format!("{what} is not UTF-8")),
                });
            }
        }
        damage.truncate(MOST_REPORTED);
        Ok(damage)
    }
}
