//! Reads a message's IRCv3 tags.

use irc::proto::Message;

pub(super) fn tag<'a>(message: &'a Message, name: &str) -> Option<&'a str> {
    let found = message.tags.as_ref()?.iter().rfind(|tag| tag.0 == name)?;
    Some(found.1.as_deref().unwrap_or_default())
}
