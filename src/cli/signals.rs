//! The signals by which an operator stops and reloads a running program.

use std::io;

use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// Cancelled by SIGINT or SIGTERM.
pub fn stop() -> io::Result<CancellationToken> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let token = CancellationToken::new();
    let trigger = token.clone();
    tokio::spawn(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        trigger.cancel();
    });
    Ok(token)
}

/// SIGHUP asks for a reload.
pub fn hangups() -> io::Result<Signal> {
    signal(SignalKind::hangup())
}
