//! Disputes, and what admins can do about brawls and brawlers.

use super::lookup::{address_of, brawl_argument, names};
use super::referee::call_off;
use super::rules::{Ban, Outcome, Record};
use super::store::Brawl;
use super::text;
use crate::engine::{Context, Handled, Page, ReadContext, Stop, audit};
use crate::game::{PersonId, fit};
use crate::settings::Settings;
use crate::text::{Arg, msg};

const REASON_LENGTH: i64 = 200;
/// Keeps a dispute to one line in the list, even if it has multi-byte characters.
const REASON_BYTES: usize = 320;
const ROWS: usize = 5;
const NAMES_SHOWN: usize = 10;

pub async fn dispute(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let entry = brawl_argument(cx).await?;
    let reason = cx.args().rest();
    fit(reason, REASON_LENGTH)?;
    if reason.len() > REASON_BYTES {
        fit(reason, REASON_BYTES as i64 / 4)?;
    }
    entry
        .record
        .opponent_of(hero.id())
        .ok_or(msg!(dispute.not_yours))?;
    if !cx
        .store
        .dispute(entry.id, hero.id(), reason, cx.now)
        .await?
    {
        return Err(msg!(dispute.already).into());
    }
    cx.answer(msg!(dispute.filed, id = entry.id.to_string()));
    Ok(())
}

pub async fn disputes(cx: &mut ReadContext<'_>) -> Handled {
    let open = cx
        .read_in_background(async |reader| reader.open_disputes().await)
        .await?;
    if open.is_empty() {
        return Err(msg!(dispute.none).into());
    }
    let page = Page::of(cx.args().next(), open.len(), ROWS)?;
    for dispute in page.take(&open) {
        let name = cx.settings.listed(&dispute.name);
        cx.row(msg!(
            dispute.row,
            id = dispute.brawl.to_string(),
            name,
            reason = &dispute.reason
        ));
    }
    if let Some(note) = page.note() {
        cx.row(note);
    }
    Ok(())
}

pub async fn rule(cx: &mut Context<'_>) -> Handled {
    let entry = brawl_argument(cx).await?;
    let ruling = cx.next_keyword().ok_or(Stop::Usage)?;
    let outcome = match (ruling.as_str(), cx.args().is_empty()) {
        ("winner", false) => {
            let [winner, _] = side_argument(cx, &entry).await?;
            Outcome::Knockout { winner }
        }
        ("wimpout", false) => {
            let [_, winner] = side_argument(cx, &entry).await?;
            Outcome::Wimpout { winner }
        }
        ("void", true) => Outcome::Void,
        ("uphold", true) => entry.record.outcome,
        _ => return Err(Stop::Usage),
    };
    cx.store.amend_brawl(&entry, outcome).await?;
    let old = describe_outcome(cx, entry.record.outcome).await?;
    let new = describe_outcome(cx, outcome).await?;
    audit("brawl")
        .detail(entry.id)
        .change(&old, &new)
        .log(cx)
        .await?;
    let verdict = text::verdict(
        &Record {
            outcome,
            ..entry.record
        },
        names(cx.settings, &entry),
    );
    cx.answer(msg!(dispute.settled, id = entry.id.to_string(), verdict));
    Ok(())
}

async fn describe_outcome(cx: &mut Context<'_>, outcome: Outcome) -> Handled<String> {
    Ok(match outcome.winner() {
        Some(winner) => format!("{} won by {outcome}", cx.store.person(winner).await?.name),
        None => outcome.to_string(),
    })
}

/// The brawler that the next argument names, and their opponent.
async fn side_argument(cx: &mut Context<'_>, entry: &Brawl) -> Handled<[PersonId; 2]> {
    let id = cx.person_argument().await?;
    let other = entry
        .record
        .opponent_of(id)
        .ok_or(msg!(dispute.not_a_side, id = entry.id.to_string()))?;
    Ok([id, other])
}

pub async fn ban(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let time = if cx.args().is_empty() {
        None
    } else {
        Some(cx.args().duration()?)
    };
    let person = cx.store.person(id).await?;
    let address = address_of(cx, id).await?;
    let old = cx.store.ban(id, &address, cx.now).await?;
    let new = time.map_or(Ban::ForLife, |time| Ban::Until(cx.now + time));
    // Someone unprotected could simply come back under another nick, so their address is banned too.
    let bans_address = !person.is_protected() && !address.is_empty();
    // Someone who plays a character away from its home may not be its owner, so only their address is banned.
    let is_away = !cx.roster.away_players(&person).is_empty();
    if is_away && cx.store.ban(id, "", cx.now).await?.is_some() {
        return Err(msg!(dispute.owner_is_banned, name = person.name).into());
    }
    cx.store
        .save_ban(id, bans_address.then_some(&address), is_away, new)
        .await?;
    let name = &person.name;
    audit("brawlban")
        .about(name)
        .change(describe(old), describe(Some(new)))
        .log(cx)
        .await?;
    let told = match time {
        Some(time) => msg!(dispute.banned, name, time),
        None => msg!(dispute.banned_for_life, name),
    };
    let spared = is_away.then(|| msg!(dispute.address_only, name));
    cx.answer(Arg::sentences([told].into_iter().chain(spared)));
    call_off(&mut cx.scene(), id).await
}

pub async fn unban(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let name = cx.store.person(id).await?.name;
    let address = address_of(cx, id).await?;
    let old = cx
        .store
        .ban(id, &address, cx.now)
        .await?
        .ok_or_else(|| msg!(dispute.not_banned, name = &name))?;
    cx.store.lift_ban(id, &address).await?;
    audit("brawlunban")
        .about(&name)
        .change(describe(Some(old)), describe(None))
        .log(cx)
        .await?;
    cx.answer(msg!(dispute.unbanned, name));
    Ok(())
}

fn describe(ban: Option<Ban>) -> String {
    match ban {
        None => "no ban".into(),
        Some(Ban::ForLife) => "for life".into(),
        Some(Ban::Until(end)) => end.date().format("until %Y-%m-%d %H:%M UTC").to_string(),
    }
}

/// `!debug brawls`
pub async fn report(cx: &mut Context<'_>) -> Handled {
    let settings = cx.settings;
    let now = cx.now;
    let active_since = now - settings.brawls().inactive_after;
    let found = cx.read_in_background(async move |reader| {
        let audit = reader.audit_brawls(active_since, now).await?;
        Ok((audit, reader.open_disputes().await?))
    });
    let (audit, disputes) = found.await?;
    let mut live = Vec::new();
    for bout in cx.store.bouts().await? {
        let [one, other] = bout.people();
        let one = cx.nick_of(one).await?;
        let other = cx.nick_of(other).await?;
        live.push(format!("{one}/{}", settings.listed(&other)));
    }
    let boards = if audit.boards_agree {
        msg!(dispute.boards_agree)
    } else {
        msg!(dispute.boards_differ)
    };
    cx.answer(msg!(
        dispute.report,
        live = some(settings, live.into_iter()),
        inactive = some(settings, audit.inactive.into_iter()),
        bans = some(settings, audit.banned.into_iter()),
        disputes = some(
            settings,
            disputes.iter().map(|dispute| format!("#{}", dispute.brawl))
        ),
        inconsistent = some(
            settings,
            audit.inconsistent.iter().map(|id| format!("#{id}"))
        ),
        boards,
    ));
    Ok(())
}

/// The number of items, followed by the first few.
fn some(settings: &Settings, items: impl ExactSizeIterator<Item = String>) -> Arg {
    let count = items.len();
    if count == 0 {
        return "0".into();
    }
    let list = Arg::list(items.take(NAMES_SHOWN).map(|item| settings.listed(&item)));
    msg!(dispute.some, count, list).into()
}
