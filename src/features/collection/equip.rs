//! `equip`: choosing one item to wield, and one title to show beside the name.

use crate::engine::{Context, Handled};
use crate::features::relics::{Relic, named};
use crate::game::content::called;
use crate::game::{Character, HeldKeepsake};
use crate::settings::Settings;
use crate::store::Reader;
use crate::text::{Arg, msg, quoted};

const MOST_NAMED: usize = 6;

pub enum Equippable<'a> {
    Relic(&'a Relic),
    Keepsake(HeldKeepsake),
    /// A title, and the id by which a profile refers to it.
    Title {
        id: &'a str,
        text: &'a str,
    },
    Class(String),
}

impl Equippable<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Relic(relic) => &relic.name,
            Self::Keepsake(held) => &held.name,
            Self::Title { text, .. } => text,
            Self::Class(title) => title,
        }
    }
}

pub async fn equip(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let text = cx.args().rest();
    let told = if ["", "none", "off"].contains(&cx.settings.theme.in_usual_keywords(text).as_str())
    {
        hero.profile.relic = None;
        hero.profile.keepsake = None;
        hero.profile.title = None;
        hero.profile.wears_class = false;
        match hero.title {
            Some(_) => msg!(deeds.unequipped),
            None => msg!(relics.unequipped),
        }
    } else {
        match choose(cx, &hero.clone(), text).await? {
            Equippable::Relic(relic) => {
                hero.profile.relic = Some(relic.id.clone());
                hero.profile.keepsake = None;
                msg!(relics.equipped, name = &relic.name)
            }
            Equippable::Keepsake(held) => {
                let told = msg!(relics.equipped, name = &held.name);
                hero.profile.relic = None;
                hero.profile.keepsake = Some(held);
                told
            }
            Equippable::Class(title) => {
                hero.profile.title = None;
                hero.profile.wears_class = true;
                msg!(deeds.equipped, nick = &hero.person.nick, title)
            }
            Equippable::Title { id, text } => {
                let told = msg!(deeds.equipped, nick = &hero.person.nick, title = text);
                hero.profile.title = Some(id.into());
                told
            }
        }
    };
    cx.answer(told);
    cx.save(&hero).await?;
    Ok(())
}

/// Finds the item or title that `text` names.
/// A relic matches by any part of its name, and wins unless something else matches exactly.
async fn choose<'a, 'c: 'a>(
    cx: &mut Context<'c>,
    hero: &'a Character,
    text: &str,
) -> Handled<Equippable<'a>> {
    let settings = cx.settings;
    let owned = keepsakes_and_titles(cx.store, hero, settings).await?;
    let mut others = called(text, owned, &cx.rules.grammar, Equippable::name);
    let has_whole_name = others
        .iter()
        .any(|other| cx.rules.grammar.fold(other.name()) == cx.rules.grammar.fold(text));

    let held = cx.store.collection(hero.id(), settings.relic_set()).await?;
    let relics = held
        .iter()
        .filter_map(|holding| settings.relic_set().with_id(&holding.relic));
    if let Some(relic) = named(relics, text, &cx.rules.grammar)
        .filter(|_| settings.relics().enabled && !has_whole_name)
    {
        return Ok(Equippable::Relic(relic));
    }
    if others.len() > 1 {
        let list = Arg::list(others.iter().take(MOST_NAMED).map(Equippable::name));
        return Err(msg!(keepsakes.which, list).into());
    }
    let text = quoted(text);
    others.pop().ok_or_else(|| match settings.deeds() {
        [] if !settings.keepsakes().enabled => msg!(relics.not_owned, text).into(),
        _ => msg!(keepsakes.not_owned, text).into(),
    })
}

pub async fn keepsakes_and_titles<'a>(
    store: &mut Reader,
    hero: &'a Character,
    settings: &'a Settings,
) -> crate::store::Result<Vec<Equippable<'a>>> {
    let kept = store.keepsakes(hero.id()).await?.into_iter().map(|kept| {
        Equippable::Keepsake(HeldKeepsake {
            name: settings.keepsakes().name(&kept.id, &kept.name).into(),
            id: kept.id,
        })
    });
    let titles = settings
        .deeds()
        .iter()
        .filter(|deed| deed.is_done_by(hero))
        .map(|deed| Equippable::Title {
            id: &deed.id,
            text: &deed.title,
        })
        .chain(
            hero.achievements
                .titles
                .iter()
                .map(|text| Equippable::Title { id: text, text }),
        )
        .chain(hero.profile.class.clone().map(Equippable::Class));
    Ok(titles.chain(kept).collect())
}
