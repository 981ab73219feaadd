//! Draws the map, as inline SVG. The land grows around the places' spots, so any place file gets a map of its own.

use maud::{Markup, PreEscaped, html};

use super::rules::Place;
use super::store::Quester;
use crate::game::Word;
use crate::text::{encoded, msg, quoted};
use crate::web::View;

/// The SVG symbols: an emblem for each built-in place, by its id, and the scenery.
const SYMBOLS: &str = include_str!("symbols.svg");
const WIDTH: i64 = 1100;
const HEIGHT: i64 = 760;
const MARGIN: i64 = 90;
/// Scenery is strewn on a grid of about this size, at this distance from the nearest place.
const GRID: usize = 50;
const SCENERY_FROM: std::ops::Range<f64> = 62.0..98.0;

#[derive(Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

impl Point {
    fn of(place: &Place) -> Self {
        let along = |axis: usize, length: i64| {
            MARGIN + place.spot.get(axis).map_or(50, |part| part.0) * (length - 2 * MARGIN) / 100
        };
        Self {
            x: along(0, WIDTH),
            y: along(1, HEIGHT),
        }
    }

    fn distance(self, other: Self) -> f64 {
        ((self.x - other.x) as f64).hypot((self.y - other.y) as f64)
    }
}

/// The symbol definitions, which a page that shows an emblem must include once.
pub fn symbols() -> Markup {
    PreEscaped(SYMBOLS.into())
}

fn symbol_of(place: &Place) -> String {
    let own = format!("emblem-{}", place.id);
    let is_drawn = SYMBOLS.contains(&format!("id=\"{own}\""));
    format!("#{}", if is_drawn { &own } else { "flag" })
}

pub fn emblem(place: &Place) -> Markup {
    html! { svg.emblem viewBox="-28 -28 56 56" aria-hidden="true" { circle r="26" {} use href=(symbol_of(place)) {} } }
}

/// `additions` has what other features draw on each place's marker.
pub fn map<'a>(
    places: &[Place],
    questers_at: impl Fn(&Place) -> Vec<&'a Quester>,
    additions: &[Markup],
    path_to: impl Fn(&Place) -> String,
    view: &View,
) -> Markup {
    let points: Vec<_> = places.iter().map(Point::of).collect();
    let road = road(&points);
    html! {
        (symbols())
        svg.map viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="group"
            aria-label=(view.say(msg!(site.map_label))) {
            (draw_scenery(&points, |distance| distance > 175.0, &["#wave", "", "", ""]))
            g filter="url(#ragged)" { @for layer in ["shallows", "shore", "land"] { path class=(layer) d={ (road) (infill(&points)) } {} } }
            (draw_scenery(&points, |distance| SCENERY_FROM.contains(&distance), &["#tree", "#hill", "#tuft", "#tree", "#tuft"]))
            path.road d=(road) {}
            @for ((place, &point), addition) in places.iter().zip(&points).zip(additions) {
                (marker(place, point, &questers_at(place), addition, &path_to(place), view))
            }
        }
    }
}

/// The SVG path of the road through the places. Its curves bend left and right in turn.
fn road(points: &[Point]) -> String {
    let start = points
        .first()
        .map(|first| format!("M{} {}h0", first.x, first.y));
    let stretches = points
        .iter()
        .zip(points.iter().skip(1))
        .zip([5, -5].into_iter().cycle());
    let stretches = stretches.map(|((from, to), bend)| {
        let x = (from.x + to.x) / 2 + (to.y - from.y) / bend;
        let y = (from.y + to.y) / 2 - (to.x - from.x) / bend;
        format!("Q{x} {y} {} {}", to.x, to.y)
    });
    start.into_iter().chain(stretches).collect()
}

/// Joins places that are near each other, so that no puddle of sea is left between them.
fn infill(points: &[Point]) -> String {
    let pairs = points
        .iter()
        .enumerate()
        .flat_map(|(index, from)| points.iter().skip(index + 2).map(move |to| (from, to)));
    let near = pairs.filter(|(from, to)| from.distance(**to) < 260.0);
    near.map(|(from, to)| format!("M{} {}L{} {}", from.x, from.y, to.x, to.y))
        .collect()
}

/// Scatters scenery over the map, clear of the labels. The layout is the same each time.
fn draw_scenery(places: &[Point], suits: impl Fn(f64) -> bool, kinds: &[&str]) -> Markup {
    let cells = (30..HEIGHT)
        .step_by(GRID)
        .flat_map(|y| (30..WIDTH).step_by(GRID).map(move |x| (x, y)));
    let strewn = cells.filter_map(|(x, y)| {
        let noise = (x * 7919 + y * 104_729 + x * y) % 1009;
        let point = Point {
            x: x + noise % 27 - 13,
            y: y + noise / 27 % 27 - 13,
        };
        let nearest = places
            .iter()
            .map(|place| place.distance(point))
            .min_by(f64::total_cmp)?;
        let is_on_label = |place: &Point| {
            (point.x - place.x).abs() < 105 && (20..80).contains(&(point.y - place.y))
        };
        let kind = kinds
            .get(noise as usize % kinds.len())
            .filter(|kind| !kind.is_empty())?;
        (suits(nearest) && !places.iter().any(is_on_label)).then_some((point, kind))
    });
    html! { g.scenery { @for (point, kind) in strewn { use href=(kind) x=(point.x) y=(point.y) {} } } }
}

fn marker(
    place: &Place,
    point: Point,
    questers: &[&Quester],
    addition: &Markup,
    path: &str,
    view: &View,
) -> Markup {
    let whereabouts = questers.iter().map(|quester| {
        format!(
            "\n{}",
            view.say(msg!(
                site.quester,
                name = &quester.name,
                left = quester.due.since(view.now)
            ))
        )
    });
    html! {
        a.busy[!questers.is_empty()] href=(view.href(path)) transform={ "translate(" (point.x) " " (point.y) ")" } {
            title { (place.name) ", " (view.say(Word::Level)) " " (place.level) (whereabouts.collect::<String>()) }
            g.emblem {
                circle r="26" {}
                use href=(symbol_of(place)) {}
                (addition)
                @if let Some(first) = questers.first() {
                    g.count transform="translate(23 -21)" { circle r="14" {} text y="5.5" { (first.company.min(99)) } }
                }
            }
            text.label y="47" { (view.settings.theme.form_of(&place.name, "label").unwrap_or(view.settings.rules.grammar.without_article(&place.name))) }
            @if let Some(first) = questers.first() {
                text.company y="67" { (quoted(&first.name)) @if first.company > 1 { " +" (first.company - 1) } }
            }
        }
    }
}

pub fn place_path(id: &str) -> String {
    format!("/map/{}", encoded(id))
}
