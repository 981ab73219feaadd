//! What a chat client wants said.

use std::borrow::Cow;
use std::sync::Arc;

use super::plain::defuse;
use super::{Channel, Nick, NickAndChannels};

/// What a client asks of its connection.
#[derive(Clone, Debug)]
pub enum Order {
    Say(Reply),
    /// Find out this nick's account.
    Whois(Nick),
    /// A WHOIS for someone outside our channels, at a lower priority so that it does not delay players.
    WhoisOutsider(Nick),
    /// A background WHOIS, sent one at a time when the outbox is idle.
    WhoisSlowly(Nick),
    /// Find out whether the server is still there.
    Ping,
    /// Be in just these channels, under this nick.
    SetNickAndChannels(NickAndChannels),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Channel(Channel),
    Nick(Nick),
}

impl Target {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Channel(channel) => channel.as_str(),
            Self::Nick(nick) => nick.as_str(),
        }
    }
}

/// Most urgent first. Under a backlog, each gets a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub enum Priority {
    /// A monster's command to the game. Only these lines may start with a command prefix.
    Command,
    Answer,
    Announcement,
    /// Dropped when it has waited too long.
    Greeting,
    Story,
    Debug,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// May share a line with others under a backlog.
    Sentence,
    /// Always has a line to itself.
    Row,
    /// A NOTICE on a line of its own, for programs to read.
    Notice,
    /// A NOTICE that tells a player something privately, to keep it out of their channel.
    Aside,
    /// A line of its own, whose reactions come back with this label.
    Labelled(i64),
}

impl Shape {
    pub fn is_notice(self) -> bool {
        matches!(self, Self::Notice | Self::Aside)
    }
}

/// What becomes of a reply that the server will not deliver.
#[derive(Clone, Debug)]
pub enum Fallback<T = String> {
    /// An answer in a channel goes to its player by notice.
    Notice(Nick),
    /// A private reply is replaced by this text in a channel, which is shortened if it is long.
    Channel(Channel, T),
    /// Private news goes to a channel as it is. It also does when it has to wait, since it can share a line there.
    Overflow(Channel),
    /// A later part of a private reply is dropped, since the first part takes the whole to this channel.
    Covered(Channel),
    /// A secret stays private, and its reader is told once, with this text, that we cannot write to them.
    Apology(Channel, T),
}

impl<T> Fallback<T> {
    fn worded(self, word: impl FnOnce(T) -> String) -> Fallback {
        match self {
            Self::Notice(nick) => Fallback::Notice(nick),
            Self::Channel(channel, text) => Fallback::Channel(channel, word(text)),
            Self::Overflow(channel) => Fallback::Overflow(channel),
            Self::Covered(channel) => Fallback::Covered(channel),
            Self::Apology(channel, text) => Fallback::Apology(channel, word(text)),
        }
    }

    /// The fallback for the rest of a reply whose first line has this one.
    pub fn for_the_rest(self) -> Self {
        match self {
            Self::Channel(channel, _) => Self::Covered(channel),
            other => other,
        }
    }
}

/// The mood of a line, shown as colour where colour is welcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

/// `T` is the text, or a message that has yet to be worded.
#[derive(Clone, Debug)]
pub struct Reply<T = String> {
    pub to: Target,
    pub text: T,
    pub priority: Priority,
    pub shape: Shape,
    pub tone: Tone,
    /// Identifies the sender whose command this answers.
    pub ticket: Option<Ticket>,
    pub fallback: Option<Fallback<T>>,
}

impl<T> Reply<T> {
    pub fn new(to: Target, text: T, priority: Priority) -> Self {
        Self {
            to,
            text,
            priority,
            shape: Shape::Sentence,
            tone: Tone::Plain,
            ticket: None,
            fallback: None,
        }
    }

    pub fn worded(self, word: impl Fn(T) -> String) -> Reply {
        Reply {
            text: word(self.text),
            to: self.to,
            priority: self.priority,
            shape: self.shape,
            tone: self.tone,
            ticket: self.ticket,
            fallback: self.fallback.map(|fallback| fallback.worded(word)),
        }
    }
}

impl Reply {
    /// Makes part of this reply's text safe to start a line with. See [`defuse`].
    pub fn opening<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.priority == Priority::Command {
            text.into()
        } else {
            defuse(text)
        }
    }
}

/// Counts the tickets that are out. A ticket returns when its reply is sent or discarded, so the bot knows
/// how full the outbox is without asking it.
#[derive(Debug, Default)]
pub struct Backlog(Arc<()>);

impl Backlog {
    pub fn waiting(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }

    /// A ticket that counts against both this sender's backlog and the total.
    pub fn ticket(&self, everyone: &Self) -> Ticket {
        Ticket {
            sender: self.0.clone(),
            _everyone: everyone.0.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ticket {
    sender: Arc<()>,
    _everyone: Arc<()>,
}

/// Identifies a sender while their [`Backlog`] exists, without counting as a waiting reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SenderId(usize);

impl Ticket {
    pub fn sender(&self) -> SenderId {
        SenderId(Arc::as_ptr(&self.sender).addr())
    }
}
