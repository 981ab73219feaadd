//! Formats dates and durations.

use std::time::Duration;

use chrono::Datelike;

use super::Msg;
use super::msg;
use super::msg::Arg;
use crate::game::Time;
use crate::game::Zone;

pub fn date(time: Time, zone: Zone) -> Msg {
    let local = time.in_zone(zone);
    let month = msg!(time.months).variant(local.month0() as usize);
    msg!(
        time.date,
        month,
        day = format!("{:02}", local.day()),
        year = local.year().to_string()
    )
}

pub fn date_and_time(time: Time, zone: Zone) -> Msg {
    let local = time.in_zone(zone);
    let [year, month, day, hour, minute] =
        ["%Y", "%m", "%d", "%H", "%M"].map(|part| local.format(part).to_string());
    msg!(time.date_and_time, year, month, day, hour, minute)
}

/// Formats a duration in the largest unit that fits and the one below it, rounding up.
pub fn in_units(span: Duration) -> Arg {
    let total = span.as_millis().div_ceil(1000).max(1) as u64;
    // Rounding a wait down would send people back too early.
    let step = [(86_400, 3600), (3600, 60)]
        .into_iter()
        .find(|(from, _)| total >= *from)
        .map_or(1, |s| s.1);
    let total = total.div_ceil(step) * step;
    let days = total / 86_400;
    let hours = total / 3600 % 24;
    let minutes = total / 60 % 60;
    let seconds = total % 60;
    let parts = [
        (days, msg!(time.day), msg!(time.days, count = days)),
        (hours, msg!(time.hour), msg!(time.hours, count = hours)),
        (
            minutes,
            msg!(time.minute),
            msg!(time.minutes, count = minutes),
        ),
        (
            seconds,
            msg!(time.second),
            msg!(time.seconds, count = seconds),
        ),
    ];
    let named = parts.into_iter().filter(|part| part.0 > 0);
    Arg::sentences(named.map(|(count, one, many)| if count == 1 { one } else { many }))
}
