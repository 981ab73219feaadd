//! A whole game in one process, with the time in the caller's hands: the bot, its monsters, and a stand-in for
//! the network between them. The console, the simulator and the transcripts all play on it.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::bot::{Bot, Input};
use crate::chat::{
    Account, Casemapping, Channel, Event, Nick, Order, Place, Reply, Sender, Shape, Target,
};
use crate::commands::{Limits, Loader, Reloaded, Settings, World};
use crate::game::Time;
use crate::monster::{Game, Monster, Spec};
use crate::store::{Result, Store};

pub const CHANNEL: &str = "#quest";
/// The one nick whose address makes it an admin.
pub const ADMIN: &str = "hero";
const LAIR: &str = "monsters.lair.invalid";

pub struct Cast {
    pub bot_nick: String,
    pub settings: Arc<Settings>,
    pub loader: Loader,
    pub monsters: Vec<Spec>,
    pub seed: u64,
}

/// Something that a person on the stage would read.
#[derive(Clone, Debug)]
pub struct Line {
    pub from: Nick,
    pub reply: Reply,
}

impl Line {
    /// `<QuestBot>` or `<QuestBot to alice>`
    pub fn label(&self) -> String {
        match &self.reply.to {
            Target::Channel(channel) if channel.as_str() == CHANNEL => format!("<{}>", self.from),
            other => format!("<{} to {}>", self.from, other.as_str()),
        }
    }
}

pub struct Stage {
    pub bot: Bot,
    pub now: Time,
    pub channel: Channel,
    /// What has been said since the caller last took it.
    pub lines: Vec<Line>,
    /// An admin has shut the bot down.
    pub is_over: bool,
    me: Sender,
    monsters: Vec<(Sender, Monster)>,
}

impl Stage {
    pub async fn open(store: Store, cast: Cast, now: Time) -> Result<Self> {
        let mut stage = Self::set(store, cast, now).await?;
        stage.connect(Vec::new()).await;
        Ok(stage)
    }

    /// A stage on which nobody has connected yet.
    pub async fn set(store: Store, cast: Cast, now: Time) -> Result<Self> {
        let settings = localise(&cast.settings);
        let loader: Loader = Arc::new(move || {
            (cast.loader)().map(|reloaded| Reloaded {
                settings: localise(&reloaded.settings),
                ..reloaded
            })
        });
        let mut dice = ChaCha8Rng::seed_from_u64(cast.seed);
        let kin = cast
            .monsters
            .iter()
            .map(|spec| spec.name().into())
            .collect();
        let game = Game {
            nick: cast.bot_nick.clone(),
            prefix: settings.prefix.clone(),
            kin,
            check_every: None,
        };
        let monsters: Vec<_> = (cast.monsters.into_iter())
            .map(|spec| Monster::new(spec, game.clone(), ChaCha8Rng::from_rng(&mut dice)))
            .collect();

        let bot = Bot::new(
            World::new(store, settings, loader, dice, now).await?,
            vec![CHANNEL.into()],
            false,
        )
        .await?;
        let casemapping = bot.world.roster.casemapping;
        let as_bot = |name: &str| Sender {
            is_bot: true,
            ..visitor(casemapping, name, format!("{name}@{LAIR}"))
        };
        let me = as_bot(&cast.bot_nick);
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

    /// Connects the bot and the monsters, and has them find these people in the channel.
    pub async fn connect(&mut self, people: Vec<Sender>) {
        self.bot.world.vitals.connected.set(1);
        self.bot
            .world
            .vitals
            .staged_time_ms
            .set(self.now.0.unsigned_abs());
        let casemapping = self.casemapping();
        let channel = self.channel.clone();
        for (sender, monster) in &mut self.monsters {
            monster.hear(
                Event::Connected {
                    me: sender.nick.clone(),
                    casemapping,
                },
                self.now,
            );
            let members = people.iter().chain([&self.me]).cloned().collect();
            monster.hear(
                Event::Entered {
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
            Event::Connected {
                me: self.me.nick.clone(),
                casemapping,
            },
            Event::Entered { channel, members },
        ];
        self.run(events.into_iter().map(Input::Chat).collect())
            .await;
    }

    pub fn casemapping(&self) -> Casemapping {
        self.bot.world.roster.casemapping
    }

    /// Whether the bot or a monster has this nick.
    pub fn is_cast(&self, nick: &Nick) -> bool {
        self.me.nick == *nick || self.monsters.iter().any(|(sender, _)| sender.nick == *nick)
    }

    pub fn member(&self, nick: &Nick) -> Option<&Sender> {
        self.bot.world.roster.get(nick).map(|member| &member.sender)
    }

    /// Someone new to the channel, with an address that nobody in it has.
    pub fn newcomer(&self, nick: &str) -> Sender {
        let user = self.casemapping().fold(nick);
        let is_taken = |address: &String| {
            self.bot
                .world
                .roster
                .members()
                .any(|member| member.sender.address == *address)
        };
        let others = (2..).map(|number| format!("{user}@{user}.{number}.invalid"));
        let address = [format!("{user}@{user}.invalid")]
            .into_iter()
            .chain(others)
            .find(|address| !is_taken(address));
        visitor(self.casemapping(), nick, address.unwrap_or_default())
    }

    pub async fn join(&mut self, who: Sender) {
        self.happen(Event::Joined {
            channel: self.channel.clone(),
            who,
            netjoin: false,
        })
        .await;
    }

    pub async fn part(&mut self, nick: Nick) {
        self.happen(Event::Parted {
            channel: self.channel.clone(),
            nick,
            kicked: false,
        })
        .await;
    }

    pub async fn say(&mut self, who: Sender, text: &str) {
        self.happen(Event::Said {
            who,
            place: Place::Channel(self.channel.clone()),
            text: text.into(),
        })
        .await;
    }

    pub async fn happen(&mut self, event: Event) {
        if !matches!(
            event,
            Event::Said {
                place: Place::Private,
                ..
            }
        ) {
            self.monsters
                .iter_mut()
                .for_each(|(_, monster)| drop(monster.hear(event.clone(), self.now)));
        }
        self.run([Input::Chat(event)].into()).await;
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
            .world
            .vitals
            .staged_time_ms
            .set(self.now.0.unsigned_abs());
    }

    /// Runs inputs, and whatever follows from them, until all is quiet.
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
            inputs.extend(
                output
                    .jobs
                    .into_iter()
                    .map(|(id, job)| Input::Done(id, job())),
            );
            for order in output.orders {
                match order {
                    Order::Whois(nick) => inputs.push_back(Input::Chat(Event::Identified {
                        nick,
                        address: String::new(),
                        account: None,
                    })),
                    Order::Ping => inputs.push_back(Input::Chat(Event::Pong)),
                    Order::Say(reply) => self.deliver(reply, &mut inputs),
                }
            }
        }
    }

    fn deliver(&mut self, reply: Reply, inputs: &mut VecDeque<Input>) {
        let is_for = |(sender, _): &(Sender, Monster)| matches!(&reply.to, Target::Nick(nick) if *nick == sender.nick);
        match self.monsters.iter().position(is_for) {
            None => self.lines.push(Line {
                from: self.me.nick.clone(),
                reply,
            }),
            Some(index) if reply.shape == Shape::Notice => {
                let notice = Event::Noticed {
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
            inputs.push_back(Input::Chat(Event::Said {
                who: sender.clone(),
                place,
                text: reply.text.clone(),
            }));
            if matches!(reply.to, Target::Channel(_)) {
                self.lines.push(Line {
                    from: sender.nick.clone(),
                    reply,
                });
            }
        }
    }

    /// Ends the game, and hands back its database.
    pub async fn close(mut self) -> Store {
        self.bot
            .step([Input::Chat(Event::Disconnected)], self.now)
            .await;
        self.bot.world.store
    }
}

pub fn visitor(casemapping: Casemapping, nick: &str, address: String) -> Sender {
    Sender {
        nick: casemapping.nick(nick),
        address,
        account: Account::LoggedOut,
        is_bot: false,
    }
}

/// The operator's game, without what only makes sense on their network.
fn localise(settings: &Settings) -> Arc<Settings> {
    Arc::new(Settings {
        admins: format!("*!{ADMIN}@{ADMIN}.invalid")
            .parse()
            .into_iter()
            .collect(),
        monsters: format!("*!*@{LAIR}").parse().into_iter().collect(),
        ignore: Vec::new(),
        require_account: false,
        limits: Limits {
            commands_per_minute: 0,
            ..settings.limits
        },
        ..settings.clone()
    })
}
