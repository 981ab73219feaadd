//! Names and addresses that carry their origin, since they mean something only there.

use std::fmt;
use std::ops::Deref;

use super::origin::Origin;

/// A character's name: `ann` on the first network, and `ann@libera` on another or behind a relay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    origin: Origin,
    nick: String,
    /// The nick with its origin, as shown and stored.
    whole: String,
}

impl Name {
    pub fn new(origin: &Origin, nick: &str) -> Self {
        let whole = match origin.name() {
            "" => nick.into(),
            suffix => format!("{nick}@{suffix}"),
        };
        Self {
            origin: origin.clone(),
            nick: nick.into(),
            whole,
        }
    }

    /// Reads a name as it is stored or typed.
    pub fn parse(text: &str) -> Self {
        let (nick, origin) = text.rsplit_once('@').unwrap_or((text, ""));
        Self::new(&Origin::named(origin), nick)
    }

    pub fn nick(&self) -> &str {
        &self.nick
    }

    /// The name with its `@` even on the first network, so that it means the character, not whoever has the nick.
    pub fn in_full(&self) -> String {
        format!("{}@{}", self.nick, self.origin.name())
    }
}

/// A `user@host` on one origin. It is empty until the server has shown it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UserHost {
    origin: Origin,
    local: String,
    /// The address with its origin, as stored.
    whole: String,
}

impl UserHost {
    pub fn new(origin: &Origin, user_host: &str) -> Self {
        if user_host.is_empty() {
            return Self::default();
        }
        Self {
            origin: origin.clone(),
            local: user_host.into(),
            whole: origin.qualify(user_host),
        }
    }

    /// Reads an address as it is stored.
    pub fn parse(text: &str) -> Self {
        let (origin, user_host) = Origin::unqualify(text);
        Self::new(&origin, user_host)
    }

    /// The `user@host`, without the origin.
    pub fn local(&self) -> &str {
        &self.local
    }
}

macro_rules! qualified_text {
    ($($name:ident),*) => {$(
        impl $name {
            pub fn origin(&self) -> &Origin {
                &self.origin
            }

            pub fn as_str(&self) -> &str {
                &self.whole
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.whole
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.whole)
            }
        }
    )*};
}
qualified_text!(Name, UserHost);
