//! The command-line flags that override the file.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use clap::Args;
use toml::Spanned;

use super::file::{File, check_nick};
use crate::chat::{ChannelEntry, TrustedMask};
use crate::connection::Address;
use crate::files::{Several, expand_home};
use crate::text::BUILT_IN;
use crate::web::parse_address;

#[derive(Args, Clone, Debug, Default)]
pub struct NetworkFlags {
    /// The IRC server; may be repeated. The port is 6697, or 6667 with --no-tls
    #[arg(long, value_name = "HOST[:PORT]")]
    server: Vec<Address>,
    /// Connect without TLS
    #[arg(long)]
    no_tls: bool,
    /// A channel to play in, as '#name' or '#name key'; may be repeated
    #[arg(long, value_name = "C")]
    channel: Vec<ChannelEntry>,
    /// The game bot's nick [default: QuestBot]
    #[arg(long, value_name = "N", value_parser = check_nick)]
    nick: Option<String>,
}

#[derive(Args, Clone, Debug, Default)]
pub struct ThemeFlag {
    /// The theme: default, pony, de, or the path of a theme file
    #[arg(long, value_name = "THEME", value_parser = theme)]
    pub theme: Option<String>,
}

/// A path on the command line is from the current folder, and not from the configuration's.
fn theme(name: &str) -> Result<String, String> {
    let names = BUILT_IN.map(|(name, _)| name);
    if names.contains(&name) {
        return Ok(name.into());
    }
    let path = expand_home(Path::new(name)).canonicalize();
    let path =
        path.map_err(|why| format!("is none of {}, and as a file: {why}", names.join(", ")))?;
    Ok(path.display().to_string())
}

#[derive(Args, Clone, Debug, Default)]
pub struct Flags {
    #[command(flatten)]
    pub theme: ThemeFlag,
    #[command(flatten)]
    pub network: NetworkFlags,
    /// An admin, as account:NAME or a hostmask such as '*!*@host'; may be repeated
    #[arg(long, value_name = "WHO")]
    pub admin: Vec<TrustedMask>,
    /// The database [default: idlequest.db]
    #[arg(long, value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// Serve the site here, such as 127.0.0.1:8080
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    pub web: Option<SocketAddr>,
}

impl Flags {
    pub(super) fn apply(self, file: &mut File) {
        file.theme = self
            .theme
            .theme
            .map(|name| Spanned::new(0..0, name))
            .or(file.theme.take());
        let irc = &mut file.irc;
        let network = self.network;
        irc.server = Several::new(network.server).or(irc.server.take());
        irc.tls &= !network.no_tls;
        if let Some(nick) = network.nick {
            irc.nick = nick;
        }
        if !network.channel.is_empty() {
            irc.channels = network.channel;
        }
        if !self.admin.is_empty() {
            irc.admins = self.admin;
        }
        file.web.listen = self.web.or(file.web.listen);
        if let Some(db) = self.db {
            file.storage.database = expand_home(&db);
        }
    }
}
