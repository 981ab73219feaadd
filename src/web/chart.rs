//! A chart of level over time, as inline SVG.

use maud::{Markup, html};

use super::View;
use crate::game::Time;
use crate::text::msg;

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 180.0;

/// Draws `history`, which is oldest first, and extends the line at `level` until `now`.
/// The labels are outside the SVG, so that they keep their size when it stretches.
pub fn levels(history: &[(Time, i64)], level: i64, label: &str, view: &View) -> Markup {
    let now = view.now;
    let start = history.first().map_or(now, |(at, _)| *at);
    let span = now.since(start).as_secs_f64().max(1.0);
    let x = |at: Time| (at.since(start).as_secs_f64() / span).min(1.0) * WIDTH;
    let y = |value: i64| HEIGHT - value as f64 / level as f64 * (HEIGHT - 4.0);
    let first = history.first().map_or(level, |(_, level)| *level);
    let steps: String = history
        .iter()
        .map(|&(at, level)| format!("H{:.1}V{:.1}", x(at), y(level)))
        .collect();
    let line = format!("M0 {:.1}{steps}H{WIDTH}V{:.1}", y(first), y(level));
    html! {
        figure.chart {
            div.axis { span { (level) } span { "0" } }
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" role="img"
                aria-label=(view.say(msg!(site.chart, label, first, last = level))) {
                path.area d={ (line) "V" (HEIGHT) "H0Z" } {}
                path.line d=(line) {}
            }
            figcaption { span { (view.say(start)) } span { (view.say(now)) } }
        }
    }
}
