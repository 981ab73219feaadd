//! The brawl verbs.

pub mod arbitration;
pub mod board;
pub mod entry;
pub mod moves;

use crate::commands::turn::{Handled, Turn};
use crate::game::{Character, PersonId};
use crate::store::Brawl;
use crate::text::{Arg, msg, quoted};

/// Refuses a sender who is in a brawl.
pub async fn ensure_free(turn: &mut Turn<'_>, hero: &Character) -> Handled {
    let Some(bout) = turn.bout_of(hero).await? else {
        return Ok(());
    };
    Err(msg!(
        brawl.busy,
        foe = turn.nick_of(bout.opponent_of(hero.id())).await?
    )
    .into())
}

/// Refuses a target who is in a brawl.
pub async fn ensure_other_free(turn: &mut Turn<'_>, other: &Character) -> Handled {
    turn.bout_of(other).await?.map_or(Ok(()), |_| {
        Err(msg!(brawl.target_busy, nick = &other.person.nick).into())
    })
}

/// The brawl that the next argument names, as `7` or `#7`.
async fn brawl_argument(turn: &mut Turn<'_>) -> Handled<Brawl> {
    let text = turn.args.word()?;
    let brawl = turn
        .store
        .brawl(text.trim_start_matches('#').parse().unwrap_or(0))
        .await?;
    brawl.ok_or_else(|| msg!(board.unknown_id, text = quoted(text)).into())
}

fn names(turn: &Turn<'_>, brawl: &Brawl) -> [Arg; 2] {
    brawl
        .names
        .each_ref()
        .map(|name| listed(turn, name.as_deref()))
}

fn listed(turn: &Turn<'_>, name: Option<&str>) -> Arg {
    name.map_or_else(
        || msg!(journal.stranger).into(),
        |name| turn.settings.listed(name).into(),
    )
}

/// The `user@host` that someone is using, or else the last that we know of.
async fn address_of(turn: &mut Turn<'_>, id: PersonId) -> Handled<String> {
    if let Some(member) = turn
        .roster
        .nicks_of(id)
        .last()
        .and_then(|nick| turn.roster.get(nick))
    {
        return Ok(member.sender.address.clone());
    }
    Ok(match turn.store.brawler(id).await? {
        Some(brawler) => brawler.address,
        None => turn.store.person(id).await?.home,
    })
}
