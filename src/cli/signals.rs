//! The signals by which an operator stops and reloads a running program.

use std::io;

use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::bot::Input;
use crate::commands::Loader;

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

/// New settings after each SIGHUP.
pub fn reloads(loader: Loader) -> io::Result<mpsc::Receiver<Input>> {
    let mut hangups = signal(SignalKind::hangup())?;
    let (inputs, receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        while hangups.recv().await.is_some() {
            let loader = loader.clone();
            match tokio::task::spawn_blocking(move || loader()).await {
                Ok(Ok(reloaded)) => {
                    match reloaded.need_restart.join(", ").as_str() {
                        "" => tracing::info!("reloaded"),
                        keys => tracing::warn!("reloaded, but these need a restart: {keys}"),
                    }
                    if inputs
                        .send(Input::Reloaded(reloaded.settings))
                        .await
                        .is_err()
                    {
                        return;
                    }
                }
                Ok(Err(problems)) => tracing::error!("nothing was reloaded:\n{problems}"),
                Err(error) => tracing::error!("nothing was reloaded: {error}"),
            }
        }
    });
    Ok(receiver)
}
