//! Turns a message into text, using a theme's lines, plurals and forms.

use std::collections::BTreeMap;

use super::date::{date, date_and_time, in_units};
use super::msg::Wording;
use super::template::{self, Piece};
use super::theme::{Line, Theme};
use super::{Arg, Msg, msg};
use crate::game::Word;

/// The form that any value has: with its first letter in upper case.
pub(super) const CAPITAL: &str = "cap";

/// A part of a message's final text.
pub enum Span<'a> {
    Text(&'a str),
    /// A character's name, which the site makes a link.
    Name(&'a str),
    /// A command as it is typed, with the usual name of its verb.
    Command {
        verb: &'a str,
        typed: &'a str,
    },
    /// See [`Arg::Inset`].
    Inset(usize),
}

/// A player's own words.
type OwnWords = BTreeMap<Word, String>;

struct Writer<'a> {
    theme: &'a Theme,
    out: &'a mut dyn FnMut(Span<'_>),
    /// The number that the next word agrees with: the last one in this clause, unless a word has agreed with it.
    count: Option<i64>,
}

impl Theme {
    pub fn say(&self, what: impl Into<Arg>) -> String {
        self.to_text(&what.into(), &OwnWords::new())
    }

    pub fn say_in_spans(&self, what: impl Into<Arg>, mut out: impl FnMut(Span<'_>)) {
        Writer {
            theme: self,
            out: &mut out,
            count: None,
        }
        .write(&what.into(), &OwnWords::new());
    }

    fn to_text(&self, arg: &Arg, own: &OwnWords) -> String {
        let mut text = String::new();
        let mut out = |span: Span<'_>| {
            if let Span::Text(part) | Span::Name(part) | Span::Command { typed: part, .. } = span {
                text.push_str(part);
            }
        };
        Writer {
            theme: self,
            out: &mut out,
            count: None,
        }
        .write(arg, own);
        text
    }
}

impl Writer<'_> {
    fn text(&mut self, text: &str) {
        if self.count.is_some()
            && text.contains(|sign: char| {
                !sign.is_alphabetic() && !sign.is_whitespace() && !matches!(sign, '-' | '\'')
            })
        {
            self.count = None;
        }
        (self.out)(Span::Text(text));
    }

    fn write(&mut self, arg: &Arg, own: &OwnWords) {
        let theme = self.theme;
        match arg {
            Arg::Text(text) => self.text(text),
            Arg::Name(name) => (self.out)(Span::Name(name)),
            Arg::Inset(index) => (self.out)(Span::Inset(*index)),
            Arg::Number(number) => {
                self.text(&theme.language.number(*number, 0));
                self.count = Some(*number);
            }
            Arg::Decimal(number, decimals) => {
                let digits = (number * 10_f64.powi((*decimals).into())).round() as i64;
                self.text(&theme.language.number(digits, *decimals));
            }
            Arg::Duration(span) => {
                self.write(&in_units(*span), own);
                self.count = None;
            }
            Arg::Date(time) => self.line(&date(*time, theme.zone), own),
            Arg::DateAndTime(time) => self.line(&date_and_time(*time, theme.zone), own),
            Arg::ZoneAt(time) => self.text(theme.zone.offset_at(*time).1),
            Arg::Word(word) => self.word(*word, own),
            Arg::Msg(msg) => self.line(msg, msg.words.as_ref().unwrap_or(own)),
            Arg::Addressed(nick, text) => {
                self.line(
                    &msg!(
                        general.addressed,
                        nick = Arg::Name(nick.clone()),
                        text = Arg::clone(text)
                    ),
                    own,
                );
            }
            Arg::Joined(items, separator) => {
                for (index, item) in items.iter().enumerate() {
                    self.text(if index > 0 { separator } else { "" });
                    self.write(item, own);
                }
            }
            Arg::List(items) => {
                for (index, joint) in theme.language.joints(items.len()).iter().enumerate() {
                    self.text(joint);
                    self.count = None;
                    items.get(index).inspect(|item| self.write(item, own));
                }
            }
        }
    }

    fn word(&mut self, word: Word, own: &OwnWords) {
        let theme = self.theme;
        let category = self
            .count
            .take()
            .map(|count| theme.language.category_of(count));
        let themed = theme.words.get(&word).map(|forms| forms.get(category));
        self.text(own.get(&word).or(themed).map_or("", String::as_str));
    }

    fn line(&mut self, msg: &Msg, own: &OwnWords) {
        let theme = self.theme;
        match &msg.wording {
            Wording::Written(line) => {
                self.pieces(&template::parse(line).unwrap_or_default(), msg, own)
            }
            Wording::Key(key) => match theme.lines.get(key) {
                Some(Line::Own { count, variants }) => {
                    let category = match count.as_ref().and_then(|name| msg.arg(name)) {
                        Some(&Arg::Number(count)) => Some(theme.language.category_of(count)),
                        _ => None,
                    };
                    let variants = variants.get(category);
                    variants
                        .get(msg.variant % variants.len())
                        .inspect(|pieces| self.pieces(pieces, msg, own));
                }
                Some(&Line::CaseOf(key, count)) => {
                    self.line(&Msg::new(key, vec![("count", count.into())]), own)
                }
                None => {}
            },
        }
    }

    fn pieces(&mut self, pieces: &[Piece<Word>], msg: &Msg, own: &OwnWords) {
        let theme = self.theme;
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.text(text),
                Piece::Word(word) => self.word(*word, own),
                Piece::Command(verb) => {
                    self.count = None;
                    (self.out)(Span::Command {
                        verb,
                        typed: &theme.command(verb),
                    });
                }
                Piece::Keyword(keyword) => self.text(theme.keyword(keyword)),
                Piece::Value(name, form) => match (msg.arg(name), form) {
                    (Some(value), Some(form)) => self.in_form(value, form, own),
                    (Some(value), None) => self.write(value, own),
                    (None, _) => {}
                },
            }
        }
    }

    /// Writes the form that a name's content file gives, or else makes it as the theme's `[forms]` says.
    fn in_form(&mut self, value: &Arg, form: &str, own: &OwnWords) {
        let theme = self.theme;
        let name = theme.to_text(value, own);
        let given = |name: &str| theme.form_of(name, form);
        match (value, given(&name)) {
            (Arg::Duration(_), _) if form != CAPITAL => {
                let words = name.split(' ').map(|word| given(word).unwrap_or(word));
                self.text(&words.collect::<Vec<_>>().join(" "));
            }
            (Arg::Name(_), _) if form == CAPITAL => self.write(value, own),
            // The name itself stays a name, which the site makes a link.
            (Arg::Name(_), Some(given)) if let Some((before, after)) = given.split_once(&name) => {
                self.text(before);
                self.write(value, own);
                self.text(after);
            }
            (_, Some(given)) => self.text(given),
            _ if form == CAPITAL => {
                let mut letters = name.chars();
                self.text(
                    &letters
                        .next()
                        .into_iter()
                        .flat_map(char::to_uppercase)
                        .chain(letters)
                        .collect::<String>(),
                );
            }
            _ => {
                let (before, after) = theme
                    .forms
                    .get(form)
                    .and_then(|pattern| pattern.split_once("{name}"))
                    .unwrap_or_default();
                self.text(before);
                self.write(value, own);
                self.text(after);
            }
        }
    }
}
