//! Answers the site's calls. A browser's command goes through the same limits and dispatcher as one from IRC.

use std::collections::HashMap;
use std::time::Duration;

use super::senders::{Admission, Senders};
use super::state::{Bot, LastAction};
use crate::chat::{Account, Backlog, Chatter, Sender, plain};
use crate::engine::{Dispatched, Handled, Invocation, Request, Typed, dispatch};
use crate::game::{HOUR, Person, PersonId};
use crate::identity::{Actor, Handle, Roster, ban_on_player};
use crate::store::{Browser, Result, TokenHash};
use crate::text::{Arg, msg};
use crate::web::{Call, GameReply, GameRequest};

/// A page that is loaded again after this long no longer shows the answer.
const ANSWER_LASTS: Duration = Duration::from_secs(60);
const MOST_NICKS_FOUND: usize = 1000;

impl Bot {
    pub(super) async fn take_call(&mut self, call: Call) {
        // The visitor has been told that the site is busy, so nothing may happen now.
        if call.reply.is_closed() {
            return;
        }
        let told = match call.request {
            GameRequest::Look { browser, after } => self.look(&browser, after).await,
            GameRequest::Act {
                browser,
                turn,
                words,
            } => self.act(browser, turn, plain(&words)).await,
            GameRequest::UseLink { link, browser } => self.use_link(&link, &browser).await,
            GameRequest::Guess { name } => self.guess(&name).await,
            GameRequest::UsePassword {
                person,
                checked,
                renewed,
                browser,
            } => {
                self.use_password(person, &checked, &renewed, &browser)
                    .await
            }
            GameRequest::SignOut { browser } => self
                .engine
                .store
                .sign_out(&browser)
                .await
                .map(|()| GameReply::Done)
                .map_err(Into::into),
            GameRequest::FindNicks { text } => Ok(find_nicks(&self.engine.roster, &text)),
        };
        let told = self
            .engine
            .end_step(told)
            .await
            .unwrap_or(GameReply::Failed);
        self.calls.push((call.reply, told));
    }

    async fn look(&mut self, hash: &TokenHash, after: Option<i64>) -> Handled<GameReply> {
        let Some((browser, actor)) = self.signed_in(hash).await? else {
            return Ok(GameReply::NotSignedIn);
        };
        if self.engine.now.since(browser.used_at) >= HOUR {
            self.note_use(hash, browser.turn).await?;
        }
        let last = self.last_actions.get(hash).filter(|last| {
            Some(last.turn) == after && self.engine.now.since(last.at) < ANSWER_LASTS
        });
        let answer = last.map(|last| last.answer.clone()).unwrap_or_default();
        let advice = self.run_for(browser.person, actor, String::new()).await;
        Ok(GameReply::Page {
            person: browser.person,
            turn: browser.turn,
            answer,
            advice,
        })
    }

    async fn act(&mut self, hash: TokenHash, turn: i64, words: String) -> Handled<GameReply> {
        let Some((browser, actor)) = self.signed_in(&hash).await? else {
            return Ok(GameReply::NotSignedIn);
        };
        if turn != browser.turn {
            // The second tap of a double tap is shown the answer to the first.
            let is_repeat = self
                .last_actions
                .get(&hash)
                .is_some_and(|last| last.turn == turn && last.words == words);
            return Ok(if is_repeat {
                GameReply::Done
            } else {
                GameReply::Stale
            });
        }
        let answer = match self.count_against_limit(&actor) {
            Some(refusal) => vec![refusal],
            None => {
                self.note_use(&hash, turn + 1).await?;
                self.run_for(browser.person, actor, words.clone()).await
            }
        };
        self.last_actions.insert(
            hash,
            LastAction {
                turn,
                at: self.engine.now,
                words,
                answer,
            },
        );
        Ok(GameReply::Done)
    }

    /// A step of its own, so that a refusal of the command does not undo it.
    async fn note_use(&mut self, hash: &TokenHash, turn: i64) -> Handled {
        let noted = self
            .engine
            .store
            .note_browser_use(hash, turn, self.engine.now)
            .await;
        self.engine.end_step(noted).await
    }

    /// Counts a command against the rate limit of the actor's address. Returns what to say if it is over that.
    fn count_against_limit(&mut self, actor: &Actor) -> Option<Arg> {
        let key = self.limit_key(actor);
        let settings = &self.engine.settings;
        let is_paced = settings.network(&actor.origin).is_paced;
        let senders = self
            .senders
            .entry(actor.origin.clone())
            .or_insert_with(|| Senders::new(is_paced));
        match senders.admit(&key, settings.limits, self.engine.now) {
            Admission::Run(_) => None,
            Admission::Warn(_, left) => Some(msg!(general.slow_down, left).into()),
            Admission::Busy(_) | Admission::Drop => Some(msg!(browser.too_fast).into()),
        }
    }

    /// Runs a command, and returns all that it tells its player.
    async fn run_for(&mut self, person: PersonId, actor: Actor, words: String) -> Vec<Arg> {
        let handle = actor.handle();
        let request = Request {
            actor,
            room: None,
            chatter: Chatter::Full,
            ticket: Backlog::default().ticket(&Backlog::default()),
            reacts_to: None,
            browser: Some(person),
        };
        let invocation = Invocation {
            request,
            typed: Typed::prefixed(words),
            may_hint: true,
        };
        let earlier = self.engine.replies_so_far();
        self.engine.roster.browsing = Some((person, handle.clone()));
        let dispatched = dispatch(&mut self.engine, &invocation, None).await;
        self.engine.roster.browsing = None;
        let mut told = self.engine.take_replies_to(&handle, earlier);
        told.extend(
            matches!(dispatched, Dispatched::Waiting(_)).then(|| msg!(browser.irc_only).into()),
        );
        told
    }

    async fn signed_in(&mut self, hash: &TokenHash) -> Result<Option<(Browser, Actor)>> {
        let Some(browser) = self.engine.store.browser(hash, self.engine.now).await? else {
            return Ok(None);
        };
        let person = self.engine.store.person(browser.person).await?;
        Ok(self.actor_for(&person).map(|actor| (browser, actor)))
    }

    /// Who a person's browser acts as: their name, from their home, with their account.
    /// `None` if someone like that would be banned or ignored on IRC.
    pub(super) fn actor_for(&self, person: &Person) -> Option<Actor> {
        let engine = &self.engine;
        let origin = person.name.origin();
        let casemapping = engine.roster.casemapping(origin);
        let account = person.accounts().find(|(own, _)| *own == origin);
        let actor = Actor {
            origin: origin.clone(),
            sender: Sender {
                nick: casemapping.nick(person.name.nick()),
                address: person.home.local().into(),
                account: account.map_or(Account::LoggedOut, |(_, name)| {
                    Account::Named(casemapping.nick(name))
                }),
                is_bot: false,
            },
        };
        let is_banned = ban_on_player(
            &actor,
            Some(person.id),
            &engine.settings,
            &engine.admin_settings,
        )
        .is_some();
        let is_shut_out = is_banned
            || person.is_monster()
            || actor.is_ignored(&engine.settings, &engine.admin_settings);
        (!is_shut_out).then_some(actor)
    }

    /// Answers the calls of a batch that has ended.
    pub(super) fn answer_calls(&mut self, is_saved: bool) {
        if !is_saved {
            self.last_actions.clear();
        }
        for (reply, told) in self.calls.drain(..) {
            // The visitor may have left.
            reply
                .send(if is_saved { told } else { GameReply::Failed })
                .ok();
        }
    }
}

fn find_nicks(roster: &Roster, text: &str) -> GameReply {
    let wanted = text.to_lowercase().replace(' ', "_");
    let mut folded_for = HashMap::new();
    let mut matches = |Handle { origin, nick }: &Handle| {
        let casemapping = roster.casemapping(origin);
        let folded = folded_for
            .entry(casemapping.name())
            .or_insert_with(|| casemapping.fold(&wanted));
        nick.key().contains(folded.as_str())
            || (!wanted.is_ascii() && nick.as_str().to_lowercase().contains(&wanted))
    };
    let found = roster
        .handles_playing()
        .filter(|(_, handle)| matches(handle))
        .take(MOST_NICKS_FOUND);
    GameReply::Nicks(
        found
            .map(|(id, handle)| (id, handle.nick.to_string()))
            .collect(),
    )
}
