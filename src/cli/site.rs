//! Starts the site, for `run` and `play`.

use std::net::TcpListener;
use std::path::Path;

use anyhow::Context;

use crate::bot::Bot;
use crate::config::Config;
use crate::web::{Caller, Server, SiteInputs};

/// Binds the site's port. Call it before starting anything else, so that a port in use is reported first.
pub fn listen(config: &Config) -> anyhow::Result<Option<TcpListener>> {
    let bind = |address| {
        TcpListener::bind(address).with_context(|| {
            format!("the site cannot listen on {address} (change web.listen or --web)")
        })
    };
    config.web_address().map(bind).transpose()
}

pub fn start(
    listener: TcpListener,
    database: &Path,
    bot: &Bot,
    game: Caller,
) -> anyhow::Result<Server> {
    tracing::info!("the site is at http://{}", listener.local_addr()?);
    let settings = bot.published.subscribe();
    let vitals = bot.engine.host.vitals.clone();
    vitals.site_address.set(listener.local_addr()?).ok();
    Ok(Server::start(
        listener,
        SiteInputs {
            database: database.into(),
            settings,
            vitals,
            game,
        },
    )?)
}
