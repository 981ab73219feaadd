//! People: their names, accounts, passwords and logins.

use sqlx::{query, query_scalar};

use super::{Result, Store};
use crate::chat::{Casemapping, Nick, Sender};
use crate::game::{Person, PersonId, Time};

const REMEMBERED_LOGINS: i64 = 10;

/// Each checked query has a row type of its own, so only a macro can read the same columns from several.
macro_rules! person_in {
    ($row:ident, $id:expr) => {
        Person {
            id: $id,
            nick: $row.name.clone(),
            name: $row.name,
            home: $row.home,
            account: $row.account_key,
            has_password: $row.has_password,
            is_monster: $row.is_monster,
            monster_tie: $row.monster_tie,
            opted_out: $row.opted_out,
            has_played: $row.has_played,
        }
    };
}
pub(super) use person_in;

impl Store {
    pub async fn person(&mut self, id: PersonId) -> Result<Person> {
        let row = query!(
            r#"SELECT name, home, account_key, password IS NOT NULL AS "has_password!: bool",
                      is_monster AS "is_monster: bool", monster_tie, opted_out AS "opted_out: bool",
                      has_played AS "has_played: bool"
               FROM people WHERE id = ?"#,
            id.0
        )
        .fetch_one(&mut self.db)
        .await?;
        Ok(person_in!(row, id))
    }

    async fn found(&mut self, id: Option<i64>) -> Result<Option<Person>> {
        match id {
            Some(id) => self.person(PersonId(id)).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn person_named(&mut self, name: &Nick) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT id AS "id!" FROM people WHERE name_key = ?"#,
            name.key()
        )
        .fetch_optional(&mut self.db)
        .await?;
        self.found(id).await
    }

    pub async fn person_with_account(&mut self, account: &Nick) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT id AS "id!" FROM people WHERE account_key = ?"#,
            account.key()
        )
        .fetch_optional(&mut self.db)
        .await?;
        self.found(id).await
    }

    pub async fn person_logged_in(&mut self, sender: &Sender) -> Result<Option<Person>> {
        let id = query_scalar!(
            "SELECT person FROM logins WHERE hostmask = ?",
            sender.hostmask()
        )
        .fetch_optional(&mut self.db)
        .await?;
        self.found(id).await
    }

    /// The first of `name`, `name2`, `name3`... that nobody has.
    pub async fn free_name(&mut self, name: &str, casemapping: Casemapping) -> Result<Nick> {
        let mut candidate = casemapping.nick(name);
        let mut number = 1;
        while self.person_named(&candidate).await?.is_some() {
            number += 1;
            candidate = casemapping.nick(&format!("{name}{number}"));
        }
        Ok(candidate)
    }

    pub async fn add_person(&mut self, name: &Nick, home: &str) -> Result<Person> {
        let added = query!(
            "INSERT INTO people (name, name_key, home) VALUES (?, ?, ?)",
            name.as_str(),
            name.key(),
            home
        )
        .execute(self.write().await?)
        .await?;
        let id = PersonId(added.last_insert_rowid());
        let name = name.to_string();
        Ok(Person {
            id,
            nick: name.clone(),
            name,
            home: home.into(),
            ..Person::default()
        })
    }

    /// In one statement, adds those senders whose nick and hostmask are both new. Returns their folded nicks.
    pub async fn add_strangers(&mut self, senders: &[&Sender]) -> Result<Vec<(PersonId, String)>> {
        let rows: Vec<_> = (senders.iter())
            .map(|sender| {
                (
                    sender.nick.as_str(),
                    sender.nick.key(),
                    &sender.address,
                    sender.hostmask(),
                )
            })
            .collect();
        let added = query!(
            r#"INSERT INTO people (name, name_key, home)
               SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)
               WHERE NOT EXISTS (SELECT 1 FROM logins WHERE hostmask = value ->> 3)
               ON CONFLICT DO NOTHING
               RETURNING id AS "id!: i64", name_key AS "name_key!: String""#,
            serde_json::to_string(&rows)?
        )
        .fetch_all(self.write().await?)
        .await?;
        Ok(added
            .into_iter()
            .map(|row| (PersonId(row.id), row.name_key))
            .collect())
    }

    /// Saves everything but the name and the password.
    pub async fn save_person(&mut self, person: &Person) -> Result<()> {
        query!(
            "UPDATE people SET home = ?, account_key = ?, is_monster = ?, monster_tie = ?, opted_out = ?,
                               has_played = ?
             WHERE id = ?",
            person.home,
            person.account,
            person.is_monster,
            person.monster_tie,
            person.opted_out,
            person.has_played,
            person.id.0
        )
        .execute(self.write().await?)
        .await?;
        query!(
            "UPDATE characters SET is_listed = ? WHERE person = ?",
            person.is_listed(),
            person.id.0
        )
        .execute(&mut self.db)
        .await?;
        Ok(())
    }

    pub async fn rename(&mut self, id: PersonId, name: &Nick) -> Result<()> {
        query!(
            "UPDATE people SET name = ?, name_key = ? WHERE id = ?",
            name.as_str(),
            name.key(),
            id.0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    pub async fn password_hash(&mut self, id: PersonId) -> Result<Option<String>> {
        Ok(
            query_scalar!("SELECT password FROM people WHERE id = ?", id.0)
                .fetch_one(&mut self.db)
                .await?,
        )
    }

    /// Also forgets every login made with the old password.
    pub async fn set_password(&mut self, id: PersonId, hash: Option<&str>) -> Result<()> {
        query!("UPDATE people SET password = ? WHERE id = ?", hash, id.0)
            .execute(self.write().await?)
            .await?;
        query!("DELETE FROM logins WHERE person = ?", id.0)
            .execute(&mut self.db)
            .await?;
        Ok(())
    }

    pub async fn remember_login(&mut self, id: PersonId, sender: &Sender, now: Time) -> Result<()> {
        query!(
            "INSERT OR REPLACE INTO logins VALUES (?, ?, ?)",
            sender.hostmask(),
            id.0,
            now.0
        )
        .execute(self.write().await?)
        .await?;
        query!(
            "DELETE FROM logins WHERE hostmask IN (
                 SELECT hostmask FROM logins WHERE person = ? ORDER BY at DESC LIMIT -1 OFFSET ?
             )",
            id.0,
            REMEMBERED_LOGINS
        )
        .execute(&mut self.db)
        .await?;
        Ok(())
    }

    pub async fn forget_login(&mut self, sender: &Sender) -> Result<()> {
        query!("DELETE FROM logins WHERE hostmask = ?", sender.hostmask())
            .execute(self.write().await?)
            .await?;
        Ok(())
    }

    /// Folds every name anew. Where two now count as one, the later takes a number, so neither is lost.
    pub(super) async fn refold_names(&mut self, casemapping: Casemapping) -> Result<()> {
        let unusual = query!(
            r#"SELECT id AS "id!", name, name_key, account_key FROM people
               WHERE name GLOB '*[^0-9A-Za-z_-]*' OR account_key GLOB '*[^0-9a-z_-]*' ORDER BY id"#
        )
        .fetch_all(&mut self.db)
        .await?;
        for row in unusual {
            if casemapping.fold(&row.name) != row.name_key {
                let name = self.free_name(&row.name, casemapping).await?;
                self.rename(PersonId(row.id), &name).await?;
            }
            let account = row.account_key.map(|account| casemapping.fold(&account));
            query!(
                "UPDATE OR IGNORE people SET account_key = ? WHERE id = ?",
                account,
                row.id
            )
            .execute(self.write().await?)
            .await?;
        }
        Ok(())
    }
}
