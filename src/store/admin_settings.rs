//! What admins have set for the whole game.

use sqlx::{query, query_scalar};

use super::fault::{Result, decode, skip_damaged};
use super::{Reader, Store};
use crate::chat::{ChannelEntry, Chatter, Mask, Origin};
use crate::game::{BanTimer, Filter, GameBan};

/// A greeting or a farewell.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Greeting {
    #[default]
    Off,
    /// The theme's line.
    Default,
    Custom(String),
}

impl Greeting {
    pub fn new(text: &str) -> Self {
        match text.to_ascii_lowercase().as_str() {
            "off" => Self::Off,
            "default" => Self::Default,
            _ => Self::Custom(text.into()),
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Off => "off",
            Self::Default => "default",
            Self::Custom(text) => text,
        }
    }
}

/// A channel that an admin has joined or parted, whatever the configuration says.
#[derive(Clone, Debug)]
pub struct ChannelChange {
    pub origin: Origin,
    pub channel: ChannelEntry,
    pub is_joined: bool,
}

/// The admins' settings. Every command consults them, so they are kept in memory and replaced after each change.
#[derive(Clone, Debug, Default)]
pub struct AdminSettings {
    pub greeting: Greeting,
    pub farewell: Greeting,
    pub ignored: Vec<Mask>,
    /// The accounts or addresses of the admins who have debugging on.
    pub debuggers: Vec<String>,
    /// The chatter levels that admins have set, each with the name of its room.
    pub chatter: Vec<(String, Chatter)>,
    pub channel_changes: Vec<ChannelChange>,
    pub bans: Vec<GameBan>,
    pub filter: Filter,
}

impl AdminSettings {
    /// The channels where the game is played on a network: the configured ones, with admins' joins and parts applied.
    pub fn channels(&self, origin: &Origin, configured: &[ChannelEntry]) -> Vec<ChannelEntry> {
        let mut channels = configured.to_vec();
        for change in self
            .channel_changes
            .iter()
            .filter(|change| change.origin == *origin)
        {
            channels.retain(|entry| !entry.is_called(&change.channel.name));
            channels.extend(change.is_joined.then(|| change.channel.clone()));
        }
        channels
    }

    /// Whether `other` has the same ignores, bans and filter, and so lets the same people play the same characters.
    pub fn admits_like(&self, other: &Self) -> bool {
        let ours = self.bans.iter().map(|ban| (&ban.reach, &ban.people));
        let theirs = other.bans.iter().map(|ban| (&ban.reach, &ban.people));
        self.ignored == other.ignored && self.filter == other.filter && ours.eq(theirs)
    }
}

impl Reader {
    pub async fn admin_settings(&mut self) -> Result<AdminSettings> {
        let world = query!("SELECT greeting, farewell FROM world")
            .fetch_one(self.db())
            .await?;
        let ignored = query_scalar!("SELECT mask FROM ignored")
            .fetch_all(self.db())
            .await?;
        let debuggers = query_scalar!("SELECT identity FROM debuggers")
            .fetch_all(self.db())
            .await?;
        let chatter = query!("SELECT room, chatter FROM room_chatter")
            .fetch_all(self.db())
            .await?;
        let words = query_scalar!("SELECT word FROM filtered_words")
            .fetch_all(self.db())
            .await?;
        Ok(AdminSettings {
            greeting: Greeting::new(&world.greeting),
            farewell: Greeting::new(&world.farewell),
            ignored: ignored
                .iter()
                .filter_map(|mask| mask.parse().ok())
                .collect(),
            debuggers,
            chatter: chatter
                .into_iter()
                .filter_map(|row| Some((row.room, row.chatter.parse().ok()?)))
                .collect(),
            channel_changes: self.channel_changes().await?,
            bans: self.game_bans().await?,
            filter: Filter(words),
        })
    }

    pub async fn channel_changes(&mut self) -> Result<Vec<ChannelChange>> {
        let rows = query!(
            r#"SELECT room, key, is_joined AS "is_joined: bool" FROM channel_changes ORDER BY rowid"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        let changes = rows.into_iter().filter_map(|row| {
            let (origin, name) = Origin::unqualify(&row.room);
            Some(ChannelChange {
                origin,
                channel: format!("{name} {}", row.key.unwrap_or_default())
                    .parse()
                    .ok()?,
                is_joined: row.is_joined,
            })
        });
        Ok(changes.collect())
    }

    async fn game_bans(&mut self) -> Result<Vec<GameBan>> {
        let rows = query_scalar!("SELECT ban FROM bans ORDER BY id");
        let mut bans = Vec::new();
        for json in rows.fetch_all(self.db()).await? {
            bans.extend(skip_damaged(decode::<GameBan>(&json, "a ban"))?);
        }
        Ok(bans)
    }
}

impl Store {
    /// Saves the switches, and sets the timer for the first ban to end.
    pub async fn save_admin_settings(&mut self, admin_settings: &AdminSettings) -> Result<()> {
        let chatter: Vec<_> = admin_settings
            .chatter
            .iter()
            .map(|(room, chatter)| (room, chatter.to_string()))
            .collect();
        let changes = admin_settings.channel_changes.iter().map(|change| {
            let key = change.channel.key.as_ref().map(|key| key.expose());
            (
                change.origin.qualify(&change.channel.name),
                key,
                change.is_joined,
            )
        });
        self.execute(query!(
            "UPDATE world SET greeting = ?, farewell = ?;
             DELETE FROM ignored;
             INSERT INTO ignored SELECT value FROM json_each(?);
             DELETE FROM debuggers;
             INSERT INTO debuggers SELECT value FROM json_each(?);
             DELETE FROM room_chatter;
             INSERT INTO room_chatter SELECT value ->> 0, value ->> 1 FROM json_each(?);
             DELETE FROM channel_changes;
             INSERT INTO channel_changes SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?);
             DELETE FROM bans;
             INSERT INTO bans (ban) SELECT value FROM json_each(?);
             DELETE FROM filtered_words;
             INSERT INTO filtered_words SELECT value FROM json_each(?)",
            admin_settings.greeting.as_str(),
            admin_settings.farewell.as_str(),
            serde_json::to_string(&admin_settings.ignored)?,
            serde_json::to_string(&admin_settings.debuggers)?,
            serde_json::to_string(&chatter)?,
            serde_json::to_string(&changes.collect::<Vec<_>>())?,
            serde_json::to_string(&admin_settings.bans)?,
            serde_json::to_string(&admin_settings.filter.0)?
        )).await?;
        self.set_timer(
            &BanTimer::FirstEnds,
            admin_settings.bans.iter().filter_map(|ban| ban.until).min(),
        )
        .await?;
        Ok(())
    }
}
