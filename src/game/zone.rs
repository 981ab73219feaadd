//! A time zone, and the conversions between its clocks and UTC.

use chrono::{DateTime, FixedOffset, NaiveDateTime, Offset, TimeDelta, Utc};

use super::time::{DAY, Time};

/// Holds a name from the IANA database.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone(&'static str);

impl Zone {
    pub const UTC: Self = Self("UTC");

    pub fn named(name: &str) -> Option<Self> {
        tzdb::normalize_name(name).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn names() -> &'static [&'static str] {
        tzdb::TZ_NAMES
    }

    /// The offset in force at a time, and its abbreviation, such as `CEST`.
    pub fn offset_at(self, time: Time) -> (FixedOffset, &'static str) {
        let found = || {
            let local = tzdb::tz_by_name(self.0)?
                .find_local_time_type(time.date().timestamp())
                .ok()?;
            Some((
                FixedOffset::east_opt(local.ut_offset())?,
                local.time_zone_designation(),
            ))
        };
        found().unwrap_or((Utc.fix(), "UTC"))
    }
}

impl Default for Zone {
    fn default() -> Self {
        Self::UTC
    }
}

impl Time {
    /// The moment when a zone's clocks show this. Of a time that they show twice it is the first, and a time that they
    /// skip is moved on by the length of the gap.
    pub fn from_local(local: NaiveDateTime, zone: Zone) -> Self {
        let roughly = Self::from(local.and_utc());
        let [before, after] = [roughly - DAY, roughly + DAY].map(|near| zone.offset_at(near).0);
        let under = |offset: FixedOffset| Self::from((local - offset).and_utc());
        let fitting = [before, after]
            .into_iter()
            .find(|&offset| zone.offset_at(under(offset)).0 == offset);
        under(fitting.unwrap_or(before))
    }

    pub fn in_zone(self, zone: Zone) -> DateTime<FixedOffset> {
        // The last day that chrono can represent has no room for an offset.
        let date = self
            .date()
            .min(DateTime::<Utc>::MAX_UTC - TimeDelta::days(400));
        date.with_timezone(&zone.offset_at(self).0)
    }
}
