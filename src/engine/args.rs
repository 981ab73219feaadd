//! A command's arguments, converted one at a time so that handlers never parse.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::stop::Stop;
use crate::files::duration;
use crate::text::{msg, quoted};

/// The longest timer or ban that can be typed: a hundred years.
const LONGEST: Duration = Duration::from_secs(100 * 365 * 86_400);

#[derive(Clone, Copy, Debug)]
pub struct Args<'a>(pub &'a str);

impl<'a> Args<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn word(&mut self) -> Result<&'a str, Stop> {
        self.next().ok_or(Stop::Usage)
    }

    /// Everything that is left, which may be nothing.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }

    /// A nick, without the `@` before or the punctuation after it.
    pub fn name(&mut self) -> Result<&'a str, Stop> {
        Ok(self
            .word()?
            .trim_start_matches('@')
            .trim_end_matches([':', ',', '.', '!', '?']))
    }

    pub fn number(&mut self, range: RangeInclusive<i64>) -> Result<i64, Stop> {
        let word = self.word()?;
        let least = *range.start();
        let most = *range.end();
        (word.parse().ok().filter(|number| range.contains(number)))
            // The limits are shown as they would be typed.
            .ok_or_else(|| {
                msg!(
                    general.bad_number,
                    text = quoted(word),
                    least = least.to_string(),
                    most = most.to_string()
                )
                .into()
            })
    }

    pub fn number_or(&mut self, default: i64, range: RangeInclusive<i64>) -> Result<i64, Stop> {
        if self.is_empty() {
            Ok(default)
        } else {
            self.number(range)
        }
    }

    pub fn duration(&mut self) -> Result<Duration, Stop> {
        let text = self.rest();
        duration::parse(text)
            .filter(|&span| span <= LONGEST)
            .ok_or_else(|| msg!(general.bad_duration, text = quoted(text)).into())
    }

    pub fn switch(&mut self) -> Result<bool, Stop> {
        match self.word()?.to_lowercase().as_str() {
            "on" | "yes" | "true" | "1" => Ok(true),
            "off" | "no" | "false" | "0" => Ok(false),
            other => Err(msg!(general.bad_switch, text = quoted(other)).into()),
        }
    }
}

impl<'a> Iterator for Args<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = split(self.0);
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }
}

/// The first word, and the rest.
pub fn split(words: &str) -> (&str, &str) {
    words.split_once(' ').unwrap_or((words, ""))
}
