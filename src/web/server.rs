//! The limits on visitors, and the thread that serves them.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::SiteInputs;
use super::request::Site;
use super::routes::{self, REQUEST_TIME};
use crate::store::Reader;

/// Far below a process's usual 1,024 files, so that visitors cannot keep the bot from reconnecting.
const MOST_CONNECTIONS: usize = 256;
const CONNECTION_TIME: Duration = Duration::from_secs(120);
const NICENESS: i32 = 10;
/// Serves until it is dropped.
pub struct Server {
    stop: CancellationToken,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(listener: std::net::TcpListener, inputs: SiteInputs) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let stop = CancellationToken::new();
        let serving = serve(listener, inputs, stop.clone());
        let thread = thread::Builder::new().name("site".into()).spawn(move || {
            // Linux gives each thread its own priority, which the database's thread then inherits.
            if cfg!(target_os = "linux") && rustix::process::nice(NICENESS).is_err() {
                tracing::debug!("the site runs at the game's own priority");
            }
            if let Err(error) = runtime.block_on(serving) {
                tracing::error!("the site has stopped: {error}");
            }
        })?;
        Ok(Self {
            stop,
            thread: Some(thread),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

async fn serve(
    listener: std::net::TcpListener,
    inputs: SiteInputs,
    stop: CancellationToken,
) -> io::Result<()> {
    let store = Arc::new(Mutex::new(
        Reader::open(&inputs.database)
            .await
            .map_err(io::Error::other)?,
    ));
    let app = routes::app(Arc::new(Site {
        inputs,
        store: store.clone(),
    }));
    let mut visitors = JoinSet::new();
    stop.run_until_cancelled(accept(TcpListener::from_std(listener)?, app, &mut visitors))
        .await;
    visitors.shutdown().await;
    // Close this connection first. The bot's must be the last, since that close checkpoints the log.
    match Arc::into_inner(store) {
        Some(store) => store.into_inner().close().await.map_err(io::Error::other),
        None => Ok(()),
    }
}

async fn accept(listener: TcpListener, app: Router, visitors: &mut JoinSet<()>) {
    loop {
        while visitors.try_join_next().is_some() {}
        if visitors.len() >= MOST_CONNECTIONS {
            visitors.join_next().await;
        }
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_TIME)
            .half_close(true)
            .max_buf_size(16 << 10)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone()));
        visitors.spawn(async move {
            let mut connection = std::pin::pin!(connection);
            if timeout(CONNECTION_TIME, &mut connection).await.is_err() {
                connection.as_mut().graceful_shutdown();
                timeout(2 * REQUEST_TIME, connection).await.ok();
            }
        });
    }
}
