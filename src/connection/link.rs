//! Keeps a session connected: does its socket I/O, and reconnects when the connection is lost.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::Utc;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{AnyDelimiterCodec, Decoder};
use tracing::Instrument;

use super::outbox::Outbox;
use super::session::{Failure, Memory, Session};
use super::transport::Stream;
use super::{Dialer, Settings};
use crate::chat::{ChatEvent, LinkVitals, Order};

/// 8,191 bytes of tags and 512 of message, counting the line's ending.
const LONGEST_LINE: usize = 8703;
/// Large enough that reading, and so answering PING, continues while the database is stuck.
const EVENT_ROOM: usize = 65_536;
const ORDER_ROOM: usize = 1024;
const BUFFER: usize = 16 * 1024;
const FIRST_DELAY: Duration = Duration::from_secs(1);
const LONGEST_DELAY: Duration = Duration::from_secs(120);
/// How long the last replies get to go out when we quit.
const GOODBYE: Duration = Duration::from_secs(3);

/// A client's end of a connection. Dropping `orders` quits.
pub struct Link {
    pub events: mpsc::Receiver<ChatEvent>,
    pub orders: mpsc::Sender<Order>,
    /// Ends with an error only if the server rejects our configuration before ever accepting it.
    pub task: JoinHandle<Result<(), Failure>>,
}

pub fn connect(settings: Settings, dialer: Dialer, vitals: Arc<LinkVitals>) -> Link {
    let (event_sink, events) = mpsc::channel(EVENT_ROOM);
    let (orders, order_source) = mpsc::channel(ORDER_ROOM);
    let pump = Driver {
        settings: Arc::new(settings),
        events: event_sink,
        orders: order_source,
        vitals,
    };
    Link {
        events,
        orders,
        task: tokio::spawn(pump.run(dialer).in_current_span()),
    }
}

struct Driver {
    settings: Arc<Settings>,
    events: mpsc::Sender<ChatEvent>,
    orders: mpsc::Receiver<Order>,
    vitals: Arc<LinkVitals>,
}

impl Driver {
    async fn run(mut self, mut dialer: Dialer) -> Result<(), Failure> {
        let mut outbox = Outbox::new(self.settings.flood, self.settings.colour, Instant::now());
        let mut memory = Memory::new(self.settings.casemapping);
        let mut delay = FIRST_DELAY;
        let mut ever_accepted = false;
        tracing::info!("connecting to {} as {}", dialer.route(), self.settings.nick);
        loop {
            let route = dialer.route();
            let Some(dialled) = self.offline(&mut outbox, dialer.dial(&route)).await else {
                return Ok(());
            };
            let mut was_accepted = false;
            let failure = match dialled {
                Err(error) => Failure::Lost(error.to_string()),
                Ok(stream) => {
                    let began = Instant::now();
                    let mut session =
                        Session::new(self.settings.clone(), route.clone(), outbox, memory, began);
                    let ended = self
                        .run_session(&mut session, stream, |span| {
                            dialer.keep_secure(&route, span)
                        })
                        .await;
                    let Err(failure) = ended else { return Ok(()) };
                    self.settings = session.settings.clone();
                    was_accepted = session.is_ready();
                    if was_accepted {
                        ever_accepted = true;
                        self.hang_up(&mut session).await;
                    }
                    // Reset the backoff only after a lasting connection, as a server may drop us straight away.
                    if was_accepted && began.elapsed() > delay * 4 {
                        delay = FIRST_DELAY;
                    }
                    outbox = session.outbox;
                    memory = session.memory;
                    failure
                }
            };
            outbox.reset(Instant::now());
            match failure {
                Failure::Rejected(_) if !ever_accepted => return Err(failure),
                Failure::Insecure(port) => {
                    tracing::info!("{route}: {failure}");
                    dialer.upgrade(&route, port);
                    continue;
                }
                _ => self.vitals.reconnects.add(1),
            }
            if !dialer.give_up() && !was_accepted {
                tracing::warn!(
                    "no connection to {route}: {failure}; trying {}",
                    dialer.route()
                );
                continue;
            }
            let wait = delay.mul_f64(rand::random_range(0.5..1.0));
            tracing::warn!("no connection to {route}: {failure}; trying again in {wait:.1?}");
            if self.offline(&mut outbox, sleep(wait)).await.is_none() {
                return Ok(());
            }
            delay = (delay * 2).min(LONGEST_DELAY);
        }
    }

    async fn hang_up(&mut self, session: &mut Session) {
        self.vitals.connected.set(0);
        for event in session.events.drain(..).chain([ChatEvent::Disconnected]) {
            // Keep taking orders while sending, since the client may be blocked on sending one.
            let events = self.events.clone();
            self.offline(&mut session.outbox, events.send(event)).await;
        }
    }

    /// Waits for something while there is no session. `None` if the client has gone.
    async fn offline<T>(
        &mut self,
        outbox: &mut Outbox,
        wait: impl Future<Output = T>,
    ) -> Option<T> {
        tokio::pin!(wait);
        loop {
            tokio::select! {
                done = &mut wait => return Some(done),
                order = self.orders.recv() => match order? {
                    Order::Say(reply) => {
                        outbox.say(reply, Instant::now());
                        outbox.reset(Instant::now());
                    }
                    Order::SetNickAndChannels(wanted) => Arc::make_mut(&mut self.settings).set_nick_and_channels(wanted),
                    _ => {}
                },
            }
        }
    }

    /// Runs a session over a stream. Returns `Ok` once the client has gone and we have quit.
    async fn run_session(
        &mut self,
        session: &mut Session,
        stream: Box<dyn Stream>,
        mut keep_secure: impl FnMut(Duration),
    ) -> Result<(), Failure> {
        let (mut reader, writer) = tokio::io::split(stream);
        let mut writer = Writer {
            writer,
            buffer: BytesMut::new(),
            is_flushed: true,
        };
        let mut codec =
            AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), LONGEST_LINE - 1);
        let mut inbox = BytesMut::new();
        let mut orders = Vec::new();
        let mut quit_by: Option<Instant> = None;
        let mut alarm = pin!(sleep(Duration::ZERO));
        let lost = |error: io::Error| Failure::Lost(error.to_string());
        loop {
            let now = Instant::now();
            session.tick(now);
            // A policy is kept even if it came in the same read as the end of the session.
            session
                .secure_for
                .take()
                .into_iter()
                .for_each(&mut keep_secure);
            if let Some(failure) = session.failure.take() {
                writer.close(session.last_lines(), reader).await;
                return Err(failure);
            }
            self.hand_over(session);
            while writer.buffer.len() < BUFFER
                && let Some(line) = session.outbox.next_line(now)
            {
                writer.push(&line);
            }
            self.vitals
                .muted
                .set(session.outbox.reach.is_muted(now).into());
            self.vitals.queue_depth.set(session.outbox.len() as u64);
            if quit_by.is_some_and(|by| now >= by || !session.outbox.has_news()) {
                writer.close(&["QUIT :Farewell, adventurers"], reader).await;
                return Ok(());
            }

            let ready_at = session
                .outbox
                .ready_at(now)
                .filter(|_| writer.buffer.len() < BUFFER);
            let wake = ready_at
                .into_iter()
                .chain(quit_by)
                .fold(session.deadline(), Instant::min);
            alarm.as_mut().reset(wake.into());
            inbox.reserve(BUFFER);
            tokio::select! {
                biased;
                wrote = writer.advance(), if !writer.is_flushed => wrote.map_err(lost)?,
                count = self.orders.recv_many(&mut orders, ORDER_ROOM), if quit_by.is_none() && session.outbox.has_room() => {
                    orders.drain(..).for_each(|order| session.order(order, Instant::now()));
                    quit_by = (count == 0).then(|| Instant::now() + GOODBYE);
                }
                // With no room to take orders, this is the only sign that the client has gone.
                () = self.events.closed(), if quit_by.is_none() && !session.outbox.has_room() => {
                    quit_by = Some(Instant::now() + GOODBYE);
                }
                read = reader.read_buf(&mut inbox), if session.events.is_empty() => {
                    if read.map_err(lost)? == 0 {
                        return Err(Failure::Lost("the server closed the connection".into()));
                    }
                    let now = Instant::now();
                    let date = Utc::now();
                    // An error is an over-long line, which the codec skips.
                    while let Some(line) = codec.decode(&mut inbox).transpose() {
                        line.iter().for_each(|line| session.receive(&String::from_utf8_lossy(line), now, date));
                    }
                }
                _ = self.events.reserve(), if !session.events.is_empty() => {}
                () = &mut alarm => {}
            }
        }
    }

    fn hand_over(&self, session: &mut Session) {
        self.vitals.connected.set(session.is_ready().into());
        self.vitals.lag_ms.set(session.lag.as_millis() as u64);
        while let Some(event) = session.events.pop_front() {
            if let Err(mpsc::error::TrySendError::Full(event)) = self.events.try_send(event) {
                return session.events.push_front(event);
            }
        }
    }
}

/// Writes a little at a time, so that a server that will not read never stops us from reading.
struct Writer<W> {
    writer: W,
    buffer: BytesMut,
    is_flushed: bool,
}

impl<W: AsyncWrite + Unpin> Writer<W> {
    fn push(&mut self, line: &str) {
        self.buffer.extend_from_slice(line.as_bytes());
        self.buffer.extend_from_slice(b"\r\n");
        self.is_flushed = false;
    }

    /// Sends these last lines, if there are any. Closing with unread input would reset the connection and could lose them.
    async fn close(mut self, lines: &[&str], mut reader: impl AsyncRead + Unpin) {
        if lines.is_empty() {
            return;
        }
        lines.iter().for_each(|line| self.push(line));
        let _ = timeout(GOODBYE / 3, async {
            self.advance().await?;
            tokio::io::copy(&mut reader, &mut tokio::io::sink()).await
        })
        .await;
    }

    async fn advance(&mut self) -> io::Result<()> {
        self.writer.write_all_buf(&mut self.buffer).await?;
        self.writer.flush().await?;
        self.is_flushed = true;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Casemapping, Priority, Reply, Target};

    fn session_and_driver(
        settings: Settings,
        orders: mpsc::Receiver<Order>,
        events: mpsc::Sender<ChatEvent>,
    ) -> (Session, Driver) {
        let settings = Arc::new(settings);
        let now = Instant::now();
        let route = Dialer::new(&settings).unwrap().route();
        let outbox = Outbox::new(settings.flood, false, now);
        let session = Session::new(settings.clone(), route, outbox, Memory::default(), now);
        (
            session,
            Driver {
                settings,
                events,
                orders,
                vitals: Arc::default(),
            },
        )
    }

    #[tokio::test]
    async fn an_sts_policy_is_kept_when_an_error_comes_in_the_same_read() {
        let (event_sink, _events) = mpsc::channel(8);
        let (_orders, order_source) = mpsc::channel(8);
        let settings = Settings {
            tls: true,
            ..Settings::for_tests()
        };
        let (mut session, mut pump) = session_and_driver(settings, order_source, event_sink);
        let (ours, mut servers) = tokio::io::duplex(4096);
        servers
            .write_all(b"CAP * LS :sts=duration=300\r\nERROR :Throttled\r\n")
            .await
            .unwrap();
        let mut kept = None;
        let ended = pump
            .run_session(&mut session, Box::new(ours), |span| kept = Some(span))
            .await;
        assert!(ended.is_err());
        assert_eq!(kept, Some(Duration::from_secs(300)));
    }

    #[tokio::test]
    async fn a_server_that_will_not_read_cannot_hold_up_the_exit() {
        let (event_sink, events) = mpsc::channel(8);
        let (orders, order_source) = mpsc::channel(4000);
        let (ours, mut servers) = tokio::io::duplex(256);
        servers
            .write_all(b":irc.test 001 Bot :Welcome\r\n:irc.test 422 Bot :No MOTD\r\n")
            .await
            .unwrap();
        let (mut session, mut pump) =
            session_and_driver(Settings::for_tests(), order_source, event_sink);
        let client = async {
            let mut events = events;
            let orders = orders;
            events.recv().await.unwrap();
            let reply = Reply::new(
                Target::Nick(Casemapping::Ascii.nick("bob")),
                "hi".into(),
                Priority::Answer,
            );
            (0..4000).for_each(|_| orders.try_send(Order::Say(reply.clone())).unwrap());
        };
        let talk = timeout(
            Duration::from_secs(60),
            pump.run_session(&mut session, Box::new(ours), drop),
        );
        assert_eq!(tokio::join!(talk, client).0, Ok(Ok(())));
    }
}
