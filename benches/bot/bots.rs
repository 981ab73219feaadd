//! Starts idlequest or one of its peers, and talks to it.

use std::fs;
use std::io::Write;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::{Duration, Instant};

use crate::process::{Home, Process};
use crate::scripted::{BOT_PREFIX, Server, Wire, mask};

const NOBODY: u32 = 65_534;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Idlequest,
    /// `pip install limnoria`. Its Karma plugin commits to SQLite before it answers.
    Limnoria,
    /// Debian's `eggdrop`. Its writes stay in memory.
    Eggdrop,
}

impl Kind {
    /// A command that only reads, and a piece of its answer.
    pub fn read(self) -> (&'static str, &'static str) {
        if self == Self::Idlequest {
            ("!q stats", "defense:")
        } else {
            ("!ping", "pong")
        }
    }

    /// A command that changes something, and a piece of its answer.
    pub fn write(self, count: usize) -> (String, &'static str) {
        match self {
            Self::Idlequest => (format!("!q setattack zaps{count}"), "zaps"),
            Self::Limnoria => ("tea++".into(), "karma is now"),
            Self::Eggdrop => ("!note".into(), "noted"),
        }
    }

    fn launch(self, home: &Home, port: u16, paced: bool, settings: &[&str]) -> Process {
        match self {
            Self::Idlequest => {
                let pacing: &[&str] = if paced {
                    &[
                        "irc.flood.interval = '1s'",
                        "limits.commands_per_minute = 30",
                    ]
                } else {
                    &[]
                };
                home.configure(port, &[pacing, settings, &["storage.backups = 0"]].concat());
                home.run()
            }
            Self::Limnoria => {
                let usual = format!(
                    "nick: QuestBot\nnetworks: bench\nnetworks.bench.servers: 127.0.0.1:{port}\nnetworks.bench.ssl: False\n\
                     networks.bench.channels: #quest\nreply.whenAddressedBy.chars: !\ndatabases: sqlite3\n\
                     log.stdout: False\nlog.level: WARNING\nplugins.Misc: True\nplugins.Karma: True\n\
                     plugins.Karma.response: True"
                );
                let unpaced = [
                    "protocols.irc.throttleTime: 0.0",
                    "abuse.flood.command: False",
                ]
                .into_iter()
                .filter(|_| !paced);
                home.write(
                    "peer.conf",
                    usual
                        .lines()
                        .chain(unpaced)
                        .map(|line| format!("supybot.{line}\n"))
                        .collect::<String>(),
                );
                Process::spawn(home.command("limnoria").args(["--allow-root", "peer.conf"]))
            }
            Self::Eggdrop => launch_eggdrop(home, port, paced),
        }
    }
}

fn launch_eggdrop(home: &Home, port: u16, paced: bool) -> Process {
    let files = home
        .command("dpkg")
        .args(["-L", "eggdrop"])
        .output()
        .unwrap()
        .stdout;
    let files = String::from_utf8(files).unwrap();
    let modules = files
        .lines()
        .find_map(|file| file.strip_suffix("server.so"))
        .expect("eggdrop is not installed");
    let (send, rate) = if paced { ("putserv", 2) } else { ("putnow", 0) };
    home.write(
        "peer.user",
        "#4v: eggdrop\nowner      - hjlmnoptx\n--HOSTS *!owner@owner.test\n",
    );
    home.write(
        "peer.conf",
        format!(
            "set mod-path {modules}\nset username bot; set userfile peer.user; set pidfile peer.pid; set chanfile peer.chan\n\
             foreach name {{blowfish channels server ctcp irc}} {{ loadmodule $name }}\n\
             set nick QuestBot; set altnick Quest?; set realname bot; set double-server 1\n\
             set servers {{ 127.0.0.1:{port} }}; set msg-rate {rate}; set flood-msg 0:0\n\
             channel add #quest {{ flood-chan 0:0 flood-join 0:0 }}\n\
             proc pong {{n u h c t}} {{ {send} \"PRIVMSG $c :pong\"; return 0 }}; bind pub - !ping pong\n\
             proc noted {{n u h c t}} {{ setuser owner XTRA at [clock clicks]; {send} \"PRIVMSG $c :noted\"; return 0 }}\n\
             bind pub - !note noted\n"
        ),
    );
    let mut command = home.command("eggdrop");
    // It refuses to run as root.
    if rustix::process::geteuid().is_root() {
        ["", "peer.user"]
            .iter()
            .for_each(|name| chown(home.path(name), Some(NOBODY), None).unwrap());
        command.uid(NOBODY);
    }
    Process::spawn(command.args(["-n", "peer.conf"]))
}

/// A bot in `#quest`, with `admin` and the players `p0`, `p1` and on.
pub struct Bot {
    pub wire: Wire,
    pub process: Process,
    /// From launch to JOIN.
    pub start: Duration,
}

impl Bot {
    pub fn start(kind: Kind, home: &Home, players: usize, paced: bool, settings: &[&str]) -> Self {
        let server = Server::start();
        let began = Instant::now();
        let process = kind.launch(home, server.port(), paced, settings);
        let mut wire = server.accept();
        wire.expect("USER ");
        wire.send(":irc.test 421 * CAP :Unknown command");
        wire.welcome("QuestBot");
        wire.send(":irc.test 376 QuestBot :End of the message of the day");
        wire.expect("JOIN ");
        let start = began.elapsed();
        wire.send(&format!("{BOT_PREFIX}JOIN #quest"));
        for nick in (0..players)
            .map(player)
            .chain(["admin".into(), "QuestBot".into()])
        {
            wire.send(&format!(":irc.test 353 QuestBot = #quest :{nick}"));
            wire.send(&format!(
                ":irc.test 352 QuestBot #quest {nick} {nick}.test irc.test {nick} H :0 {nick}"
            ));
        }
        wire.send(":irc.test 366 QuestBot #quest :End of NAMES");
        wire.send(":irc.test 315 QuestBot #quest :End of WHO");
        Self {
            wire,
            process,
            start,
        }
    }

    /// Lets it finish what it is saying.
    pub fn settle(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while self.wire.line_by(end).is_ok() {}
    }

    pub fn resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let kib = resident.unwrap().trim_end_matches("kB");
        kib.trim().parse::<f64>().unwrap() / 1024.0
    }

    /// Sends all of these at once, and returns the seconds until `answer` has come `count` times.
    pub fn flood(
        &mut self,
        lines: impl Iterator<Item = (String, String)>,
        answer: &str,
        count: usize,
    ) -> f64 {
        let bytes: String = lines
            .map(|(who, line)| format!(":{} {line}\r\n", mask(&who)))
            .collect();
        let mut stream = self.wire.stream().try_clone().unwrap();
        let began = Instant::now();
        let writer = thread::spawn(move || stream.write_all(bytes.as_bytes()).unwrap());
        let mut seen = 0;
        while seen < count {
            seen += self.wire.expect(answer).matches(answer).count();
        }
        writer.join().unwrap();
        began.elapsed().as_secs_f64()
    }
}

pub fn player(number: usize) -> String {
    format!("p{number}")
}

pub fn said(number: usize, text: &str) -> (String, String) {
    (player(number), format!("PRIVMSG #quest :{text}"))
}
