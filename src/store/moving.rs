//! The statements behind `idlequest move`, which reach every stored name of an origin.

use std::collections::BTreeMap;

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::Origin;
use crate::game::{Level, PersonId};

impl Reader {
    /// Those who are named after an origin, highest first.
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

    /// Every address that is stored in a column of its own.
    pub async fn addresses(&mut self) -> Result<Vec<String>> {
        let addresses = query_scalar!(
            r#"SELECT home AS "address!: String" FROM people UNION SELECT address FROM brawlers
               UNION SELECT address FROM brawl_bans WHERE address NOT NULL"#
        );
        Ok(addresses.fetch_all(self.db()).await?)
    }

    /// Every room that [`Store::rename_room`] would change.
    pub async fn mentioned_rooms(&mut self) -> Result<Vec<String>> {
        let rooms = query_scalar!(
            r#"SELECT room AS "room!: String" FROM (
                   SELECT room FROM relayed UNION SELECT channel_key FROM relic_rolls UNION SELECT channel_key FROM challenges
                   UNION SELECT venue FROM quest_members UNION SELECT training ->> '$.venue' FROM characters
                   UNION SELECT value ->> '$.venue' FROM characters, json_each(plan, '$.queue')
               ) WHERE typeof(room) = 'text'"#
        );
        Ok(rooms.fetch_all(self.db()).await?)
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
}

impl Store {
    pub async fn rename_addresses(&mut self, new_by_old: &BTreeMap<String, String>) -> Result<()> {
        let json = serde_json::to_string(new_by_old)?;
        query!(
            "UPDATE people SET home = value FROM json_each(?) WHERE home = key;
             UPDATE brawlers SET address = value FROM json_each(?) WHERE address = key;
             UPDATE brawl_bans SET address = value FROM json_each(?) WHERE address = key",
            json,
            json,
            json
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// Changes where things were started, and so where their ends are told.
    pub async fn rename_room(&mut self, old: &str, new: &str) -> Result<()> {
        query!(
            "UPDATE OR REPLACE relayed SET room = ? WHERE room = ?;
             UPDATE relic_rolls SET channel_key = ? WHERE channel_key = ?;
             UPDATE challenges SET channel_key = ? WHERE channel_key = ?;
             UPDATE quest_members SET venue = ? WHERE venue = ?",
            new,
            old,
            new,
            old,
            new,
            old,
            new,
            old
        )
        .execute(self.writer().await?)
        .await?;
        query!(
            "UPDATE characters SET training = replace(training, ?1, ?2), plan = replace(plan, ?1, ?2)
             WHERE instr(training, ?1) OR instr(plan, ?1)",
            format!(r#""venue":{}"#, serde_json::to_string(old)?),
            format!(r#""venue":{}"#, serde_json::to_string(new)?)
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// Moves accounts, logins, monsters' ties and claims. One that is taken on the other origin is left behind.
    pub async fn move_identities(&mut self, from: &Origin, to: &Origin) -> Result<()> {
        query!(
            "UPDATE OR IGNORE identities SET origin = ? WHERE origin = ?;
             UPDATE claims SET origin = ? WHERE origin = ? AND due_at NOT NULL",
            to.name(),
            from.name(),
            to.name(),
            from.name()
        )
        .execute(self.writer().await?)
        .await?;
        let casemapping = self.casemapping(to).await?;
        self.refold_accounts(to, casemapping).await
    }

    /// Forgets the accounts, logins, monsters' ties and claims on an origin. Returns the names that lose an account.
    pub async fn drop_identities(&mut self, origin: &Origin) -> Result<Vec<String>> {
        let names = query_scalar!(
            "SELECT name FROM people WHERE id IN (SELECT person FROM identities WHERE proof = 'account' AND origin = ?)
             ORDER BY name_key",
            origin.name()
        );
        let names = names.fetch_all(self.db()).await?;
        query!(
            "DELETE FROM identities WHERE origin = ?;
             DELETE FROM guises WHERE origin = ?;
             DELETE FROM claims WHERE origin = ? AND due_at NOT NULL",
            origin.name(),
            origin.name(),
            origin.name()
        )
        .execute(self.writer().await?)
        .await?;
        Ok(names)
    }

    /// Drops what is known of an origin whose players have moved. A relay's first far side goes with them.
    pub async fn forget_origin(&mut self, from: &Origin, to: &Origin) -> Result<()> {
        query!(
            "UPDATE OR IGNORE relay_sources SET relay = ? WHERE relay = ?;
             DELETE FROM relay_sources WHERE relay = ?;
             DELETE FROM origins WHERE name = ?",
            to.name(),
            from.name(),
            from.name(),
            from.name()
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }
}
