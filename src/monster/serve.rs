//! Drives a monster in real time.

use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::Monster;
use crate::chat::{ChatEvent, Order};
use crate::game::{HOUR, Time};

/// Runs until the connection gives up. A monster stores no times, so it can use a monotonic clock.
pub async fn serve(
    mut monster: Monster,
    mut events: mpsc::Receiver<ChatEvent>,
    orders: mpsc::Sender<Order>,
) {
    let started = Instant::now();
    let now = || Time(0) + started.elapsed();
    loop {
        let wait: Duration = monster
            .wake_at()
            .map_or(HOUR, |at| at.since(now()).min(HOUR));
        let replies = tokio::select! {
            event = events.recv() => match event {
                Some(event) => monster.hear(event, now()),
                None => return,
            },
            () = sleep(wait) => monster.tick(now()),
        };
        for reply in replies {
            if orders.send(Order::Say(reply)).await.is_err() {
                return;
            }
        }
    }
}
