//! Drives the bot in real time: sleeps until an event, a finished job or the earliest deadline.

use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use chrono::Utc;
use tokio::signal::unix::Signal;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::{Bot, Clock, Connections, Input};
use crate::chat::ChatEvent;
use crate::game::Time;
use crate::web::Call;

const HEARTBEAT: Duration = Duration::from_secs(60);
const WATCH_EVERY: Duration = Duration::from_secs(15);
/// A longer gap between steps means that the process was suspended or the clock jumped.
const ABSENCE: Duration = Duration::from_secs(180);

/// A batch takes only a few of the site's calls, so that a crowd there cannot keep the channel waiting.
const CALLS_AT_ONCE: usize = 2;

/// The signals by which the operator stops or reloads the bot.
pub struct Controls {
    pub stop: CancellationToken,
    /// Asks for a reload.
    pub hangups: Signal,
}

/// Serves until told to stop, or until every connection has given up.
pub async fn serve(
    bot: &mut Bot,
    mut clock: Clock,
    mut connections: Connections,
    mut controls: Controls,
    mut site: mpsc::Receiver<Call>,
) {
    let mut jobs = JoinSet::new();
    let mut batch = Vec::new();
    let mut calls = Vec::new();
    let mut heartbeat = Instant::now() + HEARTBEAT;
    let mut watch = Instant::now() + WATCH_EVERY;
    // Reuse these futures across iterations, so that dropping them does not delay a reply.
    let mut stopped = pin!(controls.stop.cancelled());
    let mut alarm = pin!(sleep_until(watch));
    loop {
        let now = tell_time(bot, &mut clock);
        let wait = bot
            .wake_at()
            .map_or(HEARTBEAT, |at| at.since(now).min(HEARTBEAT));
        alarm
            .as_mut()
            .reset(heartbeat.min(watch).min(Instant::now() + wait));
        let other = tokio::select! {
            () = &mut stopped => break,
            is_connected = connections.receive(&mut batch) => if is_connected { None } else { break },
            Some(Ok(done)) = jobs.join_next() => Some(done),
            Some(()) = controls.hangups.recv() => Some(Input::Reload),
            1.. = site.recv_many(&mut calls, CALLS_AT_ONCE) => None,
            () = &mut alarm => None,
        };
        let chores = [
            (&mut heartbeat, HEARTBEAT, Input::Heartbeat),
            (&mut watch, WATCH_EVERY, Input::Watch),
        ];
        let chores = chores
            .into_iter()
            .filter(|(due, ..)| Instant::now() >= **due)
            .map(|(due, every, chore)| {
                *due = Instant::now() + every;
                chore
            });
        let now = tell_time(bot, &mut clock);
        let output = bot
            .step(
                batch
                    .drain(..)
                    .chain(other)
                    .chain(calls.drain(..).map(Input::Web))
                    .chain(chores),
                now,
            )
            .await;
        for (id, job) in output.jobs {
            jobs.spawn(async move { Input::Done(id, job.run().await) });
        }
        connections.send(output.orders).await;
        // Let the connections send the replies before the next wait is set up.
        tokio::task::yield_now().await;
        if output.stop {
            break;
        }
    }
    let now = tell_time(bot, &mut clock);
    let networks = bot.engine.settings.networks();
    let farewells: Vec<_> = networks
        .map(|network| Input::Chat(network.origin.clone(), ChatEvent::Disconnected))
        .collect();
    bot.step(farewells, now).await;
}

fn tell_time(bot: &mut Bot, clock: &mut Clock) -> Time {
    let system = Time::from(Utc::now());
    let now = clock.read(system, Instant::now().into());
    bot.engine
        .host
        .vitals
        .clock_lead_ms
        .store(now.0 - system.0, Relaxed);
    if now.since(bot.engine.now) > ABSENCE {
        bot.note_absence();
    }
    now
}
