//! Passes joins, departures and nick changes to the registry, and restores presence after a database failure.

use super::{Bot, RETRY};
use crate::chat::{Channel, ChatEvent, Origin, Room, is_valid_nick};
use crate::identity::{Actor, Handle, Lifecycle};
use crate::store::Result;

impl Bot {
    pub(super) async fn observe(&mut self, origin: Origin, event: ChatEvent) {
        let may_move_us = !matches!(
            event,
            ChatEvent::Joined { .. } | ChatEvent::Parted { .. } | ChatEvent::Quit { .. }
        );
        let followed = self.follow(&origin, event).await;
        if may_move_us {
            self.show_whereabouts(&origin);
        }
        self.end_presence_step(followed).await;
        if self.engine.roster.rooms().is_empty() {
            self.timers_from = None;
        }
    }

    async fn follow(&mut self, origin: &Origin, event: ChatEvent) -> Result<()> {
        let actor = |sender| Actor {
            origin: origin.clone(),
            sender,
        };
        let handle = |nick| Handle {
            origin: origin.clone(),
            nick,
        };
        let room = |channel| Room {
            origin: origin.clone(),
            channel,
        };
        let mut registry = self.engine.registry();
        match event {
            ChatEvent::OpenToOutsiders { channel, is_open } => {
                registry.note_open_to_outsiders(room(channel), is_open);
                Ok(())
            }
            ChatEvent::Public { channel, is_public } => {
                let room = room(channel);
                registry.note_publicity(room.clone(), is_public);
                registry.store.save_publicity(&room, is_public).await
            }
            ChatEvent::Connected {
                me, casemapping, ..
            } => registry.connect(origin, me, casemapping).await,
            ChatEvent::Disconnected => self.disconnect(origin).await,
            ChatEvent::Entered { channel, members } => {
                self.enter(room(channel), members.into_iter().map(actor).collect())
                    .await
            }
            ChatEvent::Exited { channel } => {
                let room = room(channel);
                let members = registry
                    .roster
                    .handles(|member| member.actor.origin == *origin && member.is_in(&room));
                let exited = registry.exit(&room).await;
                members
                    .iter()
                    .for_each(|handle| self.drop_queue_if_gone(handle));
                exited
            }
            ChatEvent::Joined {
                channel,
                who,
                netjoin,
            } => {
                let room = room(channel);
                if registry.roster.rooms().contains(&room) {
                    self.arrivals.push(registry.join(room, actor(who), netjoin));
                }
                Ok(())
            }
            ChatEvent::Parted {
                channel,
                nick,
                kicked,
            } => {
                let handle = handle(nick);
                let departed = registry.depart(&handle, Some(&channel), !kicked).await;
                self.drop_queue_if_gone(&handle);
                departed
            }
            ChatEvent::Quit { nick, netsplit } => {
                let handle = handle(nick);
                self.queues.remove(&handle);
                if netsplit {
                    registry.split_off(&handle).await
                } else {
                    registry.depart(&handle, None, true).await
                }
            }
            ChatEvent::Renamed { from, to } => {
                let from = handle(from);
                let to = handle(to);
                self.requeue(&from, &to);
                self.engine.registry().rename(&from, &to).await
            }
            ChatEvent::Changed { who } => registry.update(&actor(who)).await,
            ChatEvent::Pong if !self.presence_in_doubt => {
                self.engine
                    .scene()
                    .notify(Lifecycle::CaughtUp(origin.clone()));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn drop_queue_if_gone(&mut self, handle: &Handle) {
        if self.engine.roster.get(handle).is_none() {
            self.queues.remove(handle);
        }
    }

    async fn enter(&mut self, room: Room, members: Vec<Actor>) -> Result<()> {
        let origin = room.origin.clone();
        if !self.game_rooms(&origin).contains(&room) {
            return Ok(());
        }
        let entered = self.engine.registry().enter(room, members).await;
        let entered = entered.and(self.remember_network(&origin).await);
        self.relays.expiry_at = self.engine.roster.next_expiry();
        // Overdue timers wait a little for the other rooms, so that each is announced where it began.
        let now = self.engine.now;
        self.timers_from.get_or_insert(now + RETRY);
        let is_in = |origin: &Origin| {
            self.game_rooms(origin)
                .iter()
                .all(|room| self.engine.roster.rooms().contains(room))
        };
        let is_everywhere = self
            .engine
            .settings
            .networks()
            .all(|network| is_in(&network.origin));
        if is_everywhere
            || (is_in(&origin)
                && self
                    .engine
                    .store
                    .next_deadline()
                    .await?
                    .is_none_or(|next| next.due > now))
        {
            self.timers_from = Some(now);
        }
        entered
    }

    async fn disconnect(&mut self, origin: &Origin) -> Result<()> {
        self.queues.retain(|asker, _| asker.origin != *origin);
        self.engine.registry().disconnect(origin);
        // Stored presence may be wrong, so idle time is left for the next roll call or start to close.
        if self.presence_in_doubt {
            return Ok(());
        }
        self.engine.store.heartbeat(self.engine.now).await?;
        self.engine.registry().stop_absent_idlers().await
    }

    /// Adds an unlisted speaker to the roster if only members can speak there. Servers may truncate member lists.
    pub(super) async fn admit_speaker(&mut self, actor: &Actor, channel: &Channel) {
        let room = Room {
            origin: actor.origin.clone(),
            channel: channel.clone(),
        };
        let roster = &self.engine.roster;
        let is_listed = roster
            .get(&actor.handle())
            .is_some_and(|member| member.is_in(&room));
        if !is_listed
            && !actor.sender.is_bot
            && is_valid_nick(actor.nick().as_str())
            && roster.is_closed(&room)
        {
            self.arrivals
                .push(self.engine.registry().join(room, actor.clone(), true));
            self.admit_arrivals().await;
        }
    }

    /// Call after a gap in which the bot was not running. The gap counts as downtime.
    pub fn note_absence(&mut self) {
        self.presence_in_doubt = true;
        self.recognise_everyone_at = Some(self.engine.now);
    }

    pub(super) async fn admit_arrivals(&mut self) {
        if !self.arrivals.is_empty() {
            let arrivals = std::mem::take(&mut self.arrivals);
            let admitted = self.engine.registry().admit(arrivals).await;
            self.end_presence_step(admitted).await;
        }
    }

    pub(super) async fn heartbeat(&mut self) {
        self.senders
            .values_mut()
            .for_each(|senders| senders.forget_idle(self.engine.now));
        if !self.presence_in_doubt && !self.engine.roster.rooms().is_empty() {
            let beaten = self.engine.store.heartbeat(self.engine.now).await;
            // A heartbeat that fails has been logged, and the next one makes up for it.
            self.engine.end_step(beaten).await.ok();
        }
    }

    pub(super) async fn recognise_everyone(&mut self) {
        self.recognise_everyone_at = None;
        let was_in_doubt = std::mem::take(&mut self.presence_in_doubt);
        let mut registry = self.engine.registry();
        let called = async {
            if was_in_doubt {
                registry.start_afresh().await?;
            }
            registry.recognise_everyone().await
        };
        let called = called.await;
        self.end_presence_step(called).await;
    }

    pub(super) async fn recognise_more(&mut self) {
        let recognised = self.engine.registry().recognise_more().await;
        self.end_presence_step(recognised).await;
    }

    pub(super) async fn announce_reload(&mut self, has_new_rules: bool) {
        self.engine
            .scene()
            .notify(Lifecycle::Reloaded { has_new_rules });
        let checked = self.check_origins().await;
        self.end_presence_step(checked).await;
    }

    pub(super) async fn end_presence_step(&mut self, outcome: Result<()>) {
        if self.engine.end_step(outcome).await.is_err() {
            self.mark_presence_unsure();
        }
    }

    pub(super) fn mark_presence_unsure(&mut self) {
        self.presence_in_doubt = true;
        self.recognise_everyone_at
            .get_or_insert(self.engine.now + RETRY);
    }
}
