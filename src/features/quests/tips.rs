//! Which quest `!q` suggests, and when it points to `places`.

use super::party::open_parties;
use super::rules::{
    Difficulty, Place, is_owed_a_keepsake, of_falling, suggested_hours, usual_hours,
};
use crate::engine::{Handled, ReadContext, Tip, Urgency};
use crate::features::quests::keyword;
use crate::game::{Action, Character};
use crate::text::{Msg, msg};

/// The chance of death, in percent, up to which a quest is recommended.
const FAIR_RISK: i64 = 10;
/// The limit for joining a party is higher, since members who fall are usually carried home.
const FAIR_RISK_IN_COMPANY: i64 = 25;

/// Suggests joining a party that is still open, or else a quest alone.
pub async fn suggest(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Msg>> {
    if hero.ensure_may(Action::WHEN_FREE, cx.now).is_err() {
        return Ok(None);
    }
    if let Some(left) = hero.fightlag_left(cx.rules, cx.now) {
        return Ok(Some(msg!(advice.quest_soon, left)));
    }
    let wanted = suggested_hours(hero, cx.rules, cx.now);
    for (leader, part) in open_parties(cx, hero).await? {
        // What is left of a friend's quest may pay much less than one of the hero's own.
        let is_worth_it = part.own.missed_hours == 0 || part.own_hours() >= wanted - 1;
        if is_worth_it
            && !cx.share_an_address(hero, &leader)
            && of_falling(hero, part.difficulty(1), cx.rules) <= FAIR_RISK_IN_COMPANY
        {
            let left = part.planned_end().since(cx.now);
            return Ok(Some(msg!(advice.party, nick = &leader.person.nick, left)));
        }
    }
    Ok(own_quest(cx, hero))
}

/// Suggests the next place up if its risk is fair, or else the usual quest.
/// Suggests a short quest if this is the hero's first, or the usual one is too risky.
fn own_quest(cx: &ReadContext<'_>, hero: &Character) -> Option<Msg> {
    let atlas = cx.settings.atlas();
    let is_fair = |hours, place: &Place| {
        let difficulty = Difficulty {
            hours,
            place: place.level,
            friends: 0,
        };
        of_falling(hero, difficulty, cx.rules) <= FAIR_RISK
    };
    let usual = atlas.usual(hero.level)?;
    let hours = usual_hours(hero, cx.rules);
    let wanted = suggested_hours(hero, cx.rules, cx.now);
    if wanted > hours && is_fair(wanted, usual) {
        return Some(msg!(advice.quest_longer, hours = wanted));
    }
    let unseen = Some(usual).filter(|place| !hero.achievements.places.contains(&place.id));
    if hero.has_settled_in()
        && unseen.is_none()
        && let Some(dare) = atlas.dares(hero.level, cx.rules).first()
        && is_fair(hours, dare)
    {
        return Some(msg!(advice.dare, word = keyword(cx.settings, dare), hours));
    }
    if hero.quests_taken == 0 || !is_fair(hours, usual) {
        return is_fair(1, usual).then(|| msg!(advice.quest_short));
    }
    Some(match unseen {
        Some(place) => msg!(advice.new_place, place = &place.name, hours),
        None => msg!(advice.quest, hours),
    })
}

/// Suggests `places` until it has been tried, and again when the next keepsake must be found elsewhere.
pub async fn tip(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Tip>> {
    if hero.has_settled_in() && !hero.achievements.seen.contains("places") {
        return Ok(Some(Urgency::Discovery.tip(msg!(advice.places))));
    }
    let is_due = is_owed_a_keepsake(hero, cx.rules, cx.now)
        && !hero.is_away()
        && must_search_elsewhere(cx, hero).await?;
    Ok(is_due.then(|| Urgency::Discovery.tip(msg!(advice.keepsakes))))
}

/// Whether the hero has all the keepsakes of their usual place, but lacks some from another place within reach.
async fn must_search_elsewhere(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<bool> {
    let atlas = cx.settings.atlas();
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
