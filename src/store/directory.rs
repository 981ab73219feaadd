//! The site's lists of players: by name, by where they are, and by what they own. Each has only those who are listed.

use sqlx::{query, query_as, query_scalar};

use super::Reader;
use super::fault::Result;
use crate::game::boss::BossId;
use crate::game::{PersonId, Time};

/// A part of a list, and the length of the whole. That is zero past its end.
pub struct Excerpt<T> {
    pub total: i64,
    pub items: Vec<T>,
}

pub struct Search<'a> {
    /// Part of a name, of a `setname`, or of the nick of someone who is online.
    pub text: &'a str,
    /// Only those who are online, training or questing.
    pub is_busy: bool,
}

pub struct Quester {
    pub name: String,
    /// Empty for a quest that has no place.
    pub place: String,
    /// When they are expected. Whether they fall sooner is a secret.
    pub due: Time,
    /// How many are at that place.
    pub company: i64,
}

struct Found {
    id: i64,
    total: i64,
}

fn excerpt(rows: &[Found]) -> Excerpt<PersonId> {
    Excerpt {
        total: rows.first().map_or(0, |row| row.total),
        items: rows.iter().map(|row| PersonId(row.id)).collect(),
    }
}

/// SQLite folds only ASCII, so each letter becomes a class of its two cases, which for IRC include `[` and `{`.
fn glob_for(text: &str) -> String {
    let class = |letter: char| match letter {
        '[' | '{' => "[[{]".into(),
        ']' | '}' => "[]}]".into(),
        '\\' | '|' => "[\\|]".into(),
        '^' | '~' => "[~^]".into(),
        _ => format!(
            "[{}{}{letter}]",
            letter.to_lowercase(),
            letter.to_uppercase()
        ),
    };
    format!("*{}*", text.chars().map(class).collect::<String>())
}

impl Reader {
    /// In the order of their names.
    pub async fn search(
        &mut self,
        search: &Search<'_>,
        offset: i64,
        limit: i64,
    ) -> Result<Excerpt<PersonId>> {
        // Everyone is read in the index's order. Those who fit a text are found in one pass, and sorted.
        let rows = if search.text.is_empty() {
            let everyone = query_as!(
                Found,
                r#"SELECT id AS "id!", (SELECT count(*) FROM listed WHERE NOT ?1 OR is_busy) AS "total!: i64"
                   FROM people CROSS JOIN listed ON person = id WHERE NOT ?1 OR is_busy
                   ORDER BY name_key LIMIT ?2 OFFSET ?3"#,
                search.is_busy,
                limit,
                offset
            );
            everyone.fetch_all(self.db()).await?
        } else {
            let fitting = query_as!(
                Found,
                r#"WITH found AS MATERIALIZED (
                       SELECT id, name_key FROM listed CROSS JOIN people ON id = person
                       WHERE (NOT ?2 OR is_busy)
                         AND (name GLOB ?1 OR profile ->> '$.phrases.name' GLOB ?1 OR (is_online AND id IN (
                             SELECT person FROM guises WHERE substr(hostmask, 1, instr(hostmask, '!') - 1) GLOB ?1
                         )))
                   )
                   SELECT id AS "id!: i64", (SELECT count(*) FROM found) AS "total!: i64"
                   FROM found ORDER BY name_key LIMIT ?3 OFFSET ?4"#,
                glob_for(search.text),
                search.is_busy,
                limit,
                offset
            );
            fitting.fetch_all(self.db()).await?
        };
        Ok(excerpt(&rows))
    }

    /// Those who are online, training or questing, highest first.
    pub async fn busy_characters(&mut self, limit: i64) -> Result<Excerpt<PersonId>> {
        let rows = query_as!(
            Found,
            r#"WITH busy AS MATERIALIZED (SELECT person, level FROM listed WHERE is_busy)
               SELECT person AS "id!: i64", (SELECT count(*) FROM busy) AS "total!: i64"
               FROM busy ORDER BY level DESC, person LIMIT ?"#,
            limit
        );
        Ok(excerpt(&rows.fetch_all(self.db()).await?))
    }

    /// A part of each place's questers, or of one place's, with the first who are due back first.
    pub async fn questers(
        &mut self,
        place: Option<&str>,
        offset: i64,
        limit: i64,
    ) -> Result<Vec<Quester>> {
        let rows = query!(
            r#"SELECT name, place AS "place!: String", due AS "due!: i64", company AS "company!: i64" FROM (
                   SELECT person, place, due, count(*) OVER (PARTITION BY place) AS company,
                          row_number() OVER (PARTITION BY place ORDER BY due, person) AS number
                   FROM (
                       SELECT person, coalesce(place ->> 'id', '') AS place, departed_at + hours * 3600000 AS due
                       FROM quest_members CROSS JOIN characters USING (person) CROSS JOIN quests ON quests.id = quest
                       WHERE is_listed
                   ) WHERE ?1 IS NULL OR place = ?1
               ) CROSS JOIN people ON id = person
               WHERE number > ?2 AND number <= ?2 + ?3 ORDER BY due, person"#,
            place,
            offset,
            limit
        );
        let rows = rows.fetch_all(self.db()).await?;
        let questers = rows.into_iter().map(|row| Quester {
            name: row.name,
            place: row.place,
            due: Time(row.due),
            company: row.company,
        });
        Ok(questers.collect())
    }

    /// The names of a relic's owners, the oldest characters first.
    pub async fn owners(
        &mut self,
        relic: &str,
        offset: i64,
        limit: i64,
    ) -> Result<Excerpt<String>> {
        let total = query_scalar!(
            "SELECT count(*) FROM relic_copies JOIN characters USING (person) WHERE relic = ? AND is_listed",
            relic
        );
        let names = query_scalar!(
            "SELECT name FROM people WHERE id IN (
                 SELECT person FROM relic_copies JOIN characters USING (person) WHERE relic = ? AND is_listed
                 ORDER BY person LIMIT ? OFFSET ?
             )",
            relic,
            limit,
            offset
        );
        Ok(Excerpt {
            total: total.fetch_one(self.db()).await?,
            items: names.fetch_all(self.db()).await?,
        })
    }

    /// The names of those who have struck a boss hardest, and their damage.
    pub async fn top_strikers(
        &mut self,
        boss: BossId,
        limit: i64,
    ) -> Result<Excerpt<(String, i64)>> {
        let total = query_scalar!(
            "SELECT count(*) FROM strikers CROSS JOIN characters USING (person) WHERE boss = ? AND is_listed",
            boss.0
        );
        let best = query!(
            "SELECT name, damage FROM strikers CROSS JOIN characters USING (person) CROSS JOIN people ON id = person
             WHERE boss = ? AND is_listed ORDER BY damage DESC, struck_at LIMIT ?",
            boss.0,
            limit
        );
        let best = best.fetch_all(self.db()).await?;
        Ok(Excerpt {
            total: total.fetch_one(self.db()).await?,
            items: best.into_iter().map(|row| (row.name, row.damage)).collect(),
        })
    }
}
