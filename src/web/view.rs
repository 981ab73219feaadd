//! What any page is drawn with: the settings, the time, and links that work under the site's path.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use chrono::Utc;
use maud::{Markup, html};

use super::SiteInputs;
use crate::game::Time;
use crate::settings::Settings;
use crate::text::{Arg, Msg, Span, msg, player_path};

pub struct View {
    pub settings: Arc<Settings>,
    pub now: Time,
}

impl View {
    pub fn of(inputs: &SiteInputs) -> Self {
        let vitals = &inputs.vitals;
        Self {
            settings: inputs.settings.borrow().clone(),
            now: match vitals.staged_time_ms.get() {
                0 => Time(Utc::now().timestamp_millis() + vitals.clock_lead_ms.load(Relaxed)),
                staged => Time(staged as i64),
            },
        }
    }

    pub fn say(&self, what: impl Into<Arg>) -> String {
        self.settings.theme.say(what)
    }

    /// The path of `web.public_url`, without a final slash.
    pub fn base(&self) -> &str {
        let url = self.settings.public_url.as_deref().unwrap_or_default();
        let path = url
            .match_indices('/')
            .nth(2)
            .map(|(at, _)| url.split_at(at).1);
        path.unwrap_or_default()
    }

    pub fn href(&self, path: &str) -> String {
        format!("{}{path}", self.base())
    }

    /// A link for use outside the site. It is absolute if `web.public_url` is set.
    pub fn url(&self, path: &str) -> String {
        format!(
            "{}{path}",
            self.settings.public_url.as_deref().unwrap_or_default()
        )
    }

    pub fn name(&self, name: &str) -> Markup {
        html! { a.name href=(self.href(&player_path(name))) { bdi { (name) } } }
    }

    /// A name that links to its page, unless it is in `pageless`, which holds people whose characters were deleted.
    pub fn name_unless(&self, name: &str, pageless: &[String]) -> Markup {
        if pageless.iter().any(|other| other == name) {
            html! { span.name { bdi { (name) } } }
        } else {
            self.name(name)
        }
    }

    /// A message with each name linked to its page, except for those in `pageless`.
    pub fn linked(&self, what: impl Into<Arg>, pageless: &[String]) -> Markup {
        self.marked_up(what.into(), pageless, &[])
    }

    /// A message with markup in it. Each `Arg::Inset` among its values is an index into `insets`.
    pub fn with_insets(&self, what: Msg, insets: &[Markup]) -> Markup {
        self.marked_up(what.into(), &[], insets)
    }

    fn marked_up(&self, what: Arg, pageless: &[String], insets: &[Markup]) -> Markup {
        let mut parts = Vec::new();
        self.settings.theme.say_in_spans(what, |span| {
            parts.push(match span {
                Span::Text(text) | Span::Command { typed: text, .. } => html! { (text) },
                Span::Name(name) => self.name_unless(name, pageless),
                Span::Inset(index) => insets.get(index).cloned().unwrap_or_default(),
            });
        });
        html! { @for part in parts { (part) } }
    }

    /// How long ago a time was, in the largest unit only, so that a list of times is quick to scan.
    pub fn ago(&self, at: Time) -> Markup {
        let seconds = self.now.since(at).as_secs();
        let unit = [86_400, 3600, 60]
            .into_iter()
            .find(|&unit| seconds >= unit)
            .unwrap_or(1);
        let span = Duration::from_secs(seconds / unit * unit);
        html! { time datetime=(at.date().to_rfc3339()) { (self.say(msg!(time.ago, time = span))) } }
    }

    /// The wait until a time, rounded up to minutes because the page does not update itself.
    pub fn wait_for(&self, at: Time) -> Markup {
        let span = Duration::from_secs(at.since(self.now).as_secs().div_ceil(60).max(1) * 60);
        html! { time datetime=(at.date().to_rfc3339()) { (self.say(msg!(time.ahead, time = span))) } }
    }
}
