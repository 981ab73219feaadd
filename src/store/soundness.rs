//! Finds the rows that pass SQLite's integrity check, but that the game cannot decode.

use serde::de::DeserializeOwned;
use sqlx::{query, query_scalar};

use super::Reader;
use super::fault::{Fault, Result, decode};
use crate::game::{GameBan, PersonId};

/// Describes each stored value that does not decode as a `T`. `values` are pairs of a label and JSON.
pub fn undecodable<T: DeserializeOwned>(
    values: impl IntoIterator<Item = (String, Vec<u8>)>,
) -> Vec<String> {
    let fault = |(what, json): (String, Vec<u8>)| match str::from_utf8(&json) {
        Ok(json) => decode::<T>(json, &what)
            .err()
            .map(|fault| fault.to_string()),
        Err(_) => Some(format!("{what} is not UTF-8")),
    };
    values.into_iter().filter_map(fault).collect()
}

impl Reader {
    /// What is wrong with each damaged character or ban.
    pub async fn damaged_rows(&mut self) -> Result<Vec<String>> {
        let mut damage = Vec::new();
        let ids = query_scalar!(r#"SELECT person AS "person!" FROM characters"#);
        for id in ids.fetch_all(self.db()).await? {
            match self.character(PersonId(id)).await {
                Err(Fault::Damaged(why)) => damage.push(format!("person {id}: {why}")),
                read => drop(read?),
            }
        }
        let bans = query!(r#"SELECT id, CAST(ban AS BLOB) AS "json!: Vec<u8>" FROM bans"#)
            .fetch_all(self.db())
            .await?;
        damage.extend(undecodable::<GameBan>(
            bans.into_iter()
                .map(|row| (format!("ban {}", row.id), row.json)),
        ));
        Ok(damage)
    }
}
