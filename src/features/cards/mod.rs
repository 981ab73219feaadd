//! The card table. Cards are named only in private, unless their holder shows them.

mod dealer;
mod player;
mod sitting;

use self::sitting::Sitting;
use crate::chat::Priority;
use crate::engine::{Command, Handled, Scene, Scope, Who, command};
use crate::identity::Lifecycle;
use crate::text::msg;

pub const COMMANDS: &[Command] = &[
    command! {
        name: "table", topic: Cards, help: help.table, reads: player::table,
        who: Who::Anyone,
    },
    command! {
        name: "dealer", topic: Cards, help: help.dealer, writes: dealer::dealer,
        aliases: &["dl"], usage: "[NICK]", scope: Scope::Channel,
    },
    command! {
        name: "reset", topic: Cards, help: help.reset, writes: dealer::reset,
        aliases: &["rs"], scope: Scope::Channel,
    },
    command! {
        name: "addplayers", topic: Cards, help: help.addplayers, writes: dealer::add,
        aliases: &["addplayer", "ap"], usage: "NICK...", scope: Scope::Channel,
    },
    command! {
        name: "remplayer", topic: Cards, help: help.remplayer, writes: dealer::remove,
        aliases: &["rp"], usage: "NICK", scope: Scope::Channel,
    },
    command! {
        name: "deal", topic: Cards, help: help.deal, writes: dealer::deal,
        aliases: &["d"], usage: "[N]", scope: Scope::Channel,
    },
    command! {
        name: "dealto", topic: Cards, help: help.dealto, writes: dealer::deal_to,
        aliases: &["dt"], usage: "NICK [N]", scope: Scope::Channel,
    },
    command! {
        name: "play21", topic: Cards, help: help.play21, writes: dealer::play21,
        aliases: &["21"], scope: Scope::Channel,
    },
    command! {
        name: "reveal", topic: Cards, help: help.reveal, reads: player::show_hand,
        aliases: &["rv"], scope: Scope::Channel,
    },
    command! {
        name: "showhand", topic: Cards, help: help.showhand, reads: player::show_hand,
        aliases: &["sh"],
    },
    command! {
        name: "showpicked", topic: Cards, help: help.showpicked, reads: player::show_picked,
        aliases: &["sp"],
    },
    command! {
        name: "pick", topic: Cards, help: help.pick, writes: player::pick,
        aliases: &["p"], usage: "CARD...", scope: Scope::Private,
    },
    command! {
        name: "unpick", topic: Cards, help: help.unpick, writes: player::unpick,
        aliases: &["up"], usage: "CARD...", scope: Scope::Private,
    },
    command! {
        name: "giveback", topic: Cards, help: help.giveback, writes: player::give_back,
        aliases: &["gb"], scope: Scope::Channel,
    },
    command! {
        name: "givehandto", topic: Cards, help: help.givehandto, writes: player::give_hand,
        aliases: &["gh"], usage: "NICK", scope: Scope::Channel,
    },
    command! {
        name: "offer", topic: Cards, help: help.offer, writes: player::offer,
        aliases: &["of"], usage: "NICK N", scope: Scope::Channel,
    },
    command! {
        name: "unoffer", topic: Cards, help: help.unoffer, writes: player::unoffer,
        aliases: &["uo"], scope: Scope::Channel,
    },
    command! {
        name: "takefrom", topic: Cards, help: help.takefrom, writes: player::take,
        aliases: &["tf"], usage: "NICK POSITION...", scope: Scope::Channel,
    },
    command! {
        name: "request", topic: Cards, help: help.request, writes: player::request,
        aliases: &["rq"], usage: "NICK N", scope: Scope::Channel,
    },
    command! {
        name: "giveto", topic: Cards, help: help.giveto, writes: player::give,
        aliases: &["gt"], usage: "NICK CARD...", scope: Scope::Private,
    },
];

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if change.may_strand_games() {
        for key in scene.store.card_rooms().await? {
            if !scene.settings.cards.enabled || !scene.is_game_room(&scene.roster.room(&key)) {
                scene.store.clear_card_table(&key).await?;
            }
        }
    }
    match *change {
        Lifecycle::Bounced { person, ref handle } => {
            if let Some(Sitting { room, .. }) = Sitting::of(scene, person).await? {
                scene.tell(
                    &room,
                    msg!(cards.bounced, nick = &handle.nick),
                    Priority::Announcement,
                );
            }
        }
        Lifecycle::OptedOut(id) => {
            let sitting = Sitting::of(scene, id).await?;
            if sitting.is_some_and(|sitting| sitting.table.seat(id).is_ok()) {
                return Err(msg!(cards.leave_first, nick = scene.nick_of(id).await?).into());
            }
        }
        Lifecycle::Merged { from, into } => {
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
        }
        Lifecycle::Deleted(id) | Lifecycle::Banned(id) => {
            if let Some(Sitting { room, mut table }) = Sitting::of(scene, id).await?
                && table.remove(id).is_ok()
            {
                scene.store.save_card_table(&room, &table).await?;
            }
        }
        _ => {}
    }
    Ok(())
}
