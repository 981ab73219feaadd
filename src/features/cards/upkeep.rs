//! What happens to tables without a command: people go or are merged, and rooms close or move.

use super::sitting::RoomTable;
use crate::engine::{Handled, Scene};
use crate::game::PersonId;
use crate::identity::Lifecycle;
use crate::store::{OriginChange, Result, Store};
use crate::text::msg;

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if change.may_strand_games() {
        for key in scene.store.card_rooms().await? {
            if !scene.settings.cards().enabled || !scene.is_game_room(&scene.roster.room(&key)) {
                scene.store.clear_card_table(&key).await?;
            }
        }
    }
    match *change {
        Lifecycle::OptedOut(id) => {
            let sitting = RoomTable::of(scene, id).await?;
            if sitting.is_some_and(|sitting| sitting.table.seat(id).is_ok()) {
                return Err(msg!(cards.leave_first, nick = scene.nick_of(id).await?).into());
            }
        }
        Lifecycle::Deleted(id) | Lifecycle::Banned(id) => {
            if let Some(RoomTable { room, mut table }) = RoomTable::of(scene, id).await?
                && table.remove(id).is_ok()
            {
                scene.store.save_card_table(&room, &table).await?;
            }
        }
        _ => {}
    }
    Ok(())
}

pub async fn merge(scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
    let has_seat = scene.store.seated_in(into).await?.is_some();
    for key in scene.store.card_rooms().await? {
        let room = scene.roster.room(&key);
        let mut table = scene.store.card_table(&room).await?;
        let is_handed_over = !has_seat && table.hand_over(from, into).is_ok();
        let was_dealer = table.dealer == Some(from);
        if was_dealer {
            table.dealer = Some(into);
        }
        if is_handed_over || was_dealer {
            scene.store.save_card_table(&room, &table).await?;
        }
    }
    Ok(())
}

/// Moves tables to their rooms' new names. If the new room has a table with players, the moving one is dropped.
pub async fn follow_move(store: &mut Store, change: &OriginChange) -> Result<()> {
    for key in store.card_rooms().await? {
        let Some([old, new]) = store.moved_room(change, &key).await? else {
            continue;
        };
        let table = store.card_table(&old).await?;
        store.clear_card_table(&key).await?;
        if store.card_table(&new).await?.seats.is_empty() {
            store.save_card_table(&new, &table).await?;
        }
    }
    Ok(())
}
