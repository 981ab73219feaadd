//! Tells a visitor where the game is played, and names only public channels.

use maud::{Markup, html};

use super::{PageRequest, Shown};
use crate::settings::Network;
use crate::text::{encoded, msg};

/// Whether the bot is in none of a network's channels.
pub fn is_away(network: &Network, request: &PageRequest) -> bool {
    !request
        .site
        .inputs
        .vitals
        .link(&network.origin)
        .whereabouts
        .borrow()
        .is_in_a_channel
}

/// A network's public channels, as they were last seen. One that is not in the configuration may be private, and is left out.
pub async fn public_channels(network: &Network, request: &mut PageRequest) -> Shown<Vec<String>> {
    let mut channels = if is_away(network, request) {
        request.store.public_channels(&network.origin).await?
    } else {
        let link = request.site.inputs.vitals.link(&network.origin);
        link.whereabouts
            .borrow()
            .public_channels
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    channels.retain(|channel| {
        network
            .channels
            .iter()
            .any(|entry| entry.key.is_none() && entry.is_called(channel))
    });
    Ok(channels)
}

/// A channel as it goes at the end of a link.
pub fn in_link(channel: &str) -> String {
    encoded(channel).replacen("%23", "#", 1)
}

/// Buttons that open the first public channel, in the web chat and in an IRC client.
pub async fn buttons(request: &mut PageRequest) -> Shown<Markup> {
    let settings = request.settings.clone();
    let channels = public_channels(settings.first(), request).await?;
    let Some(channel) = channels.first() else {
        return Ok(Markup::default());
    };
    let webchat = settings
        .webchat
        .as_ref()
        .map(|url| match url.split_once("{channel}") {
            Some((before, after)) => format!("{before}{}{after}", encoded(channel)),
            None => format!("{url}{}", in_link(channel)),
        });
    Ok(html! {
        span.joining {
            @if let Some(url) = webchat { a.button.main href=(url) { (request.say(msg!(site.join_webchat, channel))) } }
            @if let Some(server) = &settings.irc_address {
                a.button href={ (server) "/" (in_link(channel)) } { (request.say(msg!(site.join_client, channel))) }
            }
        }
    })
}
