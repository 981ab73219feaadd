//! Keeps each connection's nick and channels in line with the settings and with what admins have asked for.

use super::Bot;
use crate::chat::{ChannelEntry, ChatEvent, NickAndChannels, Order, Origin, Room, Whereabouts};
use crate::identity::Lifecycle;

impl Bot {
    /// The channels where the game is played on a network. Channels that only get announcements are left out.
    fn game_channels(&self, origin: &Origin) -> Vec<ChannelEntry> {
        let configured = &self.engine.settings.network(origin).channels;
        self.engine.admin_settings.channels(origin, configured)
    }

    pub(super) fn game_rooms(&self, origin: &Origin) -> Vec<Room> {
        let casemapping = self.engine.roster.casemapping(origin);
        let room = |entry: ChannelEntry| Room {
            origin: origin.clone(),
            channel: casemapping.channel(&entry.name),
        };
        self.game_channels(origin).into_iter().map(room).collect()
    }

    fn game_nick_and_channels(&self, origin: &Origin) -> NickAndChannels {
        NickAndChannels {
            nick: self.engine.settings.network(origin).nick.clone(),
            channels: self.game_channels(origin),
        }
    }

    pub fn nick_and_channels(&self, origin: &Origin) -> NickAndChannels {
        let mut wanted = self.game_nick_and_channels(origin);
        if *origin == Origin::First {
            let names = self.engine.settings.news_channels.iter().cloned();
            wanted
                .channels
                .extend(names.map(|name| ChannelEntry { name, key: None }));
        }
        if self.origins.refuses(origin) {
            wanted.channels.clear();
        }
        wanted
    }

    /// Each network's wanted nick and channels, and its game rooms.
    pub(super) fn nicks_and_channels(&self) -> Vec<(Origin, NickAndChannels, Vec<Room>)> {
        let origins = self
            .engine
            .settings
            .networks()
            .map(|network| &network.origin);
        origins
            .map(|origin| {
                (
                    origin.clone(),
                    self.nick_and_channels(origin),
                    self.game_rooms(origin),
                )
            })
            .collect()
    }

    pub(super) fn show_whereabouts(&self, origin: &Origin) {
        let roster = &self.engine.roster;
        let rooms = || roster.rooms().iter().filter(|room| room.origin == *origin);
        let public = rooms().filter(|room| roster.is_public(room));
        let whereabouts = Whereabouts {
            nick: roster.me(origin).cloned(),
            is_in_a_channel: rooms().next().is_some(),
            public_channels: public.map(|room| room.channel.clone()).collect(),
        };
        self.engine
            .host
            .vitals
            .link(origin)
            .whereabouts
            .send_replace(whereabouts);
    }

    /// Sends the new nick and channels to each connection for which they differ from `old`.
    pub(super) async fn update_channels(&mut self, old: Vec<(Origin, NickAndChannels, Vec<Room>)>) {
        for (origin, old_wanted, old_rooms) in old {
            let rooms = self.game_rooms(&origin);
            let wanted = self.nick_and_channels(&origin);
            for room in old_rooms.iter().filter(|room| !rooms.contains(room)) {
                let channel = room.channel.clone();
                self.engine.scene().notify(Lifecycle::ChannelDropped);
                self.observe(origin.clone(), ChatEvent::Exited { channel })
                    .await;
            }
            // An announcement channel's members are not tracked, so rejoin it when it becomes a game channel.
            let mut kept = old_wanted.clone();
            kept.channels.retain(|entry| {
                let room = self.engine.roster.room(&origin.qualify(&entry.name));
                old_rooms.contains(&room) || !rooms.contains(&room)
            });
            if kept != old_wanted {
                self.output
                    .orders
                    .push((origin.clone(), Order::SetNickAndChannels(kept)));
            }
            if wanted != old_wanted {
                self.output
                    .orders
                    .push((origin, Order::SetNickAndChannels(wanted)));
            }
        }
    }
}
