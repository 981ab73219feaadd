//! Tells commands from chatter, and finds the root and the words of the three ways to type one.

use crate::chat::{Casemapping, Nick, Place, plain};
use crate::engine::{Root, split};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `!q attack bob`, which is surely meant for us.
    Prefixed,
    /// `QuestBot: attack bob`
    Addressed,
    /// `attack bob` in private
    Bare,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed {
    pub root: Root,
    pub style: Style,
    /// The verb and its arguments, plain and singly spaced.
    pub words: String,
    /// Everything after `QuestBot:`, if the line began so.
    pub addressed: Option<String>,
}

impl Typed {
    /// The only lines that carry a label are rolls, so a reaction is a claim.
    pub fn reaction() -> Self {
        Self {
            root: Root::Game,
            style: Style::Prefixed,
            words: "claim".into(),
            addressed: None,
        }
    }

    /// `None` for a line that is not ours.
    pub fn parse(
        text: &str,
        place: &Place,
        prefix: &str,
        me: &Nick,
        casemapping: Casemapping,
    ) -> Option<Self> {
        let text = plain(text);
        let addressed = text.split_once([':', ',']).and_then(|(name, rest)| {
            let name = name.trim_end();
            (casemapping.fold(name.strip_prefix('@').unwrap_or(name)) == me.key())
                .then(|| rest.trim_start())
        });
        let unprefixed = match (addressed, place) {
            (Some(_), Place::Channel(_)) => Some(Style::Addressed),
            (_, Place::Private) => Some(Style::Bare),
            (None, Place::Channel(_)) => None,
        };
        let body = addressed.unwrap_or(&text);
        let (has_prefix, body) = body
            .strip_prefix(prefix)
            .map_or((false, body), |rest| (true, rest));
        if !has_prefix && unprefixed.is_none() {
            return None;
        }
        let (first, rest) = split(body);
        let prefixed = if has_prefix {
            Some(Style::Prefixed)
        } else {
            unprefixed
        };
        let (root, style, words) = match (first.to_lowercase().as_str(), split(rest)) {
            ("q", (verb, rest)) if verb.eq_ignore_ascii_case("admin") => {
                (Root::Admin, prefixed, rest)
            }
            ("q", _) => (Root::Game, prefixed, rest),
            ("admin", _) => (Root::Admin, prefixed, rest),
            ("help" | "debug", _) => (Root::Game, prefixed, body),
            ("monster", _) if has_prefix => (Root::Monster, prefixed, rest),
            _ => (Root::Game, unprefixed, body),
        };
        Some(Self {
            root,
            style: style?,
            words: words.trim_start().into(),
            addressed: addressed.map(Into::into),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str, in_private: bool) -> Option<(Root, String)> {
        let mapping = Casemapping::Rfc1459;
        let place = if in_private {
            Place::Private
        } else {
            Place::Channel(mapping.channel("#q"))
        };
        Typed::parse(text, &place, "!", &mapping.nick("Quest[Bot]"), mapping)
            .map(|call| (call.root, call.words))
    }

    #[test]
    fn three_ways_to_type_come_to_the_same() {
        let expected = Some((Root::Game, "attack bob".into()));
        for text in [
            "!q attack bob",
            " !Q  \x034attack bob",
            "quest{bot}: attack bob",
            "@Quest[Bot],!q attack bob",
        ] {
            assert_eq!(parse(text, false), expected, "{text}");
            assert_eq!(parse(text, true), expected, "{text}");
        }
        assert_eq!(parse("attack bob", true), expected);
        assert_eq!(parse("! attack bob", true), expected);
    }

    #[test]
    fn chatter_and_other_bots_commands_are_not_ours() {
        for text in [
            "attack bob",
            "!quote",
            "!weather",
            "q attack",
            "help",
            "Quest[Bot] is odd",
            "bob: !q stats",
            "!",
        ] {
            assert_eq!(parse(text, false), None, "{text}");
        }
    }

    proptest! {
        #[test]
        fn any_line_parses_to_plain_words_or_not_at_all(
            text in "(!q|!admin|Quest\\[Bot\\]:| |\\PC|[\\x00-\\x1f]){0,12}",
            in_private: bool,
        ) {
            if let Some((_, words)) = parse(&text, in_private) {
                prop_assert_eq!(plain(&words), words);
            }
        }
    }
}
