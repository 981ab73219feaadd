//! The site's lists of players: by name, and by who is busy. Both include only listed players.

use sqlx::{query_as, query_scalar};

use super::Reader;
use super::fault::Result;
use crate::game::{Person, PersonId};

/// A part of a list, and the length of the whole list. `total` is zero if the part is past the end.
pub struct Excerpt<T> {
    pub total: i64,
    pub items: Vec<T>,
}

pub struct Search<'a> {
    /// Part of a name or of a `setname`. With it, monsters are found too.
    pub text: &'a str,
    /// The people who match by their present nick.
    pub by_nick: Vec<PersonId>,
    /// Only those who are online, training or questing.
    pub is_busy: bool,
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

/// A case-insensitive GLOB pattern for `text`. A space also matches the `_` that stands for it in a bridged name.
/// SQLite folds only ASCII, so each letter becomes a class of its two cases. On IRC, `[` and `{` are such a pair.
fn glob_for(text: &str) -> String {
    let class = |letter: char| match letter {
        ' ' => "[ _]".into(),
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
    text.chars().map(class).collect()
}

impl Reader {
    /// The matching players, ordered by name.
    pub async fn search(
        &mut self,
        search: &Search<'_>,
        offset: i64,
        limit: i64,
    ) -> Result<Excerpt<PersonId>> {
        // Without a search text, the index gives the order.
        // With one, the matches are found in one pass and then sorted.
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
                         AND (name GLOB ?1 OR profile ->> '$.phrases.name' GLOB ?1 OR id IN (SELECT value FROM json_each(?5)))
                       UNION ALL
                       SELECT id, name_key FROM shown CROSS JOIN characters ON person = id WHERE is_monster AND NOT ?2 AND name GLOB ?1
                   )
                   SELECT id AS "id!: i64", (SELECT count(*) FROM found) AS "total!: i64"
                   FROM found ORDER BY name_key LIMIT ?3 OFFSET ?4"#,
                format!("*{}*", glob_for(search.text)),
                search.is_busy,
                limit,
                offset,
                serde_json::to_string(&search.by_nick)?
            );
            fitting.fetch_all(self.db()).await?
        };
        Ok(excerpt(&rows))
    }

    /// Someone whose name differs from this one only by case, in any script.
    pub async fn person_in_any_case(&mut self, name: &str) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT id AS "id!" FROM people WHERE status = 'playing' AND has_played AND name GLOB ?"#,
            glob_for(name)
        );
        let id = id.fetch_optional(self.db()).await?;
        self.found(id).await
    }

    /// The players who are online, training or questing, highest level first.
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
}
