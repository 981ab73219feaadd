//! Carries what is under way in a network's channels over to its new name.

use super::Move;
use crate::chat::{Origin, Room};
use crate::game::Timer;
use crate::store::{Result, Store};

impl Move {
    /// Where the same channel has a game under way on both origins, the one that would move ends instead.
    pub(super) async fn move_rooms(&self, store: &mut Store) -> Result<()> {
        for old in store.mentioned_rooms().await? {
            if let Some(new) = self.requalified(&old) {
                store.rename_room(&old, &new).await?;
            }
        }
        for mut bout in store.bouts().await? {
            if let Some(room) = self.requalified(&bout.room) {
                bout.room = room;
                store.save_bout(&bout).await?;
            }
        }
        for key in store.card_rooms().await? {
            let Some([old, new]) = self.rooms_of(store, &key).await? else {
                continue;
            };
            let table = store.card_table(&old).await?;
            store.clear_card_table(&key).await?;
            if store.card_table(&new).await?.seats.is_empty() {
                store.save_card_table(&new, &table).await?;
            }
        }
        for key in store.madlib_rooms().await? {
            let Some([old, new]) = self.rooms_of(store, &key).await? else {
                continue;
            };
            let madlib = store.madlib(&old).await?;
            let due = store.due(&Timer::Madlib(key.clone())).await?;
            store.end_madlib(&key).await?;
            if let Some(madlib) = madlib
                && store.madlib(&new).await?.is_none()
            {
                store
                    .save_madlib(&new, &madlib, due.unwrap_or_default())
                    .await?;
            }
        }
        Ok(())
    }

    /// The room with this key before and after the move, if it moves.
    async fn rooms_of(&self, store: &mut Store, key: &str) -> Result<Option<[Room; 2]>> {
        let (origin, channel) = Origin::unqualify(key);
        if origin != self.from.origin {
            return Ok(None);
        }
        let old = Room {
            channel: store.casemapping(&origin).await?.channel(channel),
            origin,
        };
        let new = Room {
            channel: store.casemapping(&self.to).await?.channel(channel),
            origin: self.to.clone(),
        };
        Ok(Some([old, new]))
    }
}
