//! A whole game in one process, with the caller controlling the time: the bot, its monsters, and a fake network between
//! them. The console, the simulator and the transcript tests all use it.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::bot::{Bot, Input, Setup};
use crate::chat::{
    Account, Casemapping, Channel, ChatEvent, Name, NetworkId, Nick, Order, Origin, Place, Reply,
    Sender, Shape, Target,
};
use crate::engine::Scene;
use crate::game::{Character, Time};
use crate::identity::Handle;
use crate::monster::{Game, Monster};
use crate::settings::monsters::Spec;
use crate::settings::{Loader, Reloaded, Settings};
use crate::store::{Fault, Result, Store};
use crate::text::{Theme, msg};

pub const CHANNEL: &str = "#quest";
/// The one nick whose address makes it an admin.
pub const ADMIN: &str = "hero";
const MONSTER_HOST: &str = "monsters.lair.invalid";

pub struct StageSetup {
    pub bot_nick: String,
    pub settings: Arc<Settings>,
    pub loader: Loader,
    /// The monsters that play as outside clients.
    pub monsters: Vec<Spec>,
    pub seed: u64,
}

/// A line that a player would see.
#[derive(Clone, Debug)]
pub struct Line {
    pub origin: Origin,
    pub from: Nick,
    pub reply: Reply,
}

impl Line {
    /// `<QuestBot>`, `<QuestBot to alice>`, or for a notice `-QuestBot to alice-`
    pub fn label(&self, theme: &Theme) -> String {
        let from = Name::new(&self.origin, self.from.as_str());
        let both = theme.say(msg!(console.to, from = &from, to = self.reply.to.as_str()));
        match &self.reply.to {
            _ if self.reply.shape == Shape::Aside => format!("-{both}-"),
            Target::Channel(channel) if channel.as_str() == CHANNEL => format!("<{from}>"),
            _ => format!("<{both}>"),
        }
    }
}

pub struct Stage {
    pub bot: Bot,
    pub now: Time,
    pub channel: Channel,
    /// What has been said since the caller last took it.
    pub lines: Vec<Line>,
    /// Set when an admin has shut the bot down.
    pub is_over: bool,
    me: Sender,
    monsters: Vec<(Sender, Monster)>,
}

impl Stage {
    pub async fn open(store: Store, stage_setup: StageSetup, now: Time) -> Result<Self> {
        let mut stage = Self::set(store, stage_setup, now).await?;
        stage.connect(Vec::new()).await;
        Ok(stage)
    }

    /// Like [`Self::open`], but nobody has connected yet.
    pub async fn set(store: Store, stage_setup: StageSetup, now: Time) -> Result<Self> {
        let settings = localise(&stage_setup.settings);
        let loader: Loader = Arc::new(move || {
            (stage_setup.loader)().map(|reloaded| Reloaded {
                settings: localise(&reloaded.settings),
                ..reloaded
            })
        });
        let mut dice = ChaCha8Rng::seed_from_u64(stage_setup.seed);
        let kin = stage_setup
            .monsters
            .iter()
            .map(|spec| spec.name().into())
            .collect();
        let game = Game {
            nick: stage_setup.bot_nick.clone(),
            prefix: settings.first().prefix.clone(),
            kin,
            check_every: None,
        };
        let monsters: Vec<_> = (stage_setup.monsters.into_iter())
            .map(|spec| Monster::new(spec, game.clone(), ChaCha8Rng::from_rng(&mut dice)))
            .collect();

        let setup = Setup {
            settings,
            loader,
            dice,
        };
        let bot = Bot::new(store, setup, now).await?;
        let casemapping = bot.engine.roster.casemapping(&Origin::First);
        let as_bot = |name: &str| Sender {
            is_bot: true,
            ..guest(casemapping, name, format!("{name}@{MONSTER_HOST}"))
        };
        let me = as_bot(&stage_setup.bot_nick);
        let channel = casemapping.channel(CHANNEL);
        let monsters = monsters
            .into_iter()
            .map(|monster| (as_bot(monster.name()), monster))
            .collect();
        Ok(Self {
            bot,
            now,
            channel,
            lines: Vec::new(),
            is_over: false,
            me,
            monsters,
        })
    }

    /// Connects the bot and the monsters, with `people` already in the channel.
    pub async fn connect(&mut self, people: Vec<Sender>) {
        self.bot
            .engine
            .host
            .vitals
            .link(&Origin::First)
            .connected
            .set(1);
        self.bot
            .engine
            .host
            .vitals
            .staged_time_ms
            .set(self.now.0.unsigned_abs());
        let casemapping = self.casemapping();
        let channel = self.channel.clone();
        for (sender, monster) in &mut self.monsters {
            monster.hear(
                ChatEvent::Connected {
                    me: sender.nick.clone(),
                    casemapping,
                    network: NetworkId::default(),
                },
                self.now,
            );
            let members = people.iter().chain([&self.me]).cloned().collect();
            monster.hear(
                ChatEvent::Entered {
                    channel: channel.clone(),
                    members,
                },
                self.now,
            );
        }
        let members = self
            .monsters
            .iter()
            .map(|(sender, _)| sender.clone())
            .chain(people)
            .collect();
        let events = [
            ChatEvent::Connected {
                me: self.me.nick.clone(),
                casemapping,
                network: NetworkId::default(),
            },
            ChatEvent::Entered {
                channel: channel.clone(),
                members,
            },
            ChatEvent::Public {
                channel,
                is_public: true,
            },
        ];
        self.run(events.into_iter().map(Input::from).collect())
            .await;
    }

    pub fn casemapping(&self) -> Casemapping {
        self.bot.engine.roster.casemapping(&Origin::First)
    }

    pub fn is_bot(&self, nick: &str) -> bool {
        self.me.nick == self.casemapping().nick(nick)
    }

    /// Whether the bot or a monster has this nick.
    pub fn is_bot_or_monster(&self, nick: &Nick) -> bool {
        self.me.nick == *nick || self.monsters.iter().any(|(sender, _)| sender.nick == *nick)
    }

    pub fn member(&self, nick: &Nick) -> Option<&Sender> {
        let handle = Handle {
            origin: Origin::First,
            nick: nick.clone(),
        };
        Some(&self.bot.engine.roster.get(&handle)?.actor.sender)
    }

    /// Someone new to the channel, with an address that nobody in it has.
    pub fn newcomer(&self, nick: &str) -> Sender {
        let user = self.casemapping().fold(nick);
        let is_taken = |address: &String| {
            self.bot
                .engine
                .roster
                .members()
                .any(|member| member.actor.address().as_str() == address)
        };
        let others = (2..).map(|number| format!("{user}@{user}.{number}.invalid"));
        let address = [format!("{user}@{user}.invalid")]
            .into_iter()
            .chain(others)
            .find(|address| !is_taken(address));
        guest(self.casemapping(), nick, address.unwrap_or_default())
    }

    pub async fn join(&mut self, who: Sender) {
        self.happen(ChatEvent::Joined {
            channel: self.channel.clone(),
            who,
            netjoin: false,
        })
        .await;
    }

    pub async fn part(&mut self, nick: Nick) {
        self.happen(ChatEvent::Parted {
            channel: self.channel.clone(),
            nick,
            kicked: false,
        })
        .await;
    }

    pub async fn say(&mut self, who: Sender, text: &str) {
        self.happen(ChatEvent::Said {
            who,
            place: Place::Channel(self.channel.clone()),
            text: text.into(),
        })
        .await;
    }

    pub async fn happen(&mut self, event: ChatEvent) {
        if !matches!(
            event,
            ChatEvent::Said {
                place: Place::Private,
                ..
            }
        ) {
            self.monsters
                .iter_mut()
                .for_each(|(_, monster)| drop(monster.hear(event.clone(), self.now)));
        }
        self.run([event.into()].into()).await;
    }

    pub fn wake_at(&self) -> Option<Time> {
        self.monsters
            .iter()
            .filter_map(|(_, monster)| monster.wake_at())
            .chain(self.bot.wake_at())
            .min()
    }

    /// Moves the clock on, stopping at each deadline on the way.
    pub async fn wait_until(&mut self, end: Time) {
        while let Some(deadline) = self
            .wake_at()
            .filter(|&deadline| deadline <= end && !self.is_over)
        {
            self.now = self.now.max(deadline);
            self.run(VecDeque::new()).await;
        }
        self.now = self.now.max(end);
        self.bot
            .engine
            .host
            .vitals
            .staged_time_ms
            .set(self.now.0.unsigned_abs());
    }

    /// Runs inputs, and whatever follows from them, until nothing is left to do.
    pub async fn run(&mut self, mut inputs: VecDeque<Input>) {
        loop {
            for index in 0..self.monsters.len() {
                self.prompt_monster(index, |monster, now| monster.tick(now), &mut inputs);
            }
            if self.is_over
                || (inputs.is_empty() && self.bot.wake_at().is_none_or(|at| at > self.now))
            {
                return;
            }
            let output = self.bot.step(std::mem::take(&mut inputs), self.now).await;
            self.is_over |= output.stop;
            for (id, job) in output.jobs {
                inputs.push_back(Input::Done(id, job.run().await));
            }
            for (origin, order) in output.orders {
                match order {
                    Order::WhoisSlowly(_) | Order::SetNickAndChannels(_) => {}
                    Order::Whois(nick) | Order::WhoisOutsider(nick) => {
                        let answer = ChatEvent::Identified {
                            nick,
                            address: String::new(),
                            account: None,
                        };
                        inputs.push_back(Input::Chat(origin, answer));
                    }
                    Order::Ping => inputs.push_back(Input::Chat(origin, ChatEvent::Pong)),
                    Order::Say(reply) => self.deliver(origin, reply, &mut inputs),
                }
            }
        }
    }

    /// A scene at the current time, for inspecting the game as a command would.
    pub fn scene(&mut self) -> Scene<'_> {
        self.bot.engine.now = self.now;
        self.bot.engine.scene()
    }

    /// The character that a nick or a name stands for.
    pub async fn character(&mut self, name: &str) -> Result<Character> {
        let mut scene = self.scene();
        let handle = scene.roster.handle(&Origin::First, name);
        let id = scene.find(&handle).await?.ok_or(Fault::Missing)?;
        scene.character(id).await?.ok_or(Fault::Missing)
    }

    fn deliver(&mut self, origin: Origin, reply: Reply, inputs: &mut VecDeque<Input>) {
        let is_for = |(sender, _): &(Sender, Monster)| matches!(&reply.to, Target::Nick(nick) if *nick == sender.nick);
        match self
            .monsters
            .iter()
            .position(is_for)
            .filter(|_| origin == Origin::First)
        {
            None => self.lines.push(Line {
                origin,
                from: self.me.nick.clone(),
                reply,
            }),
            Some(index) if reply.shape == Shape::Notice => {
                let notice = ChatEvent::Noticed {
                    who: self.me.clone(),
                    text: reply.text,
                };
                self.prompt_monster(index, |monster, now| monster.hear(notice, now), inputs);
            }
            Some(_) => {}
        }
    }

    fn prompt_monster(
        &mut self,
        index: usize,
        prompt: impl FnOnce(&mut Monster, Time) -> Vec<Reply>,
        inputs: &mut VecDeque<Input>,
    ) {
        let Some((sender, monster)) = self.monsters.get_mut(index) else {
            return;
        };
        for reply in prompt(monster, self.now) {
            let place = match &reply.to {
                Target::Channel(channel) => Place::Channel(channel.clone()),
                Target::Nick(_) => Place::Private,
            };
            inputs.push_back(Input::from(ChatEvent::Said {
                who: sender.clone(),
                place,
                text: reply.text.clone(),
            }));
            if matches!(reply.to, Target::Channel(_)) {
                self.lines.push(Line {
                    origin: Origin::First,
                    from: sender.nick.clone(),
                    reply,
                });
            }
        }
    }

    /// Ends the game, and hands back its database.
    pub async fn close(mut self) -> Store {
        self.bot
            .step([ChatEvent::Disconnected.into()], self.now)
            .await;
        self.bot.engine.store
    }
}

pub fn guest(casemapping: Casemapping, nick: &str, address: String) -> Sender {
    Sender {
        nick: casemapping.nick(nick),
        address,
        account: Account::LoggedOut,
        is_bot: false,
    }
}

/// Adapts the operator's settings for offline play: no rate limits, and the stage's own channel, admin and monsters.
fn localise(settings: &Settings) -> Arc<Settings> {
    let mut settings = settings.clone();
    settings.limits.commands_per_minute = 0;
    settings
        .networks
        .iter_mut()
        .for_each(|network| network.is_paced = false);
    if let Some(first) = settings.networks.first_mut() {
        let configured = first.channels.iter().find(|entry| entry.is_called(CHANNEL));
        first.channels = Vec::from_iter(configured.cloned().or(CHANNEL.parse().ok()));
        first.admins = Vec::from_iter(format!("*!{ADMIN}@{ADMIN}.invalid").parse());
        first.monsters = Vec::from_iter(format!("*!*@{MONSTER_HOST}").parse());
        first.ignore.clear();
        first.require_account = false;
    }
    Arc::new(settings)
}
