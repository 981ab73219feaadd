//! Decides whether a line is a command, and splits it into its root and its words, however it was typed.

use crate::chat::{Casemapping, Nick, Place, plain};
use crate::engine::{Args, Command, Root, split};
use crate::settings::{Network, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `!q attack bob`, which is surely meant for us.
    Prefixed,
    /// `QuestBot: attack bob`
    Addressed,
    /// `attack bob` in private
    Bare,
    /// `!attack bob`, which may be meant for another bot.
    Short,
    /// `QuestBot attack bob`, which may be talk about us.
    Mentioned,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed {
    pub root: Root,
    pub style: Style,
    /// The verb and its arguments, plain and singly spaced.
    pub words: String,
    /// Everything after `QuestBot:`, if the line began with the bot's nick.
    pub addressed: Option<String>,
}

impl Typed {
    /// The command that a reaction stands for. The only lines that carry a label are offers to `claim`.
    pub fn reaction() -> Self {
        Self::prefixed("claim".into())
    }

    /// A command as if these words had been typed after `!q`.
    pub fn prefixed(words: String) -> Self {
        Self {
            root: Root::Game,
            style: Style::Prefixed,
            words,
            addressed: None,
        }
    }

    /// Parses a line. `None` if it is not meant for this bot.
    pub fn parse(
        text: &str,
        place: &Place,
        prefix: &str,
        me: &Nick,
        casemapping: Casemapping,
    ) -> Option<Self> {
        let text = plain(text);
        let after_me = |separators: &[char]| {
            let (name, rest) = text.split_once(separators)?;
            let name = name.trim_end();
            (casemapping.fold(name.strip_prefix('@').unwrap_or(name)) == me.key())
                .then(|| rest.trim_start())
        };
        let addressed = after_me(&[':', ',']);
        let mentioned = after_me(&[' ']);
        let body = addressed.or(mentioned).unwrap_or(&text);
        let after_prefix = body.strip_prefix(prefix);
        let style = match (place, addressed, mentioned, after_prefix) {
            (Place::Private, ..) => Style::Bare,
            (_, Some(_), ..) => Style::Addressed,
            (_, _, Some(_), _) => Style::Mentioned,
            (.., Some(_)) => Style::Short,
            _ => return None,
        };
        let rooted = if after_prefix.is_some() {
            Style::Prefixed
        } else {
            style
        };
        let is_spaced = after_prefix.is_some_and(|body| body.starts_with(' '));
        let body = after_prefix.unwrap_or(body).trim_start();
        let (first, rest) = split(body);
        let (root, style, words) = match (first.to_lowercase().as_str(), split(rest)) {
            ("q", (verb, rest)) if verb.eq_ignore_ascii_case("admin") => {
                (Root::Admin, rooted, rest)
            }
            ("q", _) => (Root::Game, rooted, rest),
            // "! help me" is an exclamation.
            _ if is_spaced && style == Style::Short => return None,
            ("admin", _) => (Root::Admin, rooted, rest),
            ("help" | "debug", _) => (Root::Game, rooted, body),
            ("monster", _) if after_prefix.is_some() => (Root::Monster, rooted, rest),
            _ => (Root::Game, style, body),
        };
        Some(Self {
            root,
            style,
            words: words.trim_start().into(),
            addressed: addressed.map(Into::into),
        })
    }

    /// Whether the verb takes someone's name, and no free text.
    pub fn may_name_someone(&self, settings: &Settings) -> bool {
        settings
            .commands()
            .meant(self.root, split(&self.words).0)
            .is_some_and(|command| {
                ["NICK", "WHO", "FROM", "PLACE"]
                    .iter()
                    .any(|part| command.usage.contains(part))
            })
    }

    /// Whether a line that may be for someone else is a command of ours after all.
    pub fn is_for_us(&self, settings: &Settings, network: &Network) -> bool {
        let (verb, args) = split(&self.words);
        let verb = verb.trim_end_matches(['.', '!', '?']).to_lowercase();
        let command = || {
            settings
                .commands()
                .find(self.root, &verb)
                .filter(|command| !command.name.is_empty())
        };
        match self.style {
            Style::Prefixed | Style::Addressed | Style::Bare => true,
            Style::Short => {
                network.short_commands
                    && command().is_some_and(|command| {
                        command.is_short
                            && (command.name == verb
                                || settings.theme.usual_verb(&verb) == Some(command.name))
                    })
            }
            Style::Mentioned => {
                let is_sentence = settings
                    .rules
                    .grammar
                    .is_among(split(args).0, &settings.rules.grammar.linking_words);
                // A command that takes free text would match any sentence.
                let fits = |command: &Command| {
                    command.arity().contains(&Args(args).count()) && !command.usage.contains("TEXT")
                };
                !is_sentence
                    && command().is_some_and(|command| {
                        fits(command) && !command.synonyms.contains(&verb.as_str())
                    })
            }
        }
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
            .filter(|call| !matches!(call.style, Style::Short | Style::Mentioned))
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
