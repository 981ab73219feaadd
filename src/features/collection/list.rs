//! The `collection` command, which lists a player's relics and keepsakes.

use super::store::Kept;
use crate::engine::{Handled, Page, ReadContext};
use crate::features::relics::{Holding, RELICS_A_PAGE};
use crate::settings::Settings;
use crate::text::{Arg, Msg, msg};

pub async fn collection(cx: &mut ReadContext<'_>) -> Handled {
    // A nick cannot start with a digit, so a number alone is a page of the actor's own collection.
    let hero = if cx.args().0.parse::<u32>().is_ok() {
        cx.hero()?
    } else {
        cx.character_argument_or_own().await?
    };
    let settings = cx.settings;
    let nick = &hero.person.nick;
    let mut held = cx.store.collection(hero.id(), settings.relic_set()).await?;
    held.retain(|_| settings.relics().enabled);
    let kept = cx.store.keepsakes(hero.id()).await?;
    if held.is_empty() && kept.is_empty() {
        return Err(
            if settings.relics().enabled && settings.keepsakes().enabled {
                msg!(keepsakes.nothing, nick).into()
            } else if settings.relics().enabled {
                msg!(relics.no_collection, nick).into()
            } else {
                msg!(keepsakes.none, nick).into()
            },
        );
    }
    let page = Page::of(cx.args().next(), held.len().max(kept.len()), RELICS_A_PAGE)?;
    let parts = [
        relics(nick, &held, page, settings),
        keepsakes(nick, &kept, page, settings),
        page.note(),
    ];
    cx.say(Arg::fields(parts.into_iter().flatten()));
    Ok(())
}

fn relics(nick: &str, held: &[Holding], page: Page, settings: &Settings) -> Option<Msg> {
    let set = settings.relic_set();
    let kinds = set
        .current()
        .filter(|relic| held.iter().any(|holding| holding.relic == relic.id))
        .count();
    let total = set.current().count();
    let percent = 100 * kinds / total.max(1);
    let holdings = page.take(held).map(|holding| {
        msg!(
            relics.holding,
            name = &holding.name,
            copies = holding.copies
        )
    });
    (page.offset() < held.len()).then(|| {
        msg!(
            relics.collection,
            nick,
            kinds,
            total,
            percent,
            list = Arg::list(holdings)
        )
    })
}

fn keepsakes(nick: &str, kept: &[Kept], page: Page, settings: &Settings) -> Option<Msg> {
    let names = page.take(kept).map(|kept| {
        let name = settings.keepsakes().name(&kept.id, &kept.name);
        match kept.copies {
            1 => Arg::from(name),
            copies => msg!(relics.holding, name, copies).into(),
        }
    });
    (page.offset() < kept.len()).then(|| {
        msg!(
            keepsakes.list,
            nick,
            count = kept.len(),
            list = Arg::list(names)
        )
    })
}
