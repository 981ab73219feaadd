//! What a character owns and shows off: relics, keepsakes, trophies and titles.

mod equip;

use crate::engine::{Command, Handled, Page, ReadContext, Scene, Who, command};
use crate::features::relics::RELICS_A_PAGE;
use crate::game::{Event, Keepsake, Measure, PersonId, Time};
use crate::settings::Settings;
use crate::store::{Holding, Kept, skip_damaged};
use crate::text::{Arg, Msg, msg};

pub const COMMANDS: &[Command] = &[
    command! {
        name: "collection", topic: Relics, help: help.collection, reads: collection,
        usage: "[NICK] [PAGE]", who: Who::Anyone, synonyms: &["keepsakes", "inventory"],
        when: Some(|settings| settings.relics.enabled || settings.keepsakes),
    },
    command! {
        name: "equip", topic: Relics, help: help.equip, writes: equip::equip,
        usage: "[NAME...]", synonyms: &["wield", "wear"],
        when: Some(|settings| settings.relics.enabled || settings.keepsakes || !settings.content.deeds.is_empty()),
    },
];

pub async fn on_event(scene: &mut Scene<'_>, at: Time, event: &Event) -> Handled {
    match event {
        Event::Returned { hero, quest } => match quest.find() {
            Some(find) => keep(scene, *hero, find, at, 0).await,
            None => Ok(()),
        },
        Event::WonTrophy { hero, trophy } => keep(scene, *hero, trophy, at, 1).await,
        _ => Ok(()),
    }
}

async fn keep(
    scene: &mut Scene<'_>,
    id: PersonId,
    keepsake: &Keepsake,
    at: Time,
    trophies: i64,
) -> Handled {
    let is_first = scene.store.add_keepsake(id, keepsake, at).await?;
    if let Some(mut hero) = skip_damaged(scene.unsettled(id).await)?.flatten() {
        hero.feats.add(Measure::Keepsakes, is_first.into());
        hero.feats.add(Measure::Trophies, trophies);
        scene.save(&hero).await?;
    }
    Ok(())
}

async fn collection(cx: &mut ReadContext<'_>) -> Handled {
    // A nick cannot start with a digit, so a number alone is a page of one's own.
    let hero = if cx.args().0.parse::<u32>().is_ok() {
        cx.hero()?
    } else {
        cx.character_argument_or_own().await?
    };
    let settings = cx.settings;
    let nick = &hero.person.nick;
    let mut held = cx.store.collection(hero.id(), &settings.relic_set).await?;
    held.retain(|_| settings.relics.enabled);
    let kept = cx.store.keepsakes(hero.id()).await?;
    if held.is_empty() && kept.is_empty() {
        return Err(if settings.relics.enabled && settings.keepsakes {
            msg!(keepsakes.nothing, nick).into()
        } else if settings.relics.enabled {
            msg!(relics.no_collection, nick).into()
        } else {
            msg!(keepsakes.none, nick).into()
        });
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
    let set = &settings.relic_set;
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
        let name = settings.content.keepsake_name(&kept.id, &kept.name);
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
