//! `top`: who is highest, and the hall of fame.

mod page;
mod store;

use async_trait::async_trait;

use self::store::Famous;
use crate::engine::{BASICS, Command, Feature, Handled, ReadContext, Scene, Stop, Who, command};
use crate::game::PersonId;
use crate::settings::Setup;
use crate::text::{Arg, msg};
use crate::web::Pages;

const TOP: i64 = 10;
const FAMOUS: i64 = 9;

const COMMANDS: &[Command] = &[command! {
    name: "top", topic: BASICS, help: help.top, reads: top,
    usage: "[fame]", who: Who::Anyone, is_short: true, synonyms: &["leaderboard", "rank", "ranking"],
}];

pub struct Ranking;

#[async_trait(?Send)]
impl Feature for Ranking {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_to_menu("/fame", msg!(site.fame));
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::FamePages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["fame.person"]
    }

    async fn erase(&self, scene: &mut Scene<'_>, id: PersonId) -> Handled {
        Ok(scene.store.erase_fame(id).await?)
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        Ok(scene.store.merge_fame(from, into).await?)
    }
}

async fn top(cx: &mut ReadContext<'_>) -> Handled {
    match cx.args_as_keywords().as_str() {
        "" => {}
        "fame" => return fame(cx).await,
        _ => return Err(Stop::Usage),
    }
    let best = cx.store.ranking(0, TOP).await?;
    if best.is_empty() {
        return Err(msg!(sheet.top_empty).into());
    }
    let places = best.iter().zip(1_i64..).map(|(hero, rank)| {
        let name = cx.settings.listed(&hero.name);
        let entry = msg!(sheet.top_entry, rank, name, level = hero.level);
        match hero.stars {
            0 => entry,
            stars => msg!(sheet.top_starred, entry, stars),
        }
    });
    cx.say(msg!(sheet.top, list = Arg::list(places)));
    Ok(())
}

async fn fame(cx: &mut ReadContext<'_>) -> Handled {
    let retired = cx.store.retired_heroes(0, FAMOUS).await?;
    let winners = cx.store.season_winners(FAMOUS).await?;
    let list = |heroes: &[Famous]| {
        Arg::list(heroes.iter().map(|hero| {
            msg!(
                fame.hero,
                name = cx.settings.listed(&hero.name),
                level = hero.level
            )
        }))
    };
    let mut parts = Vec::new();
    parts.extend((!retired.is_empty()).then(|| msg!(fame.retired, list = list(&retired))));
    for best in winners.chunk_by(|one, other| one.season == other.season) {
        let number = best.first().and_then(|hero| hero.season);
        parts.extend(number.map(|number| msg!(fame.season, number, list = list(best))));
    }
    if parts.is_empty() {
        return Err(msg!(fame.empty).into());
    }
    cx.say(msg!(fame.hall, parts = Arg::fields(parts)));
    Ok(())
}
