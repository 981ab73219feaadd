//! People and their names.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Casemapping, Name, Nick, Origin, UserHost};
use crate::game::{Person, PersonId};

/// Builds a `Person` from a row. This is a macro because each checked query has its own row type.
macro_rules! person_in {
    ($row:ident, $id:expr) => {
        $crate::game::Person {
            id: $id,
            identities: $crate::store::fault::decode(&$row.identities, "an identity")?,
            nick: $row.name.clone(),
            name: $crate::chat::Name::parse(&$row.name),
            home: $crate::chat::UserHost::parse(&$row.home),
            has_password: $row.has_password,
            kind: if $row.is_monster {
                $crate::game::Kind::Monster
            } else {
                $crate::game::Kind::Player
            },
            status: $row.status.parse().unwrap_or_default(),
            has_played: $row.has_played,
        }
    };
}
pub(super) use person_in;

/// Someone to be added, unless the name is taken or the hostmask has a login.
#[derive(serde::Serialize)]
pub struct Stranger<'a> {
    pub name: &'a str,
    pub name_key: &'a str,
    pub home: String,
    pub origin: &'a Origin,
    pub hostmask: String,
}

impl Reader {
    pub async fn person(&mut self, id: PersonId) -> Result<Person> {
        let row = query!(
            r#"SELECT name, home, password NOT NULL AS "has_password!: bool", is_monster AS "is_monster: bool",
                      status, has_played AS "has_played: bool",
                      (SELECT json_group_array(json_object('origin', origin, 'proof', proof, 'subject', subject))
                       FROM identities WHERE person = people.id AND proof <> 'login') AS "identities!: String"
               FROM people WHERE id = ?"#,
            id.0
        )
        .fetch_one(self.db())
        .await?;
        Ok(person_in!(row, id))
    }

    pub(super) async fn found(&mut self, id: Option<i64>) -> Result<Option<Person>> {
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
        .fetch_optional(self.db())
        .await?;
        self.found(id).await
    }

    /// Up to a few people who have this name on another network or behind a relay, with their full names.
    pub async fn namesakes(&mut self, nick: &str) -> Result<Vec<(PersonId, String)>> {
        let mut folded = Casemapping::ALL
            .map(|casemapping| casemapping.fold(nick))
            .to_vec();
        folded.sort();
        folded.dedup();
        let mut namesakes = Vec::new();
        for key in folded {
            // `A` and `0` follow `@` and `/` in ASCII, so these ranges are prefix searches.
            let rows = query!(
                r#"SELECT id AS "id!", name FROM shown
                   WHERE ((name_key > ?1 || '@' AND name_key < ?1 || 'A') OR (name_key > ?1 || '/' AND name_key < ?1 || '0'))
                   AND NOT is_monster LIMIT 5"#,
                key
            );
            for row in rows.fetch_all(self.db()).await? {
                if self
                    .casemapping(Name::parse(&row.name).origin())
                    .await?
                    .fold(nick)
                    == key
                {
                    namesakes.push((PersonId(row.id), row.name));
                }
            }
        }
        Ok(namesakes)
    }

    /// The character name for the first of `nick`, `nick2`, `nick3`... that nobody on this origin has.
    pub async fn free_name(
        &mut self,
        origin: &Origin,
        nick: &str,
        casemapping: Casemapping,
    ) -> Result<Nick> {
        let mut candidate = casemapping.nick(&Name::new(origin, nick));
        let mut number = 1;
        while self.person_named(&candidate).await?.is_some() {
            number += 1;
            candidate = casemapping.nick(&Name::new(origin, &format!("{nick}{number}")));
        }
        Ok(candidate)
    }
}

impl Store {
    pub async fn add_person(&mut self, name: &Nick, home: &UserHost) -> Result<Person> {
        let added = query!(
            "INSERT INTO people (name, name_key, home) VALUES (?, ?, ?)",
            name.as_str(),
            name.key(),
            home.as_str()
        )
        .execute(self.writer().await?)
        .await?;
        Ok(Person {
            id: PersonId(added.last_insert_rowid()),
            name: Name::parse(name.as_str()),
            nick: name.to_string(),
            home: home.clone(),
            ..Person::default()
        })
    }

    /// Adds the strangers in one statement, and returns the id and the folded name of each one that was added.
    pub async fn add_strangers(
        &mut self,
        strangers: &[Stranger<'_>],
    ) -> Result<Vec<(PersonId, String)>> {
        let added = query!(
            r#"INSERT INTO people (name, name_key, home)
               SELECT value ->> 'name', value ->> 'name_key', value ->> 'home' FROM jsonb_each(?)
               WHERE NOT EXISTS (
                   SELECT 1 FROM identities
                   WHERE proof = 'login' AND origin = value ->> 'origin' AND subject = value ->> 'hostmask'
               )
               ON CONFLICT DO NOTHING
               RETURNING id AS "id!: i64", name_key AS "name_key!: String""#,
            serde_json::to_string(strangers)?
        )
        .fetch_all(self.writer().await?)
        .await?;
        Ok(added
            .into_iter()
            .map(|row| (PersonId(row.id), row.name_key))
            .collect())
    }

    /// Saves everything but the name, the password and the logins.
    pub async fn save_person(&mut self, person: &Person) -> Result<()> {
        let PersonId(id) = person.id;
        self.execute(query!(
            "UPDATE people SET home = ?, is_monster = ?, status = ?, has_played = ? WHERE id = ?;
             UPDATE characters SET is_listed = ? WHERE person = ?;
             DELETE FROM identities WHERE person = ? AND proof <> 'login';
             INSERT INTO identities (person, proof, origin, subject)
             SELECT ?, value ->> 'proof', value ->> 'origin', value ->> 'subject' FROM json_each(?)",
person.home.as_str(),
            person.is_monster(),
            <&str>::from(person.status),
            person.has_played,
            id,
            person.is_listed(),
            id,
            id,
            id,
            serde_json::to_string(&person.identities)?
        )).await
    }

    pub async fn rename(&mut self, id: PersonId, name: &Nick) -> Result<()> {
        self.execute(query!(
            "UPDATE people SET name = ?, name_key = ? WHERE id = ?",
            name.as_str(),
            name.key(),
            id.0
        ))
        .await
    }

    /// Case-folds an origin's names under a new casemapping. If two collide, one gets a number so that neither is lost.
    pub(super) async fn refold_names(
        &mut self,
        origin: &Origin,
        casemapping: Casemapping,
    ) -> Result<()> {
        let unusual = query!(r#"SELECT id AS "id!", name, name_key FROM people WHERE name GLOB '*[^0-9A-Za-z_@-]*' AND name NOT GLOB '* *' ORDER BY id"#)
            .fetch_all(self.db())
            .await?;
        for row in unusual {
            let old = Name::parse(&row.name);
            if old.origin() == origin && casemapping.fold(&row.name) != row.name_key {
                let name = self.free_name(origin, old.nick(), casemapping).await?;
                self.rename(PersonId(row.id), &name).await?;
            }
        }
        Ok(())
    }
}
