//! Follows who is where: arrivals get characters and greetings, and departures stop idle income.

use super::{Bot, RETRY};
use crate::chat::{Channel, Event, Nick, Priority, Sender, Target};
use crate::commands::Roster;
use crate::store::{Result, Salute};
use crate::text::{Arg, Msg, msg};

pub struct Arrival {
    nick: Nick,
    /// Where to greet them, unless they are only back from a netsplit.
    greet_in: Option<Channel>,
}

impl Bot {
    pub(super) async fn observe(&mut self, event: Event) {
        let outcome = self.follow(event).await;
        self.end_presence_step(outcome).await;
    }

    async fn follow(&mut self, event: Event) -> Result<()> {
        let roster = &mut self.world.roster;
        match event {
            Event::Connected { me, casemapping } => {
                *roster = Roster::new(casemapping, Some(me));
                self.world.store.adopt_casemapping(casemapping).await
            }
            Event::Disconnected => self.lose_everyone().await,
            Event::Entered { channel, members }
                if self
                    .channels
                    .iter()
                    .any(|name| roster.casemapping.channel(name) == channel) =>
            {
                self.enter(channel, members).await
            }
            Event::Bounced { nick } => self.world.note_bounce(&nick).await,
            Event::Pong if !self.presence_in_doubt => self.world.count_out_the_silent().await,
            Event::Exited { channel } => self.exit(&channel).await,
            Event::Joined {
                channel,
                who,
                netjoin,
            } if roster.channels.contains(&channel) => {
                self.arrivals.push(Arrival {
                    nick: who.nick.clone(),
                    greet_in: (!netjoin).then(|| channel.clone()),
                });
                roster.join(&channel, who);
                Ok(())
            }
            Event::Parted {
                channel,
                nick,
                kicked,
            } => self.depart(&nick, Some(&channel), !kicked).await,
            Event::Quit { nick, netsplit } => {
                if netsplit {
                    roster.expect_back(&nick);
                }
                self.depart(&nick, None, !netsplit).await
            }
            Event::Renamed { from, to } if roster.me.as_ref() == Some(&from) => {
                roster.me = Some(to);
                Ok(())
            }
            Event::Renamed { from, to } => {
                roster.rename(&from, &to);
                self.requeue(&from, &to);
                self.world.attend_renamed(&to).await
            }
            Event::Changed { who } if roster.learn(&who) => {
                self.world.attend(&who.nick).await?;
                self.world.resume_bouts().await
            }
            _ => Ok(()),
        }
    }

    async fn enter(&mut self, channel: Channel, members: Vec<Sender>) -> Result<()> {
        let roster = &mut self.world.roster;
        let now = self.world.now;
        if !roster.channels.contains(&channel) {
            roster.channels.push(channel.clone());
        }
        // What fell due meanwhile belongs in its own channel, so the others get a moment to open.
        let is_complete = roster.channels.len() >= self.channels.len();
        self.timers_from = if is_complete {
            Some(now)
        } else {
            self.timers_from.or(Some(now + RETRY))
        };
        let nicks: Vec<_> = members.iter().map(|member| member.nick.clone()).collect();
        members
            .into_iter()
            .for_each(|member| roster.join(&channel, member));
        let newcomers = self.world.attend_all(&nicks).await?;
        self.world.pause_bouts(Some(&channel)).await?;
        self.world.resume_madlib(&channel).await?;
        self.world.resume_bouts().await?;
        let greeting = salute(&self.world.switches.greeting, "everyone", || {
            msg!(general.greeting_all)
        });
        if let Some(greeting) = greeting.filter(|_| !newcomers.is_empty()) {
            self.world
                .tell(Target::Channel(channel), greeting, Priority::Greeting);
        }
        Ok(())
    }

    async fn exit(&mut self, channel: &Channel) -> Result<()> {
        self.world.roster.channels.retain(|other| other != channel);
        if self.world.roster.channels.is_empty() {
            self.timers_from = None;
        }
        let mut outcome = Ok(());
        for nick in self.nicks() {
            outcome = outcome.and(self.depart(&nick, Some(channel), false).await);
        }
        outcome
    }

    pub(super) async fn admit_arrivals(&mut self) {
        if !self.arrivals.is_empty() {
            let outcome = self.admit().await;
            self.end_presence_step(outcome).await;
        }
    }

    async fn admit(&mut self) -> Result<()> {
        let arrivals = std::mem::take(&mut self.arrivals);
        let nicks: Vec<_> = arrivals
            .iter()
            .map(|arrival| arrival.nick.clone())
            .collect();
        let mut newcomers = self.world.attend_all(&nicks).await?.into_iter().peekable();
        self.world.resume_bouts().await?;
        for Arrival { nick, greet_in } in arrivals {
            if newcomers.next_if_eq(&nick).is_some()
                && let Some(channel) = greet_in
                && let Some(greeting) = salute(&self.world.switches.greeting, nick.as_str(), || {
                    msg!(general.greeting, nick = &nick)
                })
            {
                self.world
                    .tell(Target::Channel(channel), greeting, Priority::Greeting);
            }
        }
        Ok(())
    }

    /// `by_choice` is false for a netsplit or a kick, and when it is the bot that has left.
    async fn depart(
        &mut self,
        nick: &Nick,
        channel: Option<&Channel>,
        by_choice: bool,
    ) -> Result<()> {
        let played = self.world.roster.plays(nick);
        let left = self.world.roster.leave(nick, channel);
        if self.world.roster.get(nick).is_none() {
            self.queues.remove(nick);
        }
        let Some(id) = played.filter(|_| !left.is_empty()) else {
            return Ok(());
        };
        self.world.note_departure(id, by_choice).await?;
        if by_choice
            && let Some(farewell) = salute(&self.world.switches.farewell, nick.as_str(), || {
                msg!(general.farewell, nick)
            })
            && let person = self.world.store.person(id).await?
            && !(person.opted_out || person.is_monster)
        {
            for channel in left {
                self.world.tell(
                    Target::Channel(channel),
                    farewell.clone(),
                    Priority::Greeting,
                );
            }
        }
        Ok(())
    }

    async fn lose_everyone(&mut self) -> Result<()> {
        self.world.roster = Roster::new(self.world.roster.casemapping, None);
        self.queues.clear();
        self.timers_from = None;
        if !self.presence_in_doubt {
            self.world.store.heartbeat(self.world.now).await?;
        }
        self.world.pause_bouts(None).await?;
        self.world.store.mark_all_absent().await
    }

    pub(super) async fn heartbeat(&mut self) {
        self.senders.forget_idle(self.world.now);
        if !self.presence_in_doubt && !self.world.roster.channels.is_empty() {
            let outcome = self.world.store.heartbeat(self.world.now).await;
            self.world.end_step(outcome).await;
        }
    }

    /// Brings the database back in line with the roster. Time that is in doubt is not paid.
    pub(super) async fn roll_call(&mut self) {
        self.roll_call_at = None;
        let in_doubt = std::mem::take(&mut self.presence_in_doubt);
        let nicks = self.nicks();
        let world = &mut self.world;
        let outcome = async {
            if in_doubt {
                world
                    .store
                    .adopt_casemapping(world.roster.casemapping)
                    .await?;
                world.store.mark_all_absent().await?;
                world.pause_bouts(None).await?;
            }
            world.attend_all(&nicks).await?;
            world.resume_bouts().await
        };
        let outcome = outcome.await;
        self.end_presence_step(outcome).await;
    }

    async fn end_presence_step(&mut self, outcome: Result<()>) {
        if self.world.end_step(outcome).await.is_none() {
            self.doubt_presence();
        }
    }

    pub(super) fn doubt_presence(&mut self) {
        self.presence_in_doubt = true;
        self.roll_call_at.get_or_insert(self.world.now + RETRY);
    }

    /// In a fixed order, so that a seeded game comes out the same each time.
    fn nicks(&self) -> Vec<Nick> {
        let mut nicks: Vec<_> = self
            .world
            .roster
            .members()
            .map(|member| member.sender.nick.clone())
            .collect();
        nicks.sort_by(|a, b| a.key().cmp(b.key()));
        nicks
    }
}

fn salute(salute: &Salute, nick: &str, usual: impl FnOnce() -> Msg) -> Option<Arg> {
    match salute {
        Salute::Off => None,
        Salute::Default => Some(usual().into()),
        Salute::Custom(text) => Some(text.replace("{nick}", nick).into()),
    }
}
