//! Drives the bot in real time: sleeps until an event, a finished job or the earliest deadline.

use std::time::Duration;

use chrono::Utc;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::{Bot, Input};
use crate::chat::{Event, Order};
use crate::game::Time;

const BATCH: usize = 512;
const HEARTBEAT: Duration = Duration::from_secs(60);

/// What the operator can do from outside.
pub struct Controls {
    pub stop: CancellationToken,
    /// New settings.
    pub inputs: mpsc::Receiver<Input>,
}

/// Runs until told to stop, or until the connection gives up.
pub async fn serve(
    bot: &mut Bot,
    mut events: mpsc::Receiver<Event>,
    orders: mpsc::Sender<Order>,
    mut controls: Controls,
) {
    let mut jobs = JoinSet::new();
    let mut batch = Vec::new();
    let mut heartbeat = Instant::now() + HEARTBEAT;
    'serving: loop {
        let wait = bot
            .wake_at()
            .map_or(HEARTBEAT, |at| at.since(now()).min(HEARTBEAT));
        let other = tokio::select! {
            () = controls.stop.cancelled() => break,
            count = events.recv_many(&mut batch, BATCH) => if count == 0 { break } else { None },
            Some(Ok(done)) = jobs.join_next() => Some(done),
            Some(input) = controls.inputs.recv() => Some(input),
            () = sleep_until(heartbeat.min(Instant::now() + wait)) => None,
        };
        let beat = (Instant::now() >= heartbeat).then(|| {
            heartbeat = Instant::now() + HEARTBEAT;
            Input::Heartbeat
        });
        let output = bot
            .step(
                batch.drain(..).map(Input::Chat).chain(other).chain(beat),
                now(),
            )
            .await;
        for (id, job) in output.jobs {
            jobs.spawn_blocking(move || Input::Done(id, job()));
        }
        for order in output.orders {
            tokio::select! {
                biased;
                sent = orders.send(order) => if sent.is_err() { break 'serving },
                () = controls.stop.cancelled() => break 'serving,
            }
        }
        if output.stop {
            break;
        }
    }
    bot.step([Input::Chat(Event::Disconnected)], now()).await;
}

fn now() -> Time {
    Utc::now().into()
}
