//! A monster's behaviour as a chat client. It knows the game only through the public `!monster` protocol, and has
//! no clock or socket of its own, so it runs the same on IRC and in the console.

mod serve;

use std::collections::HashMap;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
pub use serve::serve;

use crate::chat::{Casemapping, Channel, ChatEvent, Nick, Priority, Reply, Sender, Shape, Target};
use crate::game::{HOUR, Time};
use crate::settings::monsters::Spec;

const ASK_AGAIN: Duration = Duration::from_secs(15);
const AFTER_ERROR: Duration = Duration::from_secs(60);
const UNANSWERED_WARNING: u32 = 3;

/// What a monster needs to know about the game.
#[derive(Clone, Debug)]
pub struct Game {
    pub nick: String,
    pub prefix: String,
    /// The other monsters' names. An aggressive monster does not attack them.
    pub kin: Vec<String>,
    /// How often to ask for the monster's state, in case a notice went missing.
    pub check_every: Option<Duration>,
}

/// How much of its setup the monster has given the game since they last met. A restarted game may have replaced it.
#[derive(Clone, Copy, PartialEq)]
enum Told {
    Nothing,
    Stats,
    StatsAndTexts,
}

pub struct Monster {
    spec: Spec,
    game: Game,
    dice: ChaCha8Rng,
    casemapping: Casemapping,
    company: Vec<(Channel, Sender)>,
    /// When each nick last typed a game command. An aggressive monster attacks only recent players.
    active: HashMap<Nick, Time>,
    told: Told,
    unanswered: u32,
    ask_at: Option<Time>,
    /// Set from a death until the game confirms that the monster is back.
    respawn_at: Option<Time>,
    attack_at: Option<Time>,
}

impl Monster {
    pub fn new(spec: Spec, game: Game, dice: ChaCha8Rng) -> Self {
        Self {
            spec,
            game,
            dice,
            casemapping: Casemapping::default(),
            company: Vec::new(),
            active: HashMap::new(),
            told: Told::Nothing,
            unanswered: 0,
            ask_at: None,
            respawn_at: None,
            attack_at: None,
        }
    }

    pub fn name(&self) -> &str {
        self.spec.name()
    }

    fn game_nick(&self) -> Nick {
        self.casemapping.nick(&self.game.nick)
    }

    /// The channels in which the game bot is with us.
    fn arenas(&self) -> Vec<Channel> {
        let game = self.game_nick();
        self.company
            .iter()
            .filter(|(_, who)| who.nick == game)
            .map(|(channel, _)| channel.clone())
            .collect()
    }

    pub fn hear(&mut self, event: ChatEvent, now: Time) -> Vec<Reply> {
        let was_alone = self.arenas().is_empty();
        match event {
            ChatEvent::Noticed { who, text } if who.nick == self.game_nick() => {
                return self.on_notice(&text, now);
            }
            ChatEvent::Said { who, text, .. } if self.spec.aggressive => {
                self.note_player(who.nick, &text, now)
            }
            ChatEvent::Connected { casemapping, .. } => self.casemapping = casemapping,
            ChatEvent::Disconnected => self.company.clear(),
            ChatEvent::Entered { channel, members } => {
                self.company
                    .extend(members.into_iter().map(|who| (channel.clone(), who)));
            }
            ChatEvent::Exited { channel } => self.company.retain(|(place, _)| *place != channel),
            ChatEvent::Joined { channel, who, .. } => self.company.push((channel, who)),
            ChatEvent::Parted { channel, nick, .. } => self
                .company
                .retain(|(place, who)| (place, &who.nick) != (&channel, &nick)),
            ChatEvent::Quit { nick, .. } => self.company.retain(|(_, who)| who.nick != nick),
            ChatEvent::Renamed { from, to } => {
                self.company
                    .iter_mut()
                    .filter(|(_, who)| who.nick == from)
                    .for_each(|(_, who)| who.nick = to.clone());
                // Regaining our own nick switches us to our own character, which may not be set up yet.
                if to == self.casemapping.nick(self.name()) && !was_alone {
                    self.ask_at = Some(now);
                    self.told = Told::Nothing;
                }
            }
            _ => {}
        }
        match (was_alone, self.arenas().is_empty()) {
            (true, false) => (self.ask_at, self.told) = (Some(now), Told::Nothing),
            (false, true) => (self.ask_at, self.attack_at) = (None, None),
            _ => {}
        }
        Vec::new()
    }

    fn note_player(&mut self, nick: Nick, text: &str, now: Time) {
        self.active.retain(|_, at| now < *at + HOUR);
        match text
            .to_lowercase()
            .strip_prefix(&format!("{}q ", self.game.prefix))
            .map(str::trim)
        {
            Some("optout") => drop(self.active.remove(&nick)),
            Some(_) => drop(self.active.insert(nick, now)),
            None => {}
        }
    }

    fn on_notice(&mut self, text: &str, now: Time) -> Vec<Reply> {
        let words: Vec<_> = text.split_whitespace().collect();
        match words.as_slice() {
            ["MONSTER", "ok", fields @ ..] if fields.contains(&"alive=1") => {
                return self.on_alive(now);
            }
            ["MONSTER", kind @ ("ok" | "died"), ..] => {
                if *kind == "ok" && self.told == Told::Nothing {
                    self.told = Told::Stats;
                }
                self.ask_at = Some(*self.respawn_at.get_or_insert(now + self.spec.respawn));
                self.attack_at = None;
                self.unanswered = 0;
            }
            ["MONSTER", "deleted", ..] => {
                self.ask_at = Some(now);
                self.respawn_at = None;
                self.told = Told::Nothing;
            }
            ["MONSTER", "error", why @ ..] => {
                let remedy = if why == ["reason=name-taken"] {
                    "; `!admin rename` frees the name"
                } else {
                    ""
                };
                tracing::warn!(
                    "the game refused {}: {}{remedy}",
                    self.name(),
                    why.join(" ")
                );
                self.ask_at = Some(now + AFTER_ERROR);
                self.unanswered = 0;
            }
            _ => {}
        }
        Vec::new()
    }

    fn on_alive(&mut self, now: Time) -> Vec<Reply> {
        let mut replies = Vec::new();
        if std::mem::replace(&mut self.told, Told::StatsAndTexts) != Told::StatsAndTexts {
            let game = || Target::Nick(self.game_nick());
            let texts = self.spec.texts();
            replies.extend(texts.map(|(phrase, text)| {
                self.command(game(), &format!("q {} {text}", phrase.verb()))
            }));
        }
        if let (Some(_), Some(line)) = (self.respawn_at.take(), &self.spec.returns) {
            let say = |channel| {
                Reply::new(
                    Target::Channel(channel),
                    line.clone(),
                    Priority::Announcement,
                )
            };
            replies.extend(self.arenas().into_iter().map(say));
        }
        self.ask_at = self.game.check_every.map(|every| now + every);
        self.unanswered = 0;
        if self.spec.aggressive {
            self.attack_at.get_or_insert(now + self.spec.attack_every);
        }
        replies
    }

    pub fn wake_at(&self) -> Option<Time> {
        self.ask_at.into_iter().chain(self.attack_at).min()
    }

    pub fn tick(&mut self, now: Time) -> Vec<Reply> {
        let mut replies = Vec::new();
        if self.ask_at.take_if(|at| *at <= now).is_some() {
            replies.push(self.ask(now));
        }
        if self.attack_at.take_if(|at| *at <= now).is_some() {
            self.attack_at = Some(now + self.spec.attack_every);
            replies.extend(self.attack(now));
        }
        replies
    }

    /// Asks to respawn, or else for the monster's state. `setstats` does that, as the same stats change nothing.
    fn ask(&mut self, now: Time) -> Reply {
        self.unanswered += 1;
        if self.unanswered == UNANSWERED_WARNING {
            tracing::warn!(
                "{} does not answer {}; does irc.monsters match it?",
                self.game.nick,
                self.name()
            );
        }
        self.ask_at = Some(now + ASK_AGAIN * self.unanswered.min(20));
        let Spec {
            attack,
            defense,
            crit,
            ..
        } = self.spec;
        let text = match self.respawn_at {
            Some(at) if at <= now && self.told != Told::Nothing => "monster respawn".into(),
            _ => format!("monster setstats {attack} {defense} {crit}"),
        };
        self.command(Target::Nick(self.game_nick()), &text)
    }

    fn attack(&mut self, now: Time) -> Option<Reply> {
        let arenas = self.arenas();
        let spared: Vec<_> = self
            .game
            .kin
            .iter()
            .map(|name| self.casemapping.nick(name))
            .chain([self.game_nick()])
            .collect();
        let prey: Vec<_> = (self.company.iter())
            .filter(|(channel, who)| arenas.contains(channel) && !spared.contains(&who.nick))
            .filter(|(_, who)| {
                self.active
                    .get(&who.nick)
                    .is_some_and(|&at| now < at + HOUR)
            })
            .collect();
        let (channel, who) = prey.choose(&mut self.dice)?;
        Some(self.command(
            Target::Channel(channel.clone()),
            &format!("q attack {}", who.nick),
        ))
    }

    fn command(&self, to: Target, text: &str) -> Reply {
        Reply {
            shape: Shape::Row,
            ..Reply::new(to, format!("{}{text}", self.game.prefix), Priority::Command)
        }
    }
}

#[cfg(test)]
mod tests;
