//! `/guide`: how to play, made from the command table and the settings in force.

use axum::routing::get;
use maud::{Markup, html};

use crate::chat::Origin;
use crate::engine::{ADMIN, Command, Scope};
use crate::settings::Network;
use crate::text::{Arg, msg};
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
    let link = request.site.inputs.vitals.link(&network.origin);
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
            h2 { (request.say(msg!(site.joining))) }
            ol.steps {
                li {
                    @let places = (0..networks.len()).map(Arg::Inset).reduce(|one, other| msg!(site.either, one, other).into());
                    (request.with_insets(msg!(site.join, channels = Arg::sentences(places)), &networks)) " "
                    (request.say(if network.require_account { msg!(site.needs_account) } else { msg!(site.no_sign_up) }))
                }
                li { (request.with_insets(msg!(site.type_q, command = Arg::Inset(0)), &[html! { code { (theme.command("q")) } }])) }
                li { (ways_to_type(&nick, &request)) }
            }
            nav.tabs aria-label=(request.say(msg!(site.topics))) { @for topic in topics() { a href={ "#" (topic) } { (theme.keyword(topic.name)) } } }
        }
        @for topic in topics() {
            section.card id=(topic) {
                h2 { (theme.keyword(topic.name)) }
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
    let mut insets: Vec<_> = channels
        .iter()
        .map(|channel| match server {
            Some(server) => {
                html! { a href={ (server) "/" (joining::in_link(channel)) } { code { (channel) } } }
            }
            None => html! { code { (channel) } },
        })
        .collect();
    let either = (0..channels.len())
        .map(Arg::Inset)
        .reduce(|one, other| msg!(site.either, one, other).into());
    let channels = either.unwrap_or(msg!(site.the_channel).into());
    let on = match server {
        Some(server) => html! { a href=(server) { (server) } },
        None => html! { (network.origin.name()) },
    };
    let line = if on.0.is_empty() {
        msg!(browser.word, word = channels)
    } else {
        msg!(site.on, channels, network = Arg::Inset(insets.len()))
    };
    insets.push(on);
    request.with_insets(line, &insets)
}

fn ways_to_type(nick: &str, view: &View) -> Markup {
    let theme = &view.settings.theme;
    let verb = theme.verb("stats");
    let insets = [
        html! { code { (theme.command("stats")) } },
        html! { code { (nick) ": " (verb) } },
        html! { code { "/msg " (nick) " " (verb) } },
        html! { span.badge { (view.say(msg!(site.channel))) } },
        html! { span.badge { (view.say(msg!(site.private))) } },
    ];
    let [prefixed, addressed, whispered, channel, private] = [0, 1, 2, 3, 4].map(Arg::Inset);
    view.with_insets(
        msg!(
            site.ways_to_type,
            prefixed,
            addressed,
            whispered,
            channel,
            private
        ),
        &insets,
    )
}

fn entry(command: &Command, nick: &str, view: &View) -> Markup {
    let theme = &view.settings.theme;
    let is_private = matches!(command.scope, Scope::Private | Scope::Secret);
    html! {
        dt {
            code {
                @if is_private { "/msg " (nick) " " (theme.verb(command.name)) " " (theme.usage(command.usage)) }
                @else { (command.synopsis(theme)) }
            }
        }
        dd {
            (view.say((command.help)()))
            @if is_private { " " span.badge { (view.say(msg!(site.private))) } }
            @if command.scope == Scope::Channel { " " span.badge { (view.say(msg!(site.channel))) } }
            @if !command.aliases.is_empty() && theme.verb(command.name) == command.name {
                " " small { (view.say(msg!(help.aliases, list = Arg::list(command.aliases.iter().copied())))) }
            }
        }
    }
}
