//! Keeps each connection's nick and channels in line with the settings and with what admins have asked for.

use super::Bot;
use crate::chat::{ChannelEntry, ChatEvent, Order, Origin, Post, Room, Whereabouts};
use crate::identity::Lifecycle;

impl Bot {
    /// Where the game is played on a network. The bot may be in one more, only to make announcements.
    fn game_channels(&self, origin: &Origin) -> Vec<ChannelEntry> {
        let configured = &self.engine.settings.network(origin).channels;
        self.engine.switches.channels(origin, configured)
    }

    pub(super) fn game_rooms(&self, origin: &Origin) -> Vec<Room> {
        let casemapping = self.engine.roster.casemapping(origin);
        let room = |entry: ChannelEntry| Room {
            origin: origin.clone(),
            channel: casemapping.channel(&entry.name),
        };
        self.game_channels(origin).into_iter().map(room).collect()
    }

    fn post_without_announcements(&self, origin: &Origin) -> Post {
        Post {
            nick: self.engine.settings.network(origin).nick.clone(),
            channels: self.game_channels(origin),
        }
    }

    pub fn post(&self, origin: &Origin) -> Post {
        let mut post = self.post_without_announcements(origin);
        let announced = self.engine.settings.brawls.announce_channel.clone();
        let announced = announced.filter(|_| *origin == Origin::First);
        post.channels
            .extend(announced.map(|name| ChannelEntry { name, key: None }));
        if self.origins.refuses(origin) {
            post.channels.clear();
        }
        post
    }

    /// Each network's post, and its game rooms.
    pub(super) fn posts(&self) -> Vec<(Origin, Post, Vec<Room>)> {
        let origins = self
            .engine
            .settings
            .networks()
            .map(|network| &network.origin);
        origins
            .map(|origin| (origin.clone(), self.post(origin), self.game_rooms(origin)))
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

    /// Tells the connections whose posts are no longer these.
    pub(super) async fn move_posts(&mut self, old: Vec<(Origin, Post, Vec<Room>)>) {
        for (origin, old_post, old_rooms) in old {
            let rooms = self.game_rooms(&origin);
            let post = self.post(&origin);
            for room in old_rooms.iter().filter(|room| !rooms.contains(room)) {
                let channel = room.channel.clone();
                self.engine.scene().notify(Lifecycle::ChannelDropped);
                self.observe(origin.clone(), ChatEvent::Exited { channel })
                    .await;
            }
            // Who is in the channel for announcements is not followed, so it is joined afresh to be played in.
            let mut kept = old_post.clone();
            kept.channels.retain(|entry| {
                let room = self.engine.roster.room(&origin.qualify(&entry.name));
                old_rooms.contains(&room) || !rooms.contains(&room)
            });
            if kept != old_post {
                self.output
                    .orders
                    .push((origin.clone(), Order::Attend(kept)));
            }
            if post != old_post {
                self.output.orders.push((origin, Order::Attend(post)));
            }
        }
    }
}
