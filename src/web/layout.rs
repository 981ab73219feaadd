//! The frame around every page, and the pieces that several pages share. `maud` escapes every value.

use std::time::Duration;

use axum::http::StatusCode;
use maud::{DOCTYPE, Markup, html};

use super::paging::Page;
use super::view::View;
use crate::game::{Character, Phrase, Time};
use crate::settings::WebPlay;
use crate::text::{msg, sheet};

/// A page's metadata, for the menu and for link previews.
pub struct Head {
    pub path: String,
    pub title: String,
    /// Defaults to the site's tagline.
    pub summary: Option<String>,
}

impl Head {
    pub fn new(path: &str, title: &str) -> Self {
        Self {
            path: path.into(),
            title: title.into(),
            summary: None,
        }
    }

    pub fn about(self, summary: String) -> Self {
        Self {
            summary: Some(summary),
            ..self
        }
    }
}

pub fn frame(view: &View, head: Head, content: Markup) -> Markup {
    let summary = head.summary.unwrap_or_else(|| view.say(msg!(site.tagline)));
    let language = view.settings.theme.language();
    html! {
        (DOCTYPE)
        html lang=(language.tag()) dir=(if language.is_right_to_left() { "rtl" } else { "ltr" }) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (head.title) " · idlequest" }
                meta name="description" content=(summary);
                meta name="theme-color" content="#f0b64a";
                meta property="og:type" content="website";
                meta property="og:site_name" content="idlequest";
                meta property="og:title" content=(head.title);
                meta property="og:description" content=(summary);
                @if view.settings.public_url.is_some() { meta property="og:url" content=(view.url(&head.path)); }
                link rel="stylesheet" href=(view.href(concat!("/site.css?v=", env!("CARGO_PKG_VERSION"))));
                link rel="icon" href=(view.href("/icon.svg"));
                @if view.settings.web_play == WebPlay::On {
                    link rel="manifest" href=(view.href("/manifest.json"));
                    link rel="apple-touch-icon" href=(view.href("/icon.png"));
                }
                link rel="alternate" type="application/atom+xml" href=(view.href("/feed.atom"));
            }
            body {
                header {
                    a.brand href=(view.href("/")) { img src=(view.href("/icon.svg")) alt="" width="34" height="34"; "idlequest" }
                    (menu(view, &head.path))
                }
                main { (content) }
                footer {
                    "idlequest " (env!("CARGO_PKG_VERSION")) " · " (view.say(msg!(site.zone, zone = view.settings.theme.zone.name()))) " · " a href=(view.href("/feed.atom")) { (view.say(msg!(site.feed))) }
                }
            }
        }
    }
}

fn menu(view: &View, path: &str) -> Markup {
    let links = [
        ("/", msg!(site.standings)),
        ("/players", msg!(site.players)),
    ];
    let play = (view.settings.web_play == WebPlay::On).then(|| ("/me", msg!(site.play)));
    html! {
        nav aria-label=(view.say(msg!(site.menu))) {
            @for (link, label) in play.into_iter().chain(links).chain(view.settings.menu.iter().cloned()) {
                a href=(view.href(link)) aria-current=[current(link, path)] { (view.say(label)) }
            }
        }
    }
}

/// The `aria-current` value of a menu link, which is set on its own page and on the pages under it.
fn current(link: &str, path: &str) -> Option<&'static str> {
    match path.strip_prefix(link)? {
        "" => Some("page"),
        rest => rest.starts_with('/').then_some("true"),
    }
}

pub fn failure(view: &View, status: StatusCode, why: &str) -> Markup {
    let content = html! {
        section.card.lost { h1 { (status.as_u16()) } p { (why) } (search_box(view, "", false)) }
    };
    frame(view, Head::new("", status.as_str()), content)
}

pub fn banner(title: &str, text: Markup) -> Markup {
    html! { section.banner { h1 { (title) } p { (text) } } }
}

/// `is_busy` keeps the search to those who are playing right now.
pub fn search_box(view: &View, text: &str, is_busy: bool) -> Markup {
    html! {
        form.search action=(view.href("/players")) role="search" {
            @if is_busy { input type="hidden" name="only" value="busy"; }
            input type="search" name="q" value=(text) maxlength="64" placeholder=(view.say(msg!(site.name_or_nick))) aria-label=(view.say(msg!(site.name_or_nick)));
            button { (view.say(msg!(site.find))) }
        }
    }
}

/// Links to the other pages, each of which scrolls to `#list`. `query` has the parameters to keep, such as `sort=kd&`.
pub fn pager(page: Page, query: &str, view: &View) -> Markup {
    let link = |number: i64| format!("?{query}page={number}#list");
    let mut numbers = vec![1, page.number - 1, page.number, page.number + 1, page.last];
    numbers.retain(|number| (1..=page.last).contains(number));
    numbers.dedup();
    html! {
        @if page.last > 1 {
            nav.pager aria-label=(view.say(msg!(site.pages))) {
                @if page.number > 1 { a href=(link(page.number - 1)) rel="prev" aria-label=(view.say(msg!(site.previous))) { "←" } }
                @for &number in &numbers {
                    @if number > 1 && !numbers.contains(&(number - 1)) { span { "…" } }
                    a href=(link(number)) aria-current=[(number == page.number).then_some("page")] { (number) }
                }
                @if page.number < page.last { a href=(link(page.number + 1)) rel="next" aria-label=(view.say(msg!(site.next))) { "→" } }
            }
        }
    }
}

/// An "and N more" link, if the list shows only some of its items.
pub fn more(total: i64, shown: usize, href: &str, view: &View) -> Markup {
    html! { @if total > shown as i64 { a href=(href) { (view.say(msg!(site.more, count = total - shown as i64))) } } }
}

/// A coloured initial, which is always the same for one name.
pub fn crest(name: &str) -> Markup {
    let hue = name.bytes().map(usize::from).sum::<usize>() % 6;
    let initial = name
        .chars()
        .find(|letter| letter.is_alphanumeric())
        .unwrap_or('?');
    html! { span class={ "crest hue" (hue) } aria-hidden="true" { (initial.to_uppercase().to_string()) } }
}

/// A crest, a name with its stars, and under it the name or the title that the player goes by.
pub fn who(hero: &Character, view: &View) -> Markup {
    let alias = hero.profile.phrase(Phrase::Name).or(hero.title.as_deref());
    html! {
        div.who {
            (crest(&hero.person.name))
            div {
                (view.name(&hero.person.name))
                @if alias.is_some() || hero.stars > 0 {
                    small { @if hero.stars > 0 { span.stars { "★" (hero.stars) } " " } bdi { (alias.unwrap_or_default()) } }
                }
            }
        }
    }
}

pub fn health(hero: &Character, view: &View) -> Markup {
    meter(
        hero.health.get(),
        hero.max_health(&view.settings.rules).get(),
    )
}

pub fn meter(value: i64, max: i64) -> Markup {
    html! { progress.low[value * 3 < max] value=(value) max=(max) title={ (value) "/" (max) } {} }
}

/// A bar that fills over `length` until `due`, with the time left. `me.js` keeps it moving.
pub fn countdown(label: &str, length: Duration, due: Time, view: &View) -> Markup {
    let left = view.now.until(due).map(|left| left.as_secs() + 1);
    let max = length.as_secs().max(left.unwrap_or(1));
    html! {
        div.countdown data-left=[left] {
            p { span.sentence { (label) } " " time { (view.say(due.since(view.now))) } }
            progress value=(max - left.unwrap_or(0)) max=(max) aria-label=(label) {}
        }
    }
}

pub fn states(hero: &Character, view: &View) -> Markup {
    let states = sheet::states(hero, &view.settings.rules, view.now, msg!(site.automatic));
    html! {
        @if hero.idling.is_present() { span.badge.online { (view.say(msg!(site.online))) } " " }
        @for state in states { span.badge { (view.say(state)) } " " }
    }
}

/// The name of an item that a character owns, with its number of copies and whether it is equipped.
pub fn belonging(name: &str, copies: i64, is_equipped: bool, view: &View) -> Markup {
    html! {
        span { b.sentence { (name) } @if is_equipped { " " span.badge { (view.say(msg!(site.equipped))) } } @if copies > 1 { " ×" (copies) } }
    }
}
