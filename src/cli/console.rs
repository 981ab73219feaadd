//! What the lines typed into `play` mean, and what comes back.

use std::time::Duration;

use crate::chat::{ChatEvent, Place, Sender, Tone, is_valid_nick, plain};
use crate::files::duration;
use crate::stage::{ADMIN, CHANNEL, Stage};
use crate::text::{Arg, msg};

const HELP_LINES: usize = 7;
const LONGEST_WAIT: Duration = Duration::from_secs(10 * 365 * 86_400);

pub struct Console {
    pub stage: Stage,
    pub speaker: Sender,
    pub is_done: bool,
    /// False for a saved world, whose clock must not get ahead of real time.
    may_wait: bool,
}

impl Console {
    /// Returns the console and its welcome line.
    pub async fn new(mut stage: Stage, may_wait: bool) -> (Self, String) {
        let speaker = stage.newcomer(ADMIN);
        stage.join(speaker.clone()).await;
        let welcome = msg!(console.welcome, nick = ADMIN, channel = CHANNEL);
        let welcome = format!("* {}", stage.bot.engine.settings.theme.say(welcome));
        (
            Self {
                stage,
                speaker,
                is_done: false,
                may_wait,
            },
            welcome,
        )
    }

    /// Makes a link that signs a browser in as the console's first player, and returns its path on the site.
    pub async fn sign_in_link(&mut self) -> crate::store::Result<String> {
        let id = self.stage.character(ADMIN).await?.id();
        let engine = &mut self.stage.bot.engine;
        let path = engine.store.add_link(id, self.stage.now).await?;
        engine.store.keep_step();
        engine.commit().await?;
        Ok(path)
    }

    /// Returns the console's own answer, if it has one.
    pub async fn enter(&mut self, line: &str) -> Option<String> {
        let line = plain(line);
        let outcome = match line
            .strip_prefix('/')
            .map(|rest| rest.split_once(' ').unwrap_or((rest, "")))
        {
            Some((verb, rest)) => self.command(&verb.to_lowercase(), rest).await,
            None if line.is_empty() => Ok(()),
            None => self.say(&line).await,
        };
        self.is_done |= self.stage.is_over;
        let theme = &self.stage.bot.engine.settings.theme;
        let text = theme.say(outcome.err()?);
        Some(format!("* {}", text.replace('\n', "\n* ")))
    }

    async fn say(&mut self, text: &str) -> Result<(), Arg> {
        self.ensure_present()?;
        self.stage.say(self.speaker.clone(), text).await;
        Ok(())
    }

    fn ensure_present(&self) -> Result<(), Arg> {
        let nick = &self.speaker.nick;
        self.stage
            .member(nick)
            .map(drop)
            .ok_or_else(|| msg!(console.absent, nick, channel = CHANNEL).into())
    }

    async fn command(&mut self, verb: &str, rest: &str) -> Result<(), Arg> {
        match verb {
            "as" => {
                let named = self.usable(rest, "/as")?;
                let present = self.stage.member(&named.nick).cloned();
                self.speaker = present.unwrap_or(if named.nick == self.speaker.nick {
                    self.speaker.clone()
                } else {
                    named
                });
                if self.ensure_present().is_err() {
                    self.stage.join(self.speaker.clone()).await;
                }
            }
            "msg" if rest.is_empty() => return Err(msg!(console.msg_usage).into()),
            "msg" => {
                // Skip the bot's nick after /msg, which IRC users type out of habit.
                let is_bot = |name: &&str| self.stage.is_bot(name);
                let rest = rest
                    .split_once(' ')
                    .filter(|(name, _)| is_bot(name))
                    .map_or(rest, |(_, text)| text);
                let who = self.speaker.clone();
                self.stage
                    .happen(ChatEvent::Said {
                        who,
                        place: Place::Private,
                        text: rest.into(),
                    })
                    .await;
            }
            "nick" => {
                let to = self.usable(rest, "/nick")?.nick;
                if to != self.speaker.nick && self.stage.member(&to).is_some() {
                    return Err(msg!(console.nick_is_present, nick = &to).into());
                }
                let from = std::mem::replace(&mut self.speaker.nick, to.clone());
                self.stage.happen(ChatEvent::Renamed { from, to }).await;
            }
            "part" => {
                self.ensure_present()?;
                self.stage.part(self.speaker.nick.clone()).await;
            }
            "wait" if !self.may_wait => {
                return Err(msg!(console.no_waiting).into());
            }
            "wait" => {
                let span = duration::parse(rest).filter(|&span| span <= LONGEST_WAIT);
                let span = span.ok_or(msg!(console.wait_usage))?;
                self.stage.wait_until(self.stage.now + span).await;
            }
            "quit" => self.is_done = true,
            "help" => {
                return Err(Arg::joined(
                    (0..HELP_LINES).map(|line| msg!(console.help).variant(line)),
                    "\n",
                ));
            }
            _ => return Err(msg!(console.unknown, verb).into()),
        }
        Ok(())
    }

    fn usable(&self, nick: &str, command: &str) -> Result<Sender, Arg> {
        match self.stage.newcomer(nick) {
            _ if !is_valid_nick(nick) => Err(msg!(console.nick_usage, command).into()),
            sender if self.stage.is_bot_or_monster(&sender.nick) => {
                Err(msg!(console.nick_in_use, nick).into())
            }
            sender => Ok(sender),
        }
    }

    /// What has been said since the last call.
    pub fn heard(&mut self, in_colour: bool) -> Vec<String> {
        let theme = &self.stage.bot.engine.settings.theme;
        let lines = self.stage.lines.drain(..).map(|line| {
            let label = line.label(theme);
            let text = line.reply.opening(&line.reply.text);
            let shade = match line.reply.tone {
                Tone::Plain => 0,
                Tone::Good => 32,
                Tone::Bad => 31,
            };
            if in_colour {
                format!("\x1b[36m{label}\x1b[{shade}m {text}\x1b[0m")
            } else {
                format!("{label} {text}")
            }
        });
        lines.collect()
    }
}
