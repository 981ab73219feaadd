//! The command-line flags that override the file.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;

use super::file::{File, check_nick};
use crate::chat::{ChannelEntry, TrustedMask};
use crate::connection::Address;
use crate::files::{Several, expand_home};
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
pub struct Flags {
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
