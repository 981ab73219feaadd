//! Tests that read as chat: say this, expect that. They drive the real bot and store, in virtual time.
//!
//! This folder has the harness, and the tests that cross features. Each feature has its own.

mod batches;
mod chatter;
mod content;
mod damage;
mod extremes;
mod faults;
mod first_hour;
pub mod formats;
mod identity;
mod languages;
mod long_game;
mod manual;
mod moving;
mod origins;
mod rationing;
mod relays;
mod schema;
mod switching_off;
mod time_zones;
mod typing;
mod whole_game;

use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::bot::Input;
use crate::chat::{Account, ChatEvent, Origin, Place, Sender};
use crate::config::{Config, Flags};
use crate::engine::Effect;
use crate::game::{Character, Time};
use crate::settings::Settings;
use crate::stage::Stage;
use crate::store::Store;

/// 2026-10-23 12:00 UTC
pub const START: Time = Time(1_792_756_800_000);

/// Turns off all that happens by itself.
pub const CALM: &str = "boss.enabled = false\ntales.enabled = false\nfortunes.enabled = false\nrecap.enabled = false\n";

/// With these, only what a test does changes anyone's juice or level.
pub const STILL: &str =
    "game.idle_juice_per_hour = 0\ngame.first_step_juice = 0\ngame.auto_training = false\n";

/// A database with nothing in it. Copying it is quicker than running the migrations for each game.
pub static BLANK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("blank.db");
    runtime().block_on(async { Store::open(&path).await.unwrap().close().await.unwrap() });
    std::fs::read(path).unwrap()
});

pub fn runtime() -> Runtime {
    tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap()
}

pub fn overlay(mut base: toml::Table, own: toml::Table) -> toml::Table {
    for (key, value) in own {
        let value = match (base.remove(&key), value) {
            (Some(toml::Value::Table(under)), toml::Value::Table(over)) => {
                overlay(under, over).into()
            }
            (_, value) => value,
        };
        base.insert(key, value);
    }
    base
}

/// Asserts that a reply holds some text.
#[track_caller]
pub fn has(reply: String, expected: &str) {
    assert!(
        reply.contains(expected),
        "expected {expected:?} in:\n{reply}"
    );
}

/// Asserts that a reply does not hold some text.
#[track_caller]
pub fn lacks(reply: String, unwanted: &str) {
    assert!(
        !reply.contains(unwanted),
        "expected no {unwanted:?} in:\n{reply}"
    );
}

/// A game in a folder of its own. `hero` is an admin. Whoever speaks joins first, if they must.
pub struct Game {
    pub stage: Option<Stage>,
    pub runtime: Runtime,
    pub folder: TempDir,
    pub seed: u64,
    /// Kept for restarts until a file is written, since loading it is slow.
    pub config: Option<Config>,
    /// The settings that apply where a test's own configuration is silent.
    pub base: &'static str,
    /// Everything typed and said so far.
    pub log: String,
}

impl Game {
    /// Under the default rules.
    pub fn new() -> Self {
        Self::with("")
    }

    pub fn with(configuration: &str) -> Self {
        Self::with_files(&[("idlequest.toml", configuration)])
    }

    pub fn with_files(files: &[(&str, &str)]) -> Self {
        Self::open(files, "", 1)
    }

    /// Under the default rules, with nothing happening by itself unless the configuration says so.
    pub fn calm(configuration: &str) -> Self {
        Self::open(&[("idlequest.toml", configuration)], CALM, 1)
    }

    /// A calm game in which nobody earns or trains by idling.
    pub fn still(configuration: &str) -> Self {
        Self::calm(&format!("{STILL}{configuration}"))
    }

    pub fn open(files: &[(&str, &str)], base: &'static str, seed: u64) -> Self {
        let mut game = Self {
            stage: None,
            runtime: runtime(),
            folder: TempDir::new().unwrap(),
            seed,
            config: None,
            base,
            log: String::new(),
        };
        files.iter().for_each(|(name, text)| game.write(name, text));
        std::fs::write(game.path("idlequest.db"), &*BLANK).unwrap();
        game.start(START, Vec::new());
        game
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&mut self, name: &str, text: &str) {
        self.config = None;
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let text = match (name, text.parse()) {
            ("idlequest.toml", Ok(own)) if !self.base.is_empty() => {
                overlay(self.base.parse().unwrap(), own).to_string()
            }
            _ => text.to_owned(),
        };
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn start(&mut self, now: Time, people: Vec<Sender>) -> String {
        let path = self.path("idlequest.toml");
        let config = self
            .config
            .get_or_insert_with(|| Config::load(Some(&path), Flags::default()).unwrap());
        self.seed += 1;
        self.stage = Some(self.runtime.block_on(async {
            let mut store = Store::open(config.database()).await.unwrap();
            store.execute_unchecked("PRAGMA synchronous = OFF").await;
            Stage::set(store, config.stage_setup(self.seed), now)
                .await
                .unwrap()
        }));
        self.act(async |stage| stage.connect(people).await)
    }

    pub fn stage(&mut self) -> &mut Stage {
        self.stage.as_mut().unwrap()
    }

    /// Does something on the stage, and returns what was said meanwhile.
    pub fn act(&mut self, action: impl AsyncFnOnce(&mut Stage)) -> String {
        let stage = self.stage.as_mut().unwrap();
        self.runtime.block_on(action(stage));
        let lines: Vec<_> = stage
            .lines
            .drain(..)
            .map(|line| {
                format!(
                    "{} {}",
                    line.label(&stage.bot.engine.settings.theme),
                    line.reply.text
                )
            })
            .collect();
        let said = lines.join("\n").replace('\u{200B}', "");
        self.log += &lines
            .iter()
            .map(|line| line.replace('\u{200B}', "") + "\n")
            .collect::<String>();
        said
    }

    pub fn happen(&mut self, event: ChatEvent) -> String {
        self.act(async |stage| stage.happen(event).await)
    }

    /// Kills the bot without warning, and starts it again some time later with the same people present.
    pub fn crash(&mut self, downtime: &str) -> String {
        let stage = self.stage.take().unwrap();
        let members = stage
            .bot
            .engine
            .roster
            .members()
            .filter(|member| member.actor.origin == Origin::First)
            .map(|member| member.actor.sender.clone());
        let mut people: Vec<_> = members
            .filter(|sender| !stage.is_bot_or_monster(&sender.nick))
            .collect();
        people.sort_by_key(|sender| sender.nick.to_string());
        let now = stage.now + humantime::parse_duration(downtime).unwrap();
        drop(stage);
        self.start(now, people)
    }

    /// Stops the bot cleanly, and returns the time.
    pub fn stop(&mut self) -> Time {
        let stage = self.stage.take().unwrap();
        let now = stage.now;
        self.runtime
            .block_on(async { stage.close().await.close().await.unwrap() });
        now
    }

    /// Every row of the database as text, after the name of its table.
    pub fn rows(&self) -> Vec<String> {
        use sqlx::{AssertSqlSafe, Connection, SqliteConnection, query_scalar};
        self.runtime.block_on(async {
            let mut db = SqliteConnection::connect(self.path("idlequest.db").to_str().unwrap()).await.unwrap();
            let queries: Vec<String> = query_scalar(
                "SELECT format('SELECT %Q || %s FROM %s', tables.name || ': ', group_concat(format('quote(%s)', columns.name), ' || '' '' || '), tables.name)
                 FROM sqlite_schema tables, pragma_table_info(tables.name) columns WHERE tables.type = 'table' GROUP BY tables.name",
            ).fetch_all(&mut db).await.unwrap();
            let mut rows = Vec::new();
            for sql in queries {
                rows.extend(query_scalar::<_, String>(AssertSqlSafe(sql)).fetch_all(&mut db).await.unwrap());
            }
            db.close().await.unwrap();
            rows
        })
    }

    /// Has someone leave, and come back under the same nick from an address.
    pub fn return_from(&mut self, nick: &str, address: &str, account: Option<&str>) -> String {
        self.quit(nick, false);
        self.join_from(nick, address, account)
    }

    /// Writes the configuration anew, and has an admin reload it.
    pub fn reload(&mut self, configuration: &str) -> String {
        self.write("idlequest.toml", configuration);
        self.msg("hero", "admin reload")
    }

    pub fn sender(&mut self, nick: &str) -> Sender {
        let newcomer = self.stage().newcomer(nick);
        self.stage()
            .member(&newcomer.nick)
            .cloned()
            .unwrap_or_else(|| {
                self.join(newcomer.clone());
                newcomer
            })
    }

    /// Someone who has not joined yet.
    pub fn person(&mut self, nick: &str, address: &str, account: Option<&str>) -> Sender {
        let casemapping = self.stage().casemapping();
        let account = account.map_or(Account::LoggedOut, |name| {
            Account::Named(casemapping.nick(name))
        });
        Sender {
            nick: casemapping.nick(nick),
            address: address.into(),
            account,
            is_bot: false,
        }
    }

    pub fn join(&mut self, who: Sender) -> String {
        self.act(async |stage| stage.join(who).await)
    }

    pub fn join_from(&mut self, nick: &str, address: &str, account: Option<&str>) -> String {
        let who = self.person(nick, address, account);
        self.join(who)
    }

    pub fn gather(&mut self, nicks: &[&str]) {
        nicks.iter().for_each(|nick| drop(self.sender(nick)));
    }

    pub fn quit(&mut self, nick: &str, netsplit: bool) -> String {
        let nick = self.stage().casemapping().nick(nick);
        self.happen(ChatEvent::Quit { nick, netsplit })
    }

    pub fn rename(&mut self, from: &str, to: &str) -> String {
        let casemapping = self.stage().casemapping();
        self.happen(ChatEvent::Renamed {
            from: casemapping.nick(from),
            to: casemapping.nick(to),
        })
    }

    pub fn say(&mut self, nick: &str, text: &str) -> String {
        let who = self.sender(nick);
        self.log += &format!("<{nick}> {text}\n");
        self.act(async |stage| stage.say(who, text).await)
    }

    pub fn msg(&mut self, nick: &str, text: &str) -> String {
        let who = self.sender(nick);
        self.log += &format!("<{nick} to QuestBot> {text}\n");
        self.happen(ChatEvent::Said {
            who,
            place: Place::Private,
            text: text.into(),
        })
    }

    /// `set("alice attack 9, alice juice 0")`
    pub fn set(&mut self, changes: &str) {
        let logged = self.log.len();
        for change in changes.split(", ") {
            has(self.msg("hero", &format!("admin set {change}")), " is now ");
        }
        self.log.truncate(logged);
    }

    pub fn wait(&mut self, span: &str) -> String {
        let end = self.stage().now + humantime::parse_duration(span).unwrap();
        self.log += &format!("... {span} pass\n");
        self.act(async |stage| {
            stage.wait_until(end).await;
            stage.run([Input::Heartbeat].into()).await;
        })
    }

    /// For the settings that a stage would otherwise choose for itself.
    pub fn reconfigure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::clone(&self.stage().bot.engine.settings);
        change(&mut settings);
        self.act(async |stage| {
            stage.bot.apply(Effect::Reload(settings.into())).await;
            stage.run([].into()).await;
        });
    }

    pub fn sql(&mut self, statement: &'static str) {
        self.act(async |stage| stage.bot.engine.store.execute_unchecked(statement).await);
    }

    pub fn character(&mut self, name: &str) -> Character {
        let stage = self.stage.as_mut().unwrap();
        self.runtime.block_on(stage.character(name)).unwrap()
    }

    pub fn quest(&mut self, name: &str) -> Option<crate::features::quests::Quest> {
        let id = self.character(name).id();
        let store = &mut self.stage.as_mut().unwrap().bot.engine.store;
        self.runtime.block_on(store.quest(id)).unwrap()
    }

    /// Runs a query of one text column on the game's file.
    pub fn ask(&self, sql: &str) -> std::collections::BTreeSet<String> {
        self.runtime.block_on(async {
            let mut db = <sqlx::SqliteConnection as sqlx::Connection>::connect(
                self.path("idlequest.db").to_str().unwrap(),
            )
            .await
            .unwrap();
            let rows = sqlx::query_scalar(sqlx::AssertSqlSafe(sql))
                .fetch_all(&mut db)
                .await
                .unwrap();
            rows.into_iter().collect()
        })
    }

    pub fn juice(&mut self, name: &str) -> i64 {
        self.character(name).juice.get()
    }

    /// Has these lines said in the channel within one batch, and returns each reply.
    pub fn all_at_once(&mut self, lines: &[(&str, &str)]) -> Vec<String> {
        let place = Place::Channel(self.stage().channel.clone());
        let mut inputs = Vec::new();
        for &(nick, text) in lines {
            inputs.push(Input::from(ChatEvent::Said {
                who: self.sender(nick),
                place: place.clone(),
                text: text.into(),
            }));
        }
        self.act(async |stage| stage.run(inputs.into()).await)
            .lines()
            .map(Into::into)
            .collect()
    }
}

/// The default theme's grammar.
pub fn english() -> crate::game::Grammar {
    static GRAMMAR: LazyLock<crate::game::Grammar> =
        LazyLock::new(|| Game::new().config.unwrap().settings.rules.grammar.clone());
    GRAMMAR.clone()
}
