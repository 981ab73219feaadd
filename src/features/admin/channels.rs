//! `!admin join` and `!admin part`. Their changes are stored, and override the configuration.

use super::admin_settings::save_admin_settings;
use crate::chat::ChannelEntry;
use crate::engine::{Context, Handled, audit};
use crate::store::ChannelChange;
use crate::text::{msg, quoted};

const MOST_CHANNELS: usize = 50;

pub async fn join(cx: &mut Context<'_>) -> Handled {
    let mut channel = channel_argument(cx)?;
    let channels = cx
        .admin_settings
        .channels(&cx.actor().origin, &cx.network().channels);
    let known = channels
        .iter()
        .chain(&cx.network().channels)
        .find(|entry| entry.is_called(&channel.name));
    channel.key = channel.key.or(known.and_then(|entry| entry.key.clone()));
    if channels.contains(&channel) {
        return Err(msg!(admin.joined_already, channel = channel.name).into());
    }
    if known.is_none() && channels.len() >= MOST_CHANNELS {
        return Err(msg!(admin.too_many_channels, most = MOST_CHANNELS).into());
    }
    cx.answer(msg!(admin.joining, channel = &channel.name));
    change(cx, "join", channel, true).await
}

pub async fn part(cx: &mut Context<'_>) -> Handled {
    let channel = channel_argument(cx)?;
    let channels = cx
        .admin_settings
        .channels(&cx.actor().origin, &cx.network().channels);
    if !channels.iter().any(|entry| entry.is_called(&channel.name)) {
        return Err(msg!(admin.not_joined, channel = channel.name).into());
    }
    if channels.len() == 1 {
        return Err(msg!(admin.last_channel, channel = channel.name).into());
    }
    let told = msg!(admin.parting, channel = &channel.name);
    if cx
        .request()
        .room
        .as_ref()
        .is_some_and(|room| channel.is_called(room.channel.as_str()))
    {
        cx.say_privately(told);
    } else {
        cx.answer(told);
    }
    change(cx, "part", channel, false).await
}

fn channel_argument(cx: &mut Context<'_>) -> Handled<ChannelEntry> {
    let name = cx.args().0.split(' ').next().unwrap_or_default();
    Ok(cx
        .args()
        .rest()
        .parse()
        .map_err(|_| msg!(admin.bad_channel, text = quoted(name)))?)
}

/// Stores only differences from the configuration, so that after a change is undone the file applies again.
async fn change(
    cx: &mut Context<'_>,
    verb: &str,
    channel: ChannelEntry,
    is_joined: bool,
) -> Handled {
    let origin = cx.actor().origin.clone();
    audit(verb)
        .detail(origin.qualify(&channel.name))
        .log(cx)
        .await?;
    let configured = cx
        .network()
        .channels
        .iter()
        .find(|entry| entry.is_called(&channel.name));
    let is_as_configured =
        configured.map_or(!is_joined, |entry| is_joined && entry.key == channel.key);
    let mut admin_settings = cx.admin_settings.clone();
    admin_settings
        .channel_changes
        .retain(|change| change.origin != origin || !change.channel.is_called(&channel.name));
    if !is_as_configured {
        admin_settings.channel_changes.push(ChannelChange {
            origin,
            channel,
            is_joined,
        });
    }
    save_admin_settings(&mut cx.scene(), admin_settings).await
}
