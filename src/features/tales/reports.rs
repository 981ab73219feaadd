//! Tells players what their friends did with the tales that they left.

use super::text::{Happening, Retelling};
use crate::chat::Tone;
use crate::engine::{Handled, Scene, Tense};
use crate::features::chronicle;
use crate::game::{Character, PersonId};
use crate::store::skip_damaged;
use crate::text::{Arg, Msg, msg};

const KIND: &str = "report";
/// The rest wait for the next time, so that the reports fit in about one line.
const MOST_TOLD: i64 = 2;

/// Writes in the journal of `reader` what `chooser` did.
pub async fn leave(
    scene: &mut Scene<'_>,
    reader: &Character,
    chooser: PersonId,
    told: Retelling,
    juice: i64,
) -> Handled {
    let report = Happening::Report {
        told,
        friend: chooser,
        juice,
    };
    chronicle::record_untold(scene, reader.id(), scene.now, &report).await
}

/// The oldest reports that the hero has not read, which count as read afterwards.
pub async fn take(scene: &mut Scene<'_>, hero: &Character) -> Handled<Option<Msg>> {
    let unread = scene
        .store
        .missed_entries(hero.id(), KIND, MOST_TOLD)
        .await?;
    let Some(last) = unread.last() else {
        return Ok(None);
    };
    scene
        .store
        .mark_read(hero.id(), Some(KIND), last.id)
        .await?;
    let lines = unread.iter().filter_map(|entry| {
        scene
            .settings
            .render_entry(entry, &hero.person.nick, Tense::Past)
    });
    let list = Arg::sentences(lines.map(|line| line.text));
    Ok(Some(msg!(journal.missed, list).with_own_words(hero)))
}

/// Tells a player by notice, at their first command in a while. A bridged player has no notices, and waits for `!q`.
pub async fn tell_visitor(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    if scene
        .roster
        .actor_of(id)
        .is_some_and(|actor| !actor.is_bridged())
        && let Some(hero) = skip_damaged(scene.load_as_saved(id).await)?.flatten()
        && let Some(told) = take(scene, &hero).await?
    {
        scene.tell_aside(id, told, Tone::Plain);
    }
    Ok(())
}
