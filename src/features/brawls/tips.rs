//! What `!q` says of brawls.

use super::rules::Phase;
use crate::engine::{Handled, ReadContext, Tip, Urgency};
use crate::game::{Character, Engagement};
use crate::text::msg;

pub async fn tip(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Tip>> {
    if !cx.settings.brawls().enabled {
        return Ok(None);
    }
    if let Some(Engagement::Duel { nick: foe, .. }) = &hero.engagement
        && let Some(bout) = cx.store.bout_of(hero.id()).await?
    {
        return Ok(Some(Urgency::Waiting.tip(match bout.phase {
            Phase::Won { winner, .. } if winner == hero.id() => msg!(advice.claim_victory),
            Phase::Won { .. } => msg!(brawl.is_over),
            Phase::Fighting { mover, .. } if mover == hero.id() => msg!(advice.brawling),
            Phase::Fighting { .. } => msg!(brawl.out_of_turn, foe),
        })));
    }
    if let Some(room) = &cx.request().room {
        let challengers = cx.store.challengers(hero.id(), room, cx.now).await?;
        if let Some(nick) = challengers.iter().find_map(|&id| cx.roster.nick_of(id)) {
            return Ok(Some(Urgency::Waiting.tip(msg!(advice.challenged, nick))));
        }
    }
    Ok(matches!(hero.quests_taken, 1 | 2).then(|| Urgency::Invitation.tip(msg!(advice.brawls))))
}
