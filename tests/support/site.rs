//! The site of two worlds: a released database on a scripted server, and one that is played in the console.

use std::collections::BTreeMap;

use super::assert_has;
use super::http::{address_in, get};
use super::process::{Home, Process};
use super::scripted::{Server, Wire};

pub struct Site {
    pub address: String,
    pub wire: Wire,
    pub bot: Process,
    pub home: Home,
}

impl Site {
    /// `ann` and `lurker` are in the channel, whose modes are not known yet.
    pub fn start(settings: &[&str]) -> Self {
        let server = Server::start();
        let home = Home::new(server.port(), settings);
        home.write("idlequest.db", include_bytes!("../fixtures/format-3.db"));
        let bot = home.start(&["run", "--web", "127.0.0.1:0"]);
        let address = address_in(&bot.expect_log("the site is at"));
        assert_eq!(get(&address, "/healthz").status, 503);
        let mut wire = server.host(&["ann", "lurker"]);
        // The database has a Mad Lib under way, which would take whatever is said to the bot for a word.
        wire.say("ann", "QuestBot: !quit");
        wire.drain();
        Self {
            address,
            wire,
            bot,
            home,
        }
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        page(&self.address, path)
    }

    /// Sends a line from the server, and waits for the bot to have taken it in.
    pub fn hear(&mut self, line: &str) {
        self.wire.send(line);
        self.wire.drain();
    }
}

/// A world in virtual time, whose admin is `hero`.
pub struct World {
    pub address: String,
    pub home: Home,
    pub console: Process,
    scripts: usize,
}

impl World {
    /// It starts on a Monday at noon.
    pub fn empty(settings: &[&str]) -> Self {
        Self::in_home(Home::new(1, settings))
    }

    pub fn in_home(home: Home) -> Self {
        let console = home.start(&[
            "play",
            "--seed",
            "1",
            "--start",
            "2026-11-02T12:00:00Z",
            "--web",
        ]);
        let address = address_in(&console.expect_log("site is at"));
        Self {
            address,
            home,
            console,
            scripts: 0,
        }
    }

    /// Twelve days on: `ann` has retired, beaten a boss, led a recap and told a story. Now a second boss is about, and she
    /// and `bob` are on a quest.
    pub fn lived_in(settings: &[&str]) -> Self {
        let mut world = Self::empty(settings);
        world
            .home
            .write("madlibs/Tiny.madlib", "Once there was {{a noun}}.");
        world.play(include_str!("../fixtures/lived-in.txt"));
        world
    }

    /// The link that `play` prints for `hero`.
    pub fn link(&self) -> String {
        self.console
            .expect_log("in a browser, open")
            .rsplit(' ')
            .next()
            .unwrap()
            .trim()
            .into()
    }

    /// Types these lines, and waits until they are saved.
    pub fn play(&mut self, script: &str) {
        self.scripts += 1;
        let mark = format!("/mark{}.", self.scripts);
        self.console.type_in(&format!("{script}\n{mark}\n"));
        self.console.expect_output(&mark);
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        page(&self.address, path)
    }
}

#[track_caller]
fn page(address: &str, path: &str) -> String {
    let page = get(address, path);
    assert_eq!(page.status, 200, "{path}");
    page.body
}

/// Every page that can be reached from these, by its path. Each must answer, and no link may leave `base`.
pub fn crawl(address: &str, base: &str, starts: &[&str]) -> BTreeMap<String, String> {
    let mut pages = BTreeMap::new();
    let mut unseen: Vec<_> = starts.iter().map(|path| format!("{base}{path}")).collect();
    while let Some(path) = unseen.pop() {
        if pages.contains_key(&path) {
            continue;
        }
        let page = get(address, &path);
        assert!(
            page.status == 200 && path.starts_with(&format!("{base}/")) && pages.len() < 500,
            "{path}: {}",
            page.status
        );
        assert_has(
            &page.headers.to_lowercase(),
            "content-security-policy: default-src 'none'",
        );
        let here = path.split('?').next().unwrap();
        for link in ["href=\"", "src=\"", "action=\""]
            .iter()
            .flat_map(|start| page.body.split(start).skip(1))
        {
            let link = link.split('"').next().unwrap().replace("&amp;", "&");
            let link = link.split('#').next().unwrap();
            match link.trim_start_matches("https://example.net") {
                query if query.starts_with('?') => unseen.push(format!("{here}{query}")),
                other if other.is_empty() || other.starts_with("irc") => {}
                onward => unseen.push(onward.into()),
            }
        }
        pages.insert(path, page.body);
    }
    pages
}
