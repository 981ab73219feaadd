//! `/guide`: how to play, made from the command table and the settings in force.

use axum::routing::get;
use maud::{Markup, html};

use crate::chat::Origin;
use crate::engine::{ADMIN, Command, Scope};
use crate::settings::Network;
use crate::text::msg;
use crate::web::layout::{self, Head};
use crate::web::{PageRequest, Pages, Routes, Shown, View, joining};

pub struct Guide;

impl Pages for Guide {
    fn routes(&self) -> Routes {
        Routes::new().route("/guide", get(page))
    }
}

async fn page(mut request: PageRequest) -> Shown {
    let settings = &request.settings.clone();
    let buttons = joining::buttons(&mut request).await?;
    let mut networks = Vec::new();
    for network in settings.networks() {
        let channels = joining::public_channels(network, &mut request).await?;
        networks.push(channel_links(network, &channels, &request));
    }
    let network = settings.first();
    let link = request.site.subject.vitals.link(&Origin::First);
    let in_use = link
        .whereabouts
        .borrow()
        .nick
        .as_ref()
        .map(ToString::to_string);
    let nick = in_use.unwrap_or_else(|| network.nick.clone());
    let theme = &settings.theme;
    let topics = || {
        settings
            .commands()
            .topics()
            .into_iter()
            .filter(|&topic| topic != ADMIN)
    };
    let title = request.say(msg!(site.guide));
    let content = html! {
        (layout::banner(&title, html! { (request.say(msg!(site.tagline))) (buttons) }))
        @if joining::is_away(network, &request) { p.card.omen { (request.say(msg!(site.bot_away, nick = &nick))) } }
        section.card {
            h2 { "Joining" }
            ol.steps {
                li {
                    "With any IRC client, join "
                    @for (index, links) in networks.iter().enumerate() {
                        @if index > 0 { ", or " }
                        (links)
                    }
                    ". "
                    @if network.require_account { "Log in to services, and you can play." }
                    @else { "There is nothing to sign up for." }
                }
                li { "Type " code { (theme.command("q")) } " whenever you wonder what to do next." }
                li {
                    "A command works as " code { (theme.command("stats")) } ", as " code { (nick) ": " (theme.verb("stats")) }
                    ", or as " code { "/msg " (nick) " " (theme.verb("stats")) } ". Those marked "
                    span.badge { "channel" } " or " span.badge { "private" } " work only there."
                }
            }
            nav.tabs aria-label="Topics" { @for topic in topics() { a href={ "#" (topic) } { (topic) } } }
        }
        @for topic in topics() {
            section.card id=(topic) {
                h2 { (topic) }
                p { (request.say((topic.summary)())) }
                ul.rules { @for rule in settings.features().iter().flat_map(|feature| feature.rules(settings, topic)) { li { (request.say(rule)) } } }
                dl.commands { @for command in settings.commands().in_topic(topic) { (entry(command, &nick, &request)) } }
            }
        }
    };
    Ok(layout::frame(
        &request,
        Head::new("/guide", &title),
        content,
    ))
}

fn channel_links(network: &Network, channels: &[String], request: &PageRequest) -> Markup {
    let server = request
        .settings
        .irc_address
        .as_ref()
        .filter(|_| network.origin == Origin::First);
    html! {
        @if channels.is_empty() { "the game's channel" }
        @for (index, channel) in channels.iter().enumerate() {
            @if index > 0 { " or " }
            @match server {
                Some(server) => a href={ (server) "/" (joining::in_link(channel)) } { code { (channel) } },
                None => code { (channel) },
            }
        }
        @if let Some(server) = server { " on " a href=(server) { (server) } }
        @if network.origin != Origin::First { " on " (network.origin.name()) }
    }
}

fn entry(command: &Command, nick: &str, view: &View) -> Markup {
    let theme = &view.settings.theme;
    let is_private = matches!(command.scope, Scope::Private | Scope::Secret);
    html! {
        dt {
            code {
                @if is_private { "/msg " (nick) " " (theme.verb(command.name)) " " (command.usage) }
                @else { (command.synopsis(theme)) }
            }
        }
        dd {
            (view.say((command.help)()))
            @if is_private { " " span.badge { "private" } }
            @if command.scope == Scope::Channel { " " span.badge { "channel" } }
            @if !command.aliases.is_empty() { " " small { "Also " (command.aliases.join(", ")) } }
        }
    }
}
