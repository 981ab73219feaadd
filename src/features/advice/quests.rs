//! Which quest a hero is advised to go on, and which of the long game's verbs to try.

use crate::engine::{Handled, ReadContext};
use crate::features::quests::{keyword, open_party};
use crate::game::places::Place;
use crate::game::{Action, Character, DAY, Sight, Timer, Venture, odds};
use crate::text::{Msg, msg};

/// The chance of death, in percent, up to which a quest is recommended.
const FAIR_RISK: i64 = 10;
/// A party's is higher, since its fallen are mostly carried home.
const FAIR_RISK_IN_COMPANY: i64 = 25;
/// A new player has enough to take in until they have been on so many quests.
const SETTLED_IN: i64 = 2;
const SEASON_NOTICE_DAYS: u32 = 7;

/// A party that is leaving, or else a quest of one's own.
pub async fn quest(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Msg>> {
    if hero.ensure_may(Action::Quest, cx.now).is_err() {
        return Ok(None);
    }
    if let Some(left) = hero.fightlag_left(cx.rules, cx.now) {
        return Ok(Some(msg!(advice.quest_soon, left)));
    }
    if let Some(leader) = open_party(cx, hero).await?
        && let Some(quest) = &leader.quest
        && odds::of_falling(hero, quest.venture(1), cx.rules) <= FAIR_RISK_IN_COMPANY
    {
        let left = quest.planned_end().since(cx.now);
        return Ok(Some(msg!(advice.party, nick = &leader.person.nick, left)));
    }
    Ok(own_quest(cx, hero))
}

/// The next place up if that is fair, then the usual quest, and a short one if it is the first or the others are risky.
fn own_quest(cx: &ReadContext<'_>, hero: &Character) -> Option<Msg> {
    let atlas = &cx.settings.content.atlas;
    let is_fair = |hours, place: Option<&Place>| {
        let place = place.map(|place| place.level);
        odds::of_falling(
            hero,
            Venture {
                hours,
                place,
                friends: 0,
            },
            cx.rules,
        ) <= FAIR_RISK
    };
    let hours = cx.rules.usual_quest_hours();
    let usual = atlas.usual(hero.level);
    let unseen = usual.filter(|place| !hero.feats.places.contains(&place.id));
    if hero.quests_taken >= SETTLED_IN
        && unseen.is_none()
        && let Some(dare) = atlas.dares(hero.level, cx.rules).first()
        && is_fair(hours, Some(dare))
    {
        return Some(msg!(advice.dare, word = keyword(atlas, dare), hours));
    }
    if hero.quests_taken == 0 || !is_fair(hours, usual) {
        return is_fair(1, usual).then(|| msg!(advice.quest_short));
    }
    Some(match unseen {
        Some(place) => msg!(advice.new_place, place = &place.name, hours),
        None => msg!(advice.quest, hours),
    })
}

/// Each verb is pointed to from when it has something to show until it has been tried.
pub async fn sights(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Msg>> {
    let content = &cx.settings.content;
    let is_due = |sight| hero.quests_taken >= SETTLED_IN && !hero.feats.seen.contains(&sight);
    let open = content.atlas.within_reach(hero.level, cx.rules);
    let mut tips = Vec::new();
    if hero.stars_due(cx.rules) > 0
        && !hero.feats.seen.contains(&Sight::Retire)
        && hero.person.kind.earns()
        && cx.actor().owns(&hero.person)
    {
        tips.push(msg!(advice.retire));
    }
    if is_due(Sight::Places) && !open.is_empty() {
        tips.push(msg!(advice.places));
    } else if hero.is_owed_a_keepsake(cx.rules, cx.now)
        && hero.quest.is_none()
        && must_search_elsewhere(cx, hero).await?
    {
        tips.push(msg!(advice.keepsakes));
    }
    if is_due(Sight::Deeds) && !content.deeds.is_empty() {
        tips.push(msg!(advice.deeds));
    }
    Ok(tips)
}

/// Whether the hero has all the keepsakes of their usual place, while another within reach still hides some.
async fn must_search_elsewhere(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<bool> {
    let atlas = &cx.settings.content.atlas;
    let owned = cx.store.keepsakes(hero.id()).await?;
    let hides_some = |place: &Place| {
        let mut keepsakes = place.keepsakes.iter();
        keepsakes.any(|keepsake| owned.iter().all(|kept| kept.id != keepsake.id))
    };
    let is_clean = atlas
        .usual(hero.level)
        .is_some_and(|place| !hides_some(place));
    Ok(is_clean
        && atlas
            .within_reach(hero.level, cx.rules)
            .iter()
            .any(hides_some))
}

/// A warning that everyone is about to start over.
pub async fn season(cx: &mut ReadContext<'_>) -> Handled<Option<Msg>> {
    if cx.settings.seasons.length.is_zero() {
        return Ok(None);
    }
    let end = cx.store.due(&Timer::SeasonEnd).await?;
    let left = end
        .map(|end| end.since(cx.now))
        .filter(|&left| left <= DAY * SEASON_NOTICE_DAYS);
    Ok(left.map(|left| msg!(advice.season, left)))
}
