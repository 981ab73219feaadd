//! What happens to brawls without a command: clocks run out, people come and go, and months end.

use super::{Effect, World};
use crate::chat::{Channel, Priority, Target, Tone};
use crate::game::brawl::{Bout, Clock, Outcome, Phase};
use crate::game::{Character, PersonId};
use crate::store::Result;
use crate::text::{Arg, Msg, msg};

impl World {
    /// With brawls switched off, one that was left over binds nobody, and is void at its next deadline.
    async fn binding_bout(&mut self, id: PersonId) -> Result<Option<Bout>> {
        if self.settings.brawls.enabled {
            self.store.bout_of(id).await
        } else {
            Ok(None)
        }
    }

    pub(super) async fn bout_of(&mut self, hero: &Character) -> Result<Option<Bout>> {
        if hero.is_brawling {
            self.binding_bout(hero.id()).await
        } else {
            Ok(None)
        }
    }

    /// What someone goes by right now.
    pub(super) async fn nick_of(&mut self, id: PersonId) -> Result<String> {
        match self.roster.nicks_of(id).last() {
            Some(nick) => Ok(nick.to_string()),
            None => Ok(self.store.person(id).await?.name),
        }
    }

    pub(super) fn ring(&self, bout: &Bout) -> Channel {
        self.roster.casemapping.channel(&bout.channel)
    }

    fn tell_ring(&mut self, bout: &Bout, what: Msg) {
        let ring = self.ring(bout);
        if self.roster.channels.contains(&ring) {
            // A turn's clock is running, so this is as urgent as any answer.
            self.tell(Target::Channel(ring), what, Priority::Answer);
        }
    }

    /// Repeats news in `brawls.announce_channel`, unless it was told there already.
    pub(super) fn announce(&mut self, what: Msg, told_in: &[Channel]) {
        let channel = self
            .settings
            .brawls
            .announce_channel
            .as_ref()
            .map(|name| self.roster.casemapping.channel(name));
        if let Some(channel) = channel.filter(|channel| !told_in.contains(channel)) {
            self.tell(Target::Channel(channel), what, Priority::Announcement);
        }
    }

    /// Records a brawl, and returns the news for its own channel.
    pub(super) async fn finish_bout(&mut self, bout: &Bout, outcome: Outcome) -> Result<Msg> {
        self.store.delete_bout(bout).await?;
        let id = self
            .store
            .add_brawl(&bout.record(outcome, self.now))
            .await?;
        let first = outcome.winner().unwrap_or(bout.people()[0]);
        let winner = self.nick_of(first).await?;
        let loser = self.nick_of(bout.opponent_of(first)).await?;
        let news = match outcome {
            Outcome::Knockout { .. } => msg!(brawl.victory, winner, loser, id),
            Outcome::Wimpout { .. } => msg!(brawl.wimpout, winner, loser, id),
            Outcome::Void => msg!(brawl.void, one = winner, other = loser, id),
        };
        self.announce(news.clone(), &[self.ring(bout)]);
        Ok(news)
    }

    async fn end_bout(&mut self, bout: &Bout, outcome: Outcome) -> Result<()> {
        let news = self.finish_bout(bout, outcome).await?;
        self.tell_ring(bout, news);
        Ok(())
    }

    /// Ends someone's brawl on an admin's account. A knock-out stands; anything else is void.
    pub(super) async fn call_off_bout(&mut self, id: PersonId) -> Result<()> {
        let Some(bout) = self.store.bout_of(id).await? else {
            return Ok(());
        };
        self.end_bout(
            &bout,
            if bout.clock().is_some() {
                Outcome::Void
            } else {
                bout.if_left_by(id)
            },
        )
        .await
    }

    pub(super) async fn leave_ring(&mut self, id: PersonId, by_choice: bool) -> Result<()> {
        let Some(mut bout) = self
            .binding_bout(id)
            .await?
            .filter(|bout| !self.roster.is_in(id, &self.ring(bout)))
        else {
            return Ok(());
        };
        match bout.clock() {
            None | Some(Clock::Paused { .. }) => Ok(()),
            Some(_) if by_choice => self.end_bout(&bout, bout.if_left_by(id)).await,
            Some(_) => {
                if let Some(outcome) = bout.interrupt(&self.settings.brawls, self.now) {
                    return self.end_bout(&bout, outcome).await;
                }
                let nick = self.nick_of(id).await?;
                let time = self.settings.brawls.resume_time;
                self.tell_ring(&bout, msg!(brawl.paused, nick, time));
                self.store.save_bout(&bout).await
            }
        }
    }

    /// Stops the clocks that ran, or would have, while the bot could not hear: in one channel, or everywhere.
    pub async fn pause_bouts(&mut self, only: Option<&Channel>) -> Result<()> {
        for mut bout in self.store.bouts().await? {
            if only.is_none_or(|channel| *channel == self.ring(&bout)) {
                bout.pause(&self.settings.brawls, self.now);
                self.store.save_bout(&bout).await?;
            }
        }
        Ok(())
    }

    /// Goes on with each paused brawl whose sides are both back.
    pub async fn resume_bouts(&mut self) -> Result<()> {
        for mut bout in self.store.bouts().await? {
            if let Phase::Fighting {
                turn,
                clock: Clock::Paused { .. },
            } = bout.phase
                && self.settings.brawls.enabled
                && self.are_both_back(&bout).await?
            {
                bout.resume(&self.settings.brawls, self.now);
                self.store.save_bout(&bout).await?;
                let nick = self.nick_of(turn).await?;
                let foe = self.nick_of(bout.opponent_of(turn)).await?;
                self.tell_ring(&bout, msg!(brawl.resumed, nick, foe));
            }
        }
        Ok(())
    }

    /// Someone unprotected must be at the same address, or the other side could take their nick and flee for them.
    async fn are_both_back(&mut self, bout: &Bout) -> Result<bool> {
        for id in bout.people() {
            let person = self.store.person(id).await?;
            let brawler = self.store.brawler(id).await?;
            let members = self
                .roster
                .nicks_of(id)
                .iter()
                .filter_map(|nick| self.roster.get(nick));
            let is_back = members
                .filter(|member| member.channels.contains(&self.ring(bout)))
                .any(|member| {
                    person.is_protected()
                        || brawler
                            .as_ref()
                            .is_some_and(|brawler| brawler.address == member.sender.address)
                });
            if !is_back {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) async fn fire_brawl_timers(&mut self) -> Result<()> {
        for mut bout in self.store.bouts().await? {
            match bout.phase {
                _ if bout.due().is_none_or(|due| due > self.now) => {}
                Phase::Won { winner, .. } => {
                    self.end_bout(&bout, Outcome::Knockout { winner }).await?
                }
                Phase::Fighting {
                    clock: Clock::Running { .. },
                    ..
                } if self.settings.brawls.enabled => {
                    bout.set_clock(Clock::Overdue);
                    self.store.save_bout(&bout).await?;
                    self.step.effects.push(Effect::Ping);
                }
                Phase::Fighting { .. } => self.end_bout(&bout, Outcome::Void).await?,
            }
        }
        for month in self.store.months_to_close(self.now).await? {
            self.store.close_month(month).await?;
            let best = self
                .store
                .champions()
                .await?
                .into_iter()
                .find(|(closed, _)| *closed == month);
            if let Some((_, best)) = best.filter(|_| self.settings.brawls.enabled) {
                let places = best
                    .into_iter()
                    .map(|(rank, name)| msg!(board.champion, rank, name));
                let news = msg!(
                    board.month_closed,
                    month = month.to_string(),
                    list = Arg::list(places)
                );
                let channels = self.roster.channels.clone();
                self.announce(news.clone(), &channels);
                for channel in channels {
                    self.tell(
                        Target::Channel(channel),
                        news.clone(),
                        Priority::Announcement,
                    )
                    .tone = Tone::Good;
                }
            }
        }
        Ok(())
    }

    /// The server has answered a PING, so whoever is overdue really was silent.
    pub async fn count_out_the_silent(&mut self) -> Result<()> {
        for bout in self.store.bouts().await? {
            if let Phase::Fighting {
                turn,
                clock: Clock::Overdue,
            } = bout.phase
            {
                self.end_bout(&bout, bout.if_left_by(turn)).await?;
            }
        }
        Ok(())
    }
}
