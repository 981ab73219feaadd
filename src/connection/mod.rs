//! IRC. A session and an outbox, both free of I/O, over a thin transport.
//!
//! The `irc` crate supplies only the message types. In version 1.1 its client ignores its burst settings and queues
//! without bound, has neither SASL nor reconnecting (and `identify()` closes capability negotiation), and answers
//! every CTCP query. Its codec limits no line's length, lets CR and NUL out, and ends the stream at a line that it
//! cannot parse, or at invalid UTF-8 unless an unmaintained dependency is enabled.
//!
//! Take care with its types too. `Message::from(&str)` panics on bad input, so use `parse`. Its `MODE` parser does
//! not know the server's modes, its `CAP` fields shift on continuation lines, and it merges parameters after the
//! fourteenth.

mod fingerprint;
mod link;
mod login;
mod outbox;
mod session;
mod settings;
mod split;
mod sts;
mod tls;
mod transport;

pub use fingerprint::Fingerprint;
pub use link::{Link, connect};
pub use login::{Certificate, NickServ, RawLine, Sasl, SaslPassword};
pub use settings::{Address, Flood, Settings};
pub use transport::Dialer;
