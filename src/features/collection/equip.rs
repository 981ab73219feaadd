//! `equip`: one thing in the hand, and one title beside the name.

use crate::engine::{Context, Handled};
use crate::game::content::called;
use crate::game::relics::{Relic, named};
use crate::game::{Character, Deed, Memento};
use crate::text::{Arg, msg, quoted};

const MOST_NAMED: usize = 6;

enum Finery<'a> {
    Relic(&'a Relic),
    Keepsake(Memento),
    Title(&'a Deed),
    Class(String),
}

impl Finery<'_> {
    fn name(&self) -> &str {
        match self {
            Self::Relic(relic) => &relic.name,
            Self::Keepsake(memento) => &memento.name,
            Self::Title(deed) => &deed.title,
            Self::Class(title) => title,
        }
    }
}

pub async fn equip(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let text = cx.args().rest();
    let told = if ["", "none", "off"].contains(&text.to_lowercase().as_str()) {
        hero.profile.relic = None;
        hero.profile.keepsake = None;
        hero.profile.title = None;
        hero.profile.wears_class = false;
        match hero.title {
            Some(_) => msg!(deeds.unequipped),
            None => msg!(relics.unequipped),
        }
    } else {
        match choose(cx, &hero, text).await? {
            Finery::Relic(relic) => {
                hero.profile.relic = Some(relic.id.clone());
                hero.profile.keepsake = None;
                msg!(relics.equipped, name = &relic.name)
            }
            Finery::Keepsake(memento) => {
                let told = msg!(relics.equipped, name = &memento.name);
                hero.profile.relic = None;
                hero.profile.keepsake = Some(memento);
                told
            }
            Finery::Class(title) => {
                hero.profile.title = None;
                hero.profile.wears_class = true;
                msg!(deeds.equipped, nick = &hero.person.nick, title)
            }
            Finery::Title(deed) => {
                hero.profile.title = Some(deed.id.clone());
                msg!(
                    deeds.equipped,
                    nick = &hero.person.nick,
                    title = &deed.title
                )
            }
        }
    };
    cx.answer(told);
    cx.save(&hero).await?;
    Ok(())
}

/// A relic comes first, and answers to any part of its name.
async fn choose<'a>(cx: &mut Context<'a>, hero: &Character, text: &str) -> Handled<Finery<'a>> {
    let settings = cx.settings;
    let content = &settings.content;
    let kept = cx
        .store
        .keepsakes(hero.id())
        .await?
        .into_iter()
        .map(|kept| {
            Finery::Keepsake(Memento {
                name: content.keepsake_name(&kept.id, &kept.name).into(),
                id: kept.id,
            })
        });
    let titles = content
        .deeds
        .iter()
        .filter(|deed| hero.has_done(deed))
        .map(Finery::Title)
        .chain(hero.profile.class.clone().map(Finery::Class));
    let mut others = called(text, kept.chain(titles), Finery::name);
    let has_whole_name = others
        .iter()
        .any(|other| other.name().eq_ignore_ascii_case(text));

    let held = cx.store.collection(hero.id(), &settings.relic_set).await?;
    let relics = held
        .iter()
        .filter_map(|holding| settings.relic_set.with_id(&holding.relic));
    if let Some(relic) = named(relics, text).filter(|_| settings.relics.enabled && !has_whole_name)
    {
        return Ok(Finery::Relic(relic));
    }
    if others.len() > 1 {
        let list = Arg::list(others.iter().take(MOST_NAMED).map(Finery::name));
        return Err(msg!(keepsakes.which, list).into());
    }
    let text = quoted(text);
    others.pop().ok_or_else(|| match content.deeds[..] {
        [] if !settings.keepsakes => msg!(relics.not_owned, text).into(),
        _ => msg!(keepsakes.not_owned, text).into(),
    })
}
