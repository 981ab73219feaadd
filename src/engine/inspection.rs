//! Reads a whole database without changing it, for `idlequest check`.

use std::path::Path;

use super::feature::Tense;
use crate::settings::Settings;
use crate::store::{OpenError, Reader, StoredOrigin, skip_damaged};

pub struct Inspection {
    /// What is wrong with each row that cannot be decoded.
    pub damage: Vec<String>,
    pub origins: Vec<StoredOrigin>,
}

/// Checks the database at `path`. Returns an error if the bot could not use the file.
pub async fn inspect(path: &Path, settings: &Settings) -> Result<Inspection, OpenError> {
    Reader::inspect(path, async |store| {
        let mut damage = store.damaged_rows().await?;
        for feature in settings.features() {
            damage.extend(feature.decode_errors(store).await?);
        }
        for entry in store.all_entries().await? {
            if settings.render_entry(&entry, "", Tense::Past).is_none() {
                damage.push(format!(
                    "an entry in the journal of {} cannot be decoded",
                    entry.name
                ));
            }
        }
        let timers = store.deadlines().await?;
        damage.extend(
            timers
                .iter()
                .filter_map(|stored| Some(settings.timer(stored).err()?.to_string())),
        );
        let origins = skip_damaged(store.origins().await)?.unwrap_or_default();
        Ok(Inspection { damage, origins })
    })
    .await
}
