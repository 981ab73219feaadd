//! Durations as people write them, such as `90s` or `1h 30m`.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// `humantime` panics on some sums that overflow. These two limits keep input far below that.
const MOST_DIGITS: usize = 10;
const LONGEST_TEXT: usize = 100;

pub fn parse(text: &str) -> Option<Duration> {
    let mut numbers =
        text.split(|letter: char| !letter.is_ascii_digit() && !letter.is_whitespace());
    let is_modest = numbers.all(|number| number.matches(char::is_numeric).count() <= MOST_DIGITS);
    if !is_modest || text.len() > LONGEST_TEXT {
        return None;
    }
    humantime::parse_duration(text).ok()
}

pub fn any<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    let text = String::deserialize(from).ok();
    text.as_deref()
        .and_then(parse)
        .ok_or_else(|| D::Error::custom("must be a duration in quotes, such as \"90s\" or \"6h\""))
}

/// The bounds are in seconds.
pub fn between<'de, D: Deserializer<'de>, const LEAST: u64, const MOST: u64>(
    from: D,
) -> Result<Duration, D::Error> {
    let bounds = [LEAST, MOST].map(Duration::from_secs);
    let [least, most] = bounds.map(humantime::format_duration);
    Some(any(from)?)
        .filter(|span| (bounds[0]..=bounds[1]).contains(span))
        .ok_or_else(|| D::Error::custom(format_args!("must be from \"{least}\" to \"{most}\"")))
}
