//! Finds the records, names and addresses that several brawl verbs need.

use super::store::Brawl;
use crate::engine::{Context, Handled};
use crate::game::PersonId;
use crate::settings::Settings;
use crate::store::Reads;
use crate::text::{Arg, msg, quoted};

/// The brawl that the next argument names, as `7` or `#7`.
pub async fn brawl_argument(cx: &mut Context<'_, impl Reads>) -> Handled<Brawl> {
    let text = cx.args().word()?;
    let id = text.trim_start_matches('#').parse().unwrap_or(0);
    let brawl = cx.store.reader().brawl(id).await?;
    brawl.ok_or_else(|| msg!(board.unknown_id, text = quoted(text)).into())
}

pub fn names(settings: &Settings, brawl: &Brawl) -> [Arg; 2] {
    brawl
        .names
        .each_ref()
        .map(|name| listed(settings, name.as_deref()))
}

pub fn listed(settings: &Settings, name: Option<&str>) -> Arg {
    match name {
        Some(name) => settings.listed(name).into(),
        None => msg!(journal.stranger).into(),
    }
}

/// The address that someone is using, or else their last known one.
pub async fn address_of(cx: &mut Context<'_>, id: PersonId) -> Handled<String> {
    if let Some(actor) = cx.roster.actor_of(id) {
        return Ok(actor.address().to_string());
    }
    Ok(match cx.store.brawler(id).await? {
        Some(brawler) => brawler.address,
        None => cx.store.person(id).await?.home.to_string(),
    })
}
