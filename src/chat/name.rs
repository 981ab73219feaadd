//! Nicks and channel names, which keep the form they were written in and compare as the server does.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Which characters a server counts as the same letter.
/// See <https://modern.ircdocs.horse/#casemapping-parameter>.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Casemapping {
    Ascii,
    #[default]
    Rfc1459,
    Rfc1459Strict,
    Unicode,
}

impl Casemapping {
    pub const ALL: [Self; 4] = [
        Self::Ascii,
        Self::Rfc1459,
        Self::Rfc1459Strict,
        Self::Unicode,
    ];

    /// An unknown mapping counts as ASCII, which never merges two names that a server keeps apart.
    pub fn named(name: &str) -> Self {
        match name {
            "rfc1459" => Self::Rfc1459,
            "rfc1459-strict" | "strict-rfc1459" => Self::Rfc1459Strict,
            "rfc7613" | "rfc8265" => Self::Unicode,
            _ => Self::Ascii,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ascii => "ascii",
            Self::Rfc1459 => "rfc1459",
            Self::Rfc1459Strict => "rfc1459-strict",
            Self::Unicode => "rfc7613",
        }
    }

    pub fn fold(self, text: &str) -> String {
        let fold = |letter: char| match (self, letter) {
            (Self::Rfc1459 | Self::Rfc1459Strict, '[') => '{',
            (Self::Rfc1459 | Self::Rfc1459Strict, ']') => '}',
            (Self::Rfc1459 | Self::Rfc1459Strict, '\\') => '|',
            (Self::Rfc1459, '~') => '^',
            _ => letter.to_ascii_lowercase(),
        };
        if self == Self::Unicode {
            text.to_lowercase()
        } else {
            text.chars().map(fold).collect()
        }
    }

    pub fn nick(self, text: &str) -> Nick {
        Nick::new(text, self)
    }

    pub fn channel(self, text: &str) -> Channel {
        Channel::new(text, self)
    }
}

/// Whether some server could accept this as a nick.
pub fn is_valid_nick(text: &str) -> bool {
    let allowed = |letter: char| letter.is_alphanumeric() || "[]\\`_^{|}-".contains(letter);
    let starts_well = text.starts_with(|first: char| !first.is_ascii_digit() && first != '-');
    starts_well && text.len() <= 64 && text.chars().all(allowed)
}

macro_rules! folded_name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name {
            shown: Arc<str>,
            key: Arc<str>,
            casemapping: Casemapping,
        }

        impl $name {
            fn new(text: &str, casemapping: Casemapping) -> Self {
                let shown = Arc::<str>::from(text);
                let key = casemapping.fold(text);
                Self { key: if key == text { shown.clone() } else { key.into() }, shown, casemapping }
            }

            pub fn as_str(&self) -> &str {
                &self.shown
            }

            /// The folded form, for storage and look-up.
            pub fn key(&self) -> &str {
                &self.key
            }

            /// Whether a text is this name, under the casemapping of the server that it came from.
            pub fn is(&self, text: &str) -> bool {
                self.casemapping.fold(text) == *self.key
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.key == other.key
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.key.hash(state);
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.shown)
            }
        }
    };
}

folded_name! {
    /// A nick, or the name of an account or a character, which fold the same way.
    Nick
}

impl Nick {
    pub fn casemapping(&self) -> Casemapping {
        self.casemapping
    }

    /// Whether this is the nick of someone behind a relay. No other member's nick contains an `@`.
    pub fn is_bridged(&self) -> bool {
        self.shown.contains('@')
    }
}

folded_name! {
    /// A channel's name, with its `#`.
    Channel
}

#[cfg(test)]
mod tests {
    use super::Casemapping::*;

    #[test]
    fn brackets_are_letters_only_where_the_server_says_so() {
        assert_eq!(Rfc1459.nick("[Bob]~"), Rfc1459.nick("{bob}^"));
        assert_ne!(Rfc1459Strict.nick("bob~"), Rfc1459Strict.nick("bob^"));
        assert_ne!(Ascii.nick("[bob]"), Ascii.nick("{bob}"));
        assert_eq!(Unicode.nick("ÉVA"), Unicode.nick("éva"));
        assert_eq!(Ascii.nick("Bob").to_string(), "Bob");
    }
}
