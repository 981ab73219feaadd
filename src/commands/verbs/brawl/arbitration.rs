//! Disputes, and what admins can do about brawls and brawlers.

use super::{address_of, brawl_argument, names};
use crate::commands::args::Page;
use crate::commands::turn::{Handled, Stop, Turn};
use crate::commands::verbs::admin::audit;
use crate::game::brawl::{Outcome, Record};
use crate::game::{PersonId, fit};
use crate::store::{Ban, Brawl};
use crate::text::{Arg, brawl, msg};

const REASON_LENGTH: i64 = 200;
/// So that a dispute takes one line in the list, however wide its characters.
const REASON_BYTES: usize = 320;
const ROWS: usize = 5;
const NAMES_SHOWN: usize = 10;

pub async fn dispute(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let entry = brawl_argument(turn).await?;
    let now = turn.now;
    let reason = turn.args.rest();
    fit(
        reason,
        if reason.len() > REASON_BYTES {
            REASON_BYTES as i64 / 4
        } else {
            REASON_LENGTH
        },
    )?;
    entry
        .record
        .opponent_of(hero.id())
        .ok_or(msg!(dispute.not_yours))?;
    if !turn.store.dispute(entry.id, hero.id(), reason, now).await? {
        return Err(msg!(dispute.already).into());
    }
    turn.answer(msg!(dispute.filed, id = entry.id));
    Ok(())
}

pub async fn disputes(turn: &mut Turn<'_>) -> Handled {
    let open = turn.store.open_disputes().await?;
    if open.is_empty() {
        return Err(msg!(dispute.none).into());
    }
    let page = Page::of(turn.args.next(), open.len(), ROWS)?;
    for dispute in page.take(&open) {
        turn.row(msg!(
            dispute.row,
            id = dispute.brawl,
            name = turn.settings.listed(&dispute.name),
            reason = &dispute.reason
        ));
    }
    page.note().into_iter().for_each(|note| turn.row(note));
    Ok(())
}

pub async fn settle(turn: &mut Turn<'_>) -> Handled {
    let entry = brawl_argument(turn).await?;
    let outcome = match (
        turn.args.word()?.to_lowercase().as_str(),
        turn.args.is_empty(),
    ) {
        ("winner", false) => Outcome::Knockout {
            winner: side_argument(turn, &entry).await?[0],
        },
        ("wimpout", false) => Outcome::Wimpout {
            winner: side_argument(turn, &entry).await?[1],
        },
        ("void", true) => Outcome::Void,
        ("uphold", true) => entry.record.outcome,
        _ => return Err(Stop::Usage),
    };
    turn.store.amend_brawl(&entry, outcome).await?;
    let old = describe_outcome(turn, entry.record.outcome).await?;
    let new = describe_outcome(turn, outcome).await?;
    audit(turn, format!("brawl {}", entry.id), &old, &new).await?;
    let verdict = brawl::verdict(
        &Record {
            outcome,
            ..entry.record
        },
        names(turn, &entry),
    );
    turn.answer(msg!(dispute.settled, id = entry.id, verdict));
    Ok(())
}

async fn describe_outcome(turn: &mut Turn<'_>, outcome: Outcome) -> Handled<String> {
    Ok(match outcome.winner() {
        Some(winner) => format!(
            "{} won by {}",
            turn.store.person(winner).await?.name,
            outcome.name()
        ),
        None => outcome.name().into(),
    })
}

/// The side that the next argument names, and the other.
async fn side_argument(turn: &mut Turn<'_>, entry: &Brawl) -> Handled<[PersonId; 2]> {
    let id = turn.person_argument().await?;
    Ok([
        id,
        entry
            .record
            .opponent_of(id)
            .ok_or(msg!(dispute.not_a_side, id = entry.id))?,
    ])
}

pub async fn ban(turn: &mut Turn<'_>) -> Handled {
    let id = turn.person_argument().await?;
    let now = turn.now;
    let time = (!turn.args.is_empty())
        .then(|| turn.args.duration())
        .transpose()?;
    let person = turn.store.person(id).await?;
    let address = address_of(turn, id).await?;
    let old = turn.store.ban(id, &address, now).await?;
    let new = time.map_or(Ban::ForLife, |time| Ban::Until(now + time));
    // Someone unprotected could simply come back under another nick.
    let address =
        Some(address.as_str()).filter(|address| !person.is_protected() && !address.is_empty());
    turn.store.save_ban(id, address, new).await?;
    let name = &person.name;
    audit(
        turn,
        format!("brawlban {name}"),
        &describe(old),
        &describe(Some(new)),
    )
    .await?;
    turn.answer(time.map_or(msg!(dispute.banned_for_life, name), |time| {
        msg!(dispute.banned, name, time)
    }));
    Ok(turn.call_off_bout(id).await?)
}

pub async fn unban(turn: &mut Turn<'_>) -> Handled {
    let id = turn.person_argument().await?;
    let now = turn.now;
    let name = turn.store.person(id).await?.name;
    let address = address_of(turn, id).await?;
    let old = turn
        .store
        .ban(id, &address, now)
        .await?
        .ok_or_else(|| msg!(dispute.not_banned, name = &name))?;
    turn.store.lift_ban(id, &address).await?;
    audit(
        turn,
        format!("brawlunban {name}"),
        &describe(Some(old)),
        &describe(None),
    )
    .await?;
    turn.answer(msg!(dispute.unbanned, name));
    Ok(())
}

fn describe(ban: Option<Ban>) -> String {
    match ban {
        None => "no ban".into(),
        Some(Ban::ForLife) => "for life".into(),
        Some(Ban::Until(end)) => end.date().format("until %Y-%m-%d %H:%M").to_string(),
    }
}

/// `!debug brawls`
pub async fn report(turn: &mut Turn<'_>) -> Handled {
    let now = turn.now;
    let settings = turn.settings;
    let audit = turn
        .store
        .audit_brawls(now - settings.brawls.inactive_after, now)
        .await?;
    let mut live = Vec::new();
    for [one, other] in turn.store.bouts().await?.iter().map(|bout| bout.people()) {
        live.push(format!(
            "{}/{}",
            turn.nick_of(one).await?,
            settings.listed(&turn.nick_of(other).await?)
        ));
    }
    let disputed = turn
        .store
        .open_disputes()
        .await?
        .iter()
        .map(|dispute| format!("#{}", dispute.brawl))
        .collect();
    let some = |items: Vec<String>| match Arg::list(
        items
            .iter()
            .take(NAMES_SHOWN)
            .map(|item| settings.listed(item)),
    ) {
        _ if items.is_empty() => Arg::from("0"),
        list => msg!(dispute.some, count = items.len(), list).into(),
    };
    turn.answer(msg!(
        dispute.report,
        live = some(live),
        inactive = some(audit.inactive),
        bans = some(audit.banned),
        disputes = some(disputed),
        inconsistent = some(
            audit
                .inconsistent
                .iter()
                .map(|id| format!("#{id}"))
                .collect()
        ),
        boards = if audit.boards_agree {
            msg!(dispute.boards_agree)
        } else {
            msg!(dispute.boards_differ)
        },
    ));
    Ok(())
}
