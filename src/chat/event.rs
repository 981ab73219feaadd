//! What a chat client sees happen.

use super::{Casemapping, Channel, NetworkId, Nick};

/// What is known about a sender's services account.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Account {
    /// The server has not said; a WHOIS would tell.
    #[default]
    Unknown,
    LoggedOut,
    Named(Nick),
}

impl Account {
    pub fn name(&self) -> Option<&Nick> {
        match self {
            Self::Named(name) => Some(name),
            Self::Unknown | Self::LoggedOut => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sender {
    pub nick: Nick,
    /// `user@host`, or empty until the server has shown it.
    pub address: String,
    pub account: Account,
    /// Flagged as a bot, or one of the network's services.
    pub is_bot: bool,
}

impl Sender {
    /// `nick!user@host`, folded.
    pub fn hostmask(&self) -> String {
        format!("{}!{}", self.nick.key(), self.address)
    }

    /// The most stable identifier for this sender: their account, or else their address.
    pub fn subject(&self) -> String {
        self.account.name().map_or_else(
            || self.address.clone(),
            |name| format!("account:{}", name.key()),
        )
    }

    pub fn answers_to(&self, subject: &str) -> bool {
        !subject.is_empty() && (subject == self.address || subject == self.subject())
    }
}

/// Where something was said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Channel(Channel),
    Private,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChatEvent {
    /// We are registered, and in no channel yet.
    Connected {
        me: Nick,
        casemapping: Casemapping,
        network: NetworkId,
    },
    Disconnected,
    /// We joined a channel, or received its member list again. `members` is everyone in it but us.
    Entered {
        channel: Channel,
        members: Vec<Sender>,
    },
    /// Whether non-members can speak in a channel. Assume not until this event arrives.
    OpenToOutsiders {
        channel: Channel,
        is_open: bool,
    },
    /// Whether anyone may find a channel and join it. Assume not until this event arrives.
    Public {
        channel: Channel,
        is_public: bool,
    },
    /// We left a channel, or were removed from it.
    Exited {
        channel: Channel,
    },
    Joined {
        channel: Channel,
        who: Sender,
        netjoin: bool,
    },
    /// Someone left a channel or was kicked from it.
    Parted {
        channel: Channel,
        nick: Nick,
        kicked: bool,
    },
    Quit {
        nick: Nick,
        netsplit: bool,
    },
    /// Anyone's nick changed, our own included.
    Renamed {
        from: Nick,
        to: Nick,
    },
    /// Someone's account or address changed.
    Changed {
        who: Sender,
    },
    /// The answer to [`Order::Whois`](super::Order::Whois). The address tells whether the nick has changed hands.
    Identified {
        nick: Nick,
        address: String,
        account: Option<Nick>,
    },
    /// The server has answered a PING, so everything that it sent before has arrived.
    Pong,
    /// A live message from someone else.
    Said {
        who: Sender,
        place: Place,
        text: String,
    },
    /// A line that the relay `via` sent under another name, with `draft/relaymsg`.
    Relayed {
        via: Nick,
        name: String,
        channel: Channel,
        text: String,
    },
    /// A private NOTICE.
    Noticed {
        who: Sender,
        text: String,
    },
    /// Someone reacted to a reply of ours that carried this label.
    Reacted {
        who: Sender,
        channel: Channel,
        label: i64,
    },
}
