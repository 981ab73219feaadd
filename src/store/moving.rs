//! The SQL behind `idlequest move`, which renames an origin everywhere that it is stored.

use std::collections::BTreeMap;

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Name, Origin, Room};
use crate::game::{Level, PersonId};

/// The renaming of a network or a relay.
#[derive(Debug)]
pub struct OriginChange {
    pub from: Origin,
    pub to: Origin,
    pub is_relay: bool,
}

impl OriginChange {
    /// The new form of a room, if it changes. A relay has no rooms of its own.
    pub fn room(&self, old: &str) -> Option<String> {
        let (origin, rest) = Origin::unqualify(old);
        (!self.is_relay && origin == self.from && !rest.is_empty()).then(|| self.to.qualify(rest))
    }

    /// The new form of an address, an account or a mask, if it changes.
    /// For a bridged player, these end in the relay's name.
    pub fn address(&self, old: &str) -> Option<String> {
        if !self.is_relay {
            return self.room(old);
        }
        let name = Name::parse(old);
        (*name.origin() == self.from).then(|| Name::new(&self.to, name.nick()).to_string())
    }

    /// A JSON object that maps each of `old` to its new form, leaving out those that do not change.
    pub fn renaming(
        &self,
        old: Vec<String>,
        new: fn(&Self, &str) -> Option<String>,
    ) -> Result<String> {
        let changed = old
            .into_iter()
            .filter_map(|old| new(self, &old).map(|new| (old, new)));
        Ok(serde_json::to_string(&changed.collect::<BTreeMap<_, _>>())?)
    }
}

impl Reader {
    /// The people whose names belong to this origin, highest level first.
    pub async fn people_from(&mut self, origin: &Origin) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT id AS "id!" FROM people LEFT JOIN characters ON person = id
               WHERE iif(instr(name, '@'), substr(name, instr(name, '@') + 1), '') = ? AND name NOT GLOB '* *'
               ORDER BY level DESC, id"#,
            origin.name()
        );
        let ids = ids.fetch_all(self.db()).await?;
        Ok(ids.into_iter().map(PersonId).collect())
    }

    /// `None` for someone without a character.
    pub async fn level_of(&mut self, id: PersonId) -> Result<Option<Level>> {
        let level = query_scalar!("SELECT level FROM characters WHERE person = ?", id.0);
        Ok(level.fetch_optional(self.db()).await?.map(Level::new))
    }

    /// The pairs of people who have an account of the same name, one on each of these origins.
    pub async fn account_twins(
        &mut self,
        one: &Origin,
        other: &Origin,
    ) -> Result<Vec<[PersonId; 2]>> {
        let rows = query!(
            r#"SELECT one.person AS "one!", other.person AS "other!" FROM identities one JOIN identities other USING (proof, subject)
               WHERE proof = 'account' AND one.origin = ? AND other.origin = ? AND one.person <> other.person"#,
            one.name(),
            other.name()
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows
            .into_iter()
            .map(|row| [PersonId(row.one), PersonId(row.other)])
            .collect())
    }

    /// The room with this key before and after a move, if it moves.
    pub async fn moved_room(
        &mut self,
        change: &OriginChange,
        key: &str,
    ) -> Result<Option<[Room; 2]>> {
        if change.room(key).is_none() {
            return Ok(None);
        }
        let (origin, channel) = Origin::unqualify(key);
        let old = Room {
            channel: self.casemapping(&origin).await?.channel(channel),
            origin,
        };
        let new = Room {
            channel: self.casemapping(&change.to).await?.channel(channel),
            origin: change.to.clone(),
        };
        Ok(Some([old, new]))
    }
}

impl Store {
    pub async fn move_homes(&mut self, change: &OriginChange) -> Result<()> {
        let homes = query_scalar!("SELECT DISTINCT home FROM people")
            .fetch_all(self.db())
            .await?;
        self.execute(query!(
            "UPDATE people SET home = value FROM json_each(?) WHERE home = key",
            change.renaming(homes, OriginChange::address)?
        ))
        .await
    }

    /// Renames the rooms where bridged players were heard, and where the ends of trainings are announced.
    pub async fn move_rooms(&mut self, change: &OriginChange) -> Result<()> {
        let rooms = query_scalar!(
            r#"SELECT room AS "room!: String" FROM (
                   SELECT room FROM relayed UNION SELECT training ->> '$.venue' FROM characters
                   UNION SELECT value ->> '$.venue' FROM characters, json_each(plan, '$.queue')
               ) WHERE typeof(room) = 'text'"#
        );
        for old in rooms.fetch_all(self.db()).await? {
            let Some(new) = change.room(&old) else {
                continue;
            };
            self.execute(query!(
                "UPDATE OR REPLACE relayed SET room = ? WHERE room = ?",
                new,
                old
            ))
            .await?;
            self.execute(query!(
                "UPDATE characters SET training = replace(training, ?1, ?2), plan = replace(plan, ?1, ?2)
                 WHERE instr(training, ?1) OR instr(plan, ?1)",
                format!(r#""venue":{}"#, serde_json::to_string(&old)?),
                format!(r#""venue":{}"#, serde_json::to_string(&new)?)
            )).await?;
        }
        Ok(())
    }

    /// Moves accounts, logins, monster identities and claims. An identity that already exists on `to` is not moved.
    pub async fn move_identities(&mut self, from: &Origin, to: &Origin) -> Result<()> {
        self.execute(query!(
            "UPDATE OR IGNORE identities SET origin = ? WHERE origin = ?;
             UPDATE claims SET origin = ? WHERE origin = ? AND due_at NOT NULL",
            to.name(),
            from.name(),
            to.name(),
            from.name()
        ))
        .await?;
        let casemapping = self.casemapping(to).await?;
        self.refold_accounts(to, casemapping).await
    }

    /// Deletes the accounts, logins, monster identities and claims on an origin.
    /// Returns the names that lose an account.
    pub async fn drop_identities(&mut self, origin: &Origin) -> Result<Vec<String>> {
        let names = query_scalar!(
            "SELECT name FROM people WHERE id IN (SELECT person FROM identities WHERE proof = 'account' AND origin = ?)
             ORDER BY name_key",
            origin.name()
        );
        let names = names.fetch_all(self.db()).await?;
        self.execute(query!(
            "DELETE FROM identities WHERE origin = ?;
             DELETE FROM remembered_nicks WHERE origin = ?;
             DELETE FROM claims WHERE origin = ? AND due_at NOT NULL",
            origin.name(),
            origin.name(),
            origin.name()
        ))
        .await?;
        Ok(names)
    }

    /// Deletes the record of an origin whose players have moved. A relay's first source moves to `to`.
    pub async fn forget_origin(&mut self, from: &Origin, to: &Origin) -> Result<()> {
        self.execute(query!(
            "UPDATE OR IGNORE relay_sources SET relay = ? WHERE relay = ?;
             DELETE FROM relay_sources WHERE relay = ?;
             DELETE FROM origins WHERE name = ?",
            to.name(),
            from.name(),
            from.name(),
            from.name()
        ))
        .await
    }
}
