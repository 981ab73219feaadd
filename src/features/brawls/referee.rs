//! What happens to brawls without a command: clocks run out, people come and go, and months end.

use std::time::Duration;

use async_trait::async_trait;

use super::rules::{Bout, Clock, Month, Outcome, Phase};
use super::settings::WINS;
use super::store::BrawlTimer;
use crate::chat::{Origin, Priority, Room, Tone};
use crate::engine::{Effect, Handled, Scene, Timer};
use crate::game::{Event, PersonId, Telling};
use crate::identity::Lifecycle;
use crate::text::{Arg, Msg, msg};

/// The least pause while a network is down, so that a short `brawls.resume_time` does not void the brawl at once.
const SHORTEST_PAUSE: Duration = Duration::from_secs(60);

#[async_trait(?Send)]
impl Timer for BrawlTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        match *self {
            Self::Brawl(id) => time_is_up(scene, id).await,
            Self::MonthEnd(month) => close_month(scene, month).await,
        }
    }
}

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if change.brings_settings() {
        scene.store.move_month_ends(scene.rules.timezone).await?;
    }
    if change.may_strand_games() {
        for bout in scene.store.bouts().await? {
            if !scene.settings.brawls().enabled
                || !scene.is_game_room(&scene.roster.room(&bout.room))
            {
                call_off(scene, bout.people()[0]).await?;
            }
        }
    }
    match change {
        Lifecycle::Entered { room, .. } => {
            pause(scene, |ring| ring == room).await?;
            resume(scene).await
        }
        Lifecycle::Disconnected(origin) => {
            pause(scene, |ring| {
                origin.as_ref().is_none_or(|origin| *origin == ring.origin)
            })
            .await
        }
        Lifecycle::CaughtUp(origin) => count_out_the_silent(scene, origin).await,
        Lifecycle::Arrived => resume(scene).await,
        Lifecycle::Left {
            person, by_choice, ..
        } => leave_ring(scene, *person, *by_choice).await,
        Lifecycle::Altered(id) | Lifecycle::Deleted(id) | Lifecycle::Banned(id) => {
            call_off(scene, *id).await
        }
        _ => Ok(()),
    }
}

async fn time_is_up(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some(mut bout) = scene.store.bout_of(id).await? else {
        return Ok(scene.store.drop_bout_of(id).await?);
    };
    let origin = scene.roster.room(&bout.room).origin;
    match bout.phase {
        Phase::Fighting { .. } if !scene.roster.is_connected(&origin) => {
            bout.pause(scene.settings.brawls(), scene.now + SHORTEST_PAUSE);
            Ok(scene.store.save_bout(&bout).await?)
        }
        _ if bout.due().is_none_or(|due| due > scene.now) => {
            Ok(scene.store.save_bout(&bout).await?)
        }
        Phase::Won { winner, .. } => end(scene, &bout, Outcome::Knockout { winner }).await,
        Phase::Fighting {
            clock: Clock::Running { .. },
            ..
        } => {
            bout.set_clock(Clock::Overdue);
            scene.after_commit(Effect::Ping(origin));
            Ok(scene.store.save_bout(&bout).await?)
        }
        Phase::Fighting { .. } => end(scene, &bout, Outcome::Void).await,
    }
}

async fn close_month(scene: &mut Scene<'_>, month: Month) -> Handled {
    scene.store.close_month(month).await?;
    let champions = scene.store.champions().await?;
    let best = champions.into_iter().find(|(closed, _)| *closed == month);
    let Some((_, best)) = best.filter(|_| scene.settings.brawls().enabled) else {
        return Ok(());
    };
    let places = best
        .into_iter()
        .map(|(rank, name)| msg!(board.champion, rank, name));
    let news = msg!(
        board.month_closed,
        month = month.to_string(),
        list = Arg::list(places)
    );
    let rooms = scene.roster.rooms().to_vec();
    announce(scene, news.clone(), &rooms);
    scene.tell_every_room(news, Tone::Good);
    Ok(())
}

/// Repeats news in `brawls.announce_channel`, unless it was told there already.
pub fn announce(scene: &mut Scene<'_>, what: Msg, told_in: &[Room]) {
    let room = scene
        .settings
        .brawls()
        .announce_channel
        .as_ref()
        .map(|name| scene.roster.room(name));
    if let Some(room) = room.filter(|room| !told_in.contains(room)) {
        scene.tell(&room, what, Priority::Announcement);
    }
}

/// Records a brawl, and returns the news for its own room.
pub async fn finish(scene: &mut Scene<'_>, bout: &Bout, mut outcome: Outcome) -> Handled<Msg> {
    // Neither side can move while either character is damaged, so a timeout is nobody's fault.
    if matches!(outcome, Outcome::Wimpout { .. })
        && scene.store.characters(bout.people()).await?.len() < 2
    {
        outcome = Outcome::Void;
    }
    scene.store.delete_bout(bout).await?;
    let recorded = if bout.is_friendly {
        Outcome::Void
    } else {
        outcome
    };
    let id = scene
        .store
        .add_brawl(&bout.record(recorded, scene.now), scene.rules.timezone)
        .await?;
    if let Some(hero) = recorded.winner() {
        scene.report(Event::once(hero, WINS, Telling::Aside));
    }
    let first = outcome.winner().unwrap_or(bout.people()[0]);
    let winner = scene.nick_of(first).await?;
    let loser = scene.nick_of(bout.opponent_of(first)).await?;
    let news = match outcome {
        Outcome::Knockout { .. } | Outcome::Wimpout { .. } if bout.is_friendly => {
            msg!(brawl.friendly_over, winner, loser, id = id.to_string())
        }
        Outcome::Knockout { .. } => msg!(brawl.victory, winner, loser, id = id.to_string()),
        Outcome::Wimpout { .. } => msg!(brawl.wimpout, winner, loser, id = id.to_string()),
        Outcome::Void => msg!(brawl.void, one = winner, other = loser, id = id.to_string()),
    };
    announce(scene, news.clone(), &[scene.roster.room(&bout.room)]);
    Ok(news)
}

/// Ends someone's brawl because of an admin's action or a reset. A knock-out stands; anything else is void.
pub async fn call_off(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let Some(bout) = scene.store.bout_of(id).await? else {
        return Ok(());
    };
    let outcome = match bout.phase {
        Phase::Won { winner, .. } => Outcome::Knockout { winner },
        Phase::Fighting { .. } => Outcome::Void,
    };
    end(scene, &bout, outcome).await
}

async fn end(scene: &mut Scene<'_>, bout: &Bout, outcome: Outcome) -> Handled {
    let news = finish(scene, bout, outcome).await?;
    tell_ring(scene, bout, news);
    Ok(())
}

/// Tells the brawl's room, at the priority of an answer because a turn's clock is running.
fn tell_ring(scene: &mut Scene<'_>, bout: &Bout, what: Msg) {
    scene.tell_room(&scene.roster.room(&bout.room), what, Priority::Answer);
}

async fn leave_ring(scene: &mut Scene<'_>, id: PersonId, by_choice: bool) -> Handled {
    let rules = scene.settings.brawls();
    let Some(mut bout) = scene.store.bout_of(id).await? else {
        return Ok(());
    };
    let is_running = matches!(bout.clock(), Some(Clock::Running { .. } | Clock::Overdue));
    if !is_running || scene.roster.is_in(id, &scene.roster.room(&bout.room)) {
        return Ok(());
    }
    if by_choice {
        return end(scene, &bout, bout.if_left_by(id)).await;
    }
    if let Some(outcome) = bout.interrupt(rules, scene.now) {
        return end(scene, &bout, outcome).await;
    }
    let nick = scene.nick_of(id).await?;
    tell_ring(
        scene,
        &bout,
        msg!(brawl.paused, nick, time = rules.resume_time),
    );
    Ok(scene.store.save_bout(&bout).await?)
}

/// Pauses the brawls in the rooms that the bot could not hear.
async fn pause(scene: &mut Scene<'_>, was_unheard: impl Fn(&Room) -> bool) -> Handled {
    for mut bout in scene.store.bouts().await? {
        if was_unheard(&scene.roster.room(&bout.room)) {
            bout.pause(scene.settings.brawls(), scene.now);
            scene.store.save_bout(&bout).await?;
        }
    }
    Ok(())
}

/// Resumes each paused brawl whose sides are both back.
async fn resume(scene: &mut Scene<'_>) -> Handled {
    for mut bout in scene.store.bouts().await? {
        if let Phase::Fighting {
            mover,
            clock: Clock::Paused { .. },
        } = bout.phase
            && are_both_back(scene, &bout).await?
        {
            bout.resume(scene.settings.brawls(), scene.now);
            scene.store.save_bout(&bout).await?;
            let nick = scene.nick_of(mover).await?;
            let foe = scene.nick_of(bout.opponent_of(mover)).await?;
            tell_ring(scene, &bout, msg!(brawl.resumed, nick, foe));
        }
    }
    Ok(())
}

/// Whether both sides are in the room. An unprotected player must be at the same address as before, or their opponent
/// could take their nick and flee for them.
async fn are_both_back(scene: &mut Scene<'_>, bout: &Bout) -> Handled<bool> {
    let ring = scene.roster.room(&bout.room);
    for id in bout.people() {
        let is_protected = scene.store.person(id).await?.is_protected();
        let address = scene
            .store
            .brawler(id)
            .await?
            .map(|brawler| brawler.address);
        let mut in_ring = scene
            .roster
            .members_playing(id)
            .filter(|member| member.is_in(&ring));
        if !in_ring
            .any(|member| is_protected || address.as_deref() == Some(&member.actor.address()))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Ends the overdue brawls on this origin. The server has answered a PING, so no move can have been missed.
async fn count_out_the_silent(scene: &mut Scene<'_>, origin: &Origin) -> Handled {
    for bout in scene.store.bouts().await? {
        if let Phase::Fighting {
            mover,
            clock: Clock::Overdue,
        } = bout.phase
            && scene.roster.room(&bout.room).origin == *origin
        {
            end(scene, &bout, bout.if_left_by(mover)).await?;
        }
    }
    Ok(())
}
