//! The bot's side of its connections. Each has its own queues, so a stuck connection does not block the others.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::{Context, Poll};

use tokio::sync::mpsc;
use tokio_util::sync::PollSender;

use super::Input;
use crate::chat::{ChatEvent, Order, Origin};

/// The most events from one network in a batch.
const BATCH: usize = 512;

struct ConnectionQueues {
    origin: Origin,
    events: mpsc::Receiver<ChatEvent>,
    orders: PollSender<Order>,
    /// Orders that did not fit in the channel. This network's events are not read until these are sent.
    unsent: VecDeque<Order>,
}

impl ConnectionQueues {
    fn flush(&mut self, cx: &mut Context<'_>) {
        while !self.unsent.is_empty()
            && let Poll::Ready(reserved) = self.orders.poll_reserve(cx)
        {
            // A send error is ignored: `receive` notices a closed connection when its events end.
            if let Some(order) = self.unsent.pop_front().filter(|_| reserved.is_ok()) {
                self.orders.send_item(order).ok();
            }
        }
    }
}

#[derive(Default)]
pub struct Connections(Vec<ConnectionQueues>);

impl Connections {
    pub fn add(
        &mut self,
        origin: Origin,
        events: mpsc::Receiver<ChatEvent>,
        orders: mpsc::Sender<Order>,
    ) {
        self.0.push(ConnectionQueues {
            origin,
            events,
            orders: PollSender::new(orders),
            unsent: VecDeque::new(),
        });
    }

    /// Hands over as many orders as there is room for. The rest go while [`Self::receive`] waits.
    pub async fn send(&mut self, orders: Vec<(Origin, Order)>) {
        for (origin, order) in orders {
            if let Some(queues) = self.0.iter_mut().find(|queues| queues.origin == origin) {
                queues.unsent.push_back(order);
            }
        }
        let flushed = poll_fn(|cx| {
            self.0.iter_mut().for_each(|queues| queues.flush(cx));
            Poll::Ready(())
        });
        tokio::task::unconstrained(flushed).await;
    }

    /// Waits for events, and returns whether any connection is left.
    pub async fn receive(&mut self, batch: &mut Vec<Input>) -> bool {
        poll_fn(|cx| {
            self.0.retain_mut(|queues| {
                queues.flush(cx);
                let mut events = Vec::new();
                let has_ended = queues.unsent.is_empty()
                    && queues.events.poll_recv_many(cx, &mut events, BATCH) == Poll::Ready(0);
                batch.extend(
                    events
                        .into_iter()
                        .map(|event| Input::Chat(queues.origin.clone(), event)),
                );
                !has_ended
            });
            if batch.is_empty() && !self.0.is_empty() {
                Poll::Pending
            } else {
                Poll::Ready(!self.0.is_empty())
            }
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_connection_that_takes_no_orders_holds_up_only_its_own_events() {
        let mut connections = Connections::default();
        let far = Origin::named("far");
        let mut ends = Vec::new();
        for origin in [&Origin::First, &far] {
            let (event_sink, events) = mpsc::channel(4);
            let (orders, order_source) = mpsc::channel(1);
            connections.add(origin.clone(), events, orders);
            event_sink.send(ChatEvent::Pong).await.unwrap();
            ends.push((event_sink, order_source));
        }
        connections
            .send(vec![
                (Origin::First, Order::Ping),
                (Origin::First, Order::Ping),
            ])
            .await;
        let mut batch = Vec::new();
        assert!(connections.receive(&mut batch).await);
        assert!(matches!(&batch[..], [Input::Chat(origin, _)] if *origin == far));

        batch.clear();
        ends[0].1.recv().await.unwrap();
        assert!(connections.receive(&mut batch).await);
        assert!(matches!(&batch[..], [Input::Chat(Origin::First, _)]));

        batch.clear();
        ends.clear();
        assert!(!connections.receive(&mut batch).await);
    }
}
