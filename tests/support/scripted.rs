//! An IRC server whose every line a test writes, on a real loopback socket. This file needs no other.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// Far longer than anything takes, so that a busy machine fails no test.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// What the server puts before the bot's lines when it passes them on.
pub const BOT_PREFIX: &str = ":QuestBot!idlequest@bot.test ";
const REMEMBERED: usize = 40;

pub struct Server(TcpListener);

impl Server {
    pub fn start() -> Self {
        Self::on(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    pub fn on(listener: TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }

    /// The next connection, with nothing said yet. The standard library has no `accept` with a deadline.
    #[track_caller]
    pub fn accept(&self) -> Wire {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Ok((stream, _)) = self.0.accept() {
                stream.set_nonblocking(false).unwrap();
                return Wire::new(stream);
            }
            assert!(Instant::now() < deadline, "nobody connected");
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Drops any connection that a bot made again before it was stopped, so that the next is the next bot's.
    pub fn discard_pending(&self) {
        while self.0.accept().is_ok() {}
    }

    /// The next connection, registered without capabilities and in `#quest` with these people, who have been greeted.
    #[track_caller]
    pub fn host(&self, members: &[&str]) -> Wire {
        let mut wire = self.accept();
        wire.expect("USER ");
        wire.welcome("QuestBot");
        wire.admit(members);
        wire.drain();
        wire
    }
}

/// The usual `nick!user@host` of a scripted person. A whole hostmask stays as it is.
pub fn mask(who: &str) -> String {
    if who.contains('!') {
        who.into()
    } else {
        format!("{who}!{who}@{who}.test")
    }
}

/// One end of an IRC connection, a line at a time. A test that fails shows its last lines.
pub struct Wire {
    reader: BufReader<TcpStream>,
    partial: Vec<u8>,
    recent: VecDeque<String>,
}

impl Wire {
    pub fn new(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        Self {
            reader: BufReader::new(stream),
            partial: Vec::new(),
            recent: VecDeque::new(),
        }
    }

    /// Clone it to write from another thread, as anything must that sends more than a socket holds.
    pub fn stream(&self) -> &TcpStream {
        self.reader.get_ref()
    }

    pub fn send(&mut self, line: &str) {
        self.remember('>', line);
        self.send_bytes(format!("{line}\r\n").as_bytes());
    }

    /// A closed connection shows at the next read.
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        let _ = self.stream().write_all(bytes);
    }

    /// The next line, without its ending. PINGs are answered and skipped. The error is `TimedOut` or `UnexpectedEof`.
    pub fn line_by(&mut self, deadline: Instant) -> Result<String, ErrorKind> {
        loop {
            if !self.reader.buffer().contains(&b'\n') {
                let left = deadline
                    .checked_duration_since(Instant::now())
                    .ok_or(ErrorKind::TimedOut)?;
                self.stream()
                    .set_read_timeout(Some(left.max(Duration::from_micros(1))))
                    .unwrap();
            }
            match self.reader.read_until(b'\n', &mut self.partial) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    continue;
                }
                Ok(_) if self.partial.ends_with(b"\n") => {}
                _ => return Err(ErrorKind::UnexpectedEof),
            }
            let line =
                String::from_utf8(std::mem::take(&mut self.partial)).expect("a line is not UTF-8");
            let line = line
                .strip_suffix("\r\n")
                .expect("a line does not end with CR LF");
            self.remember('<', line);
            match line.strip_prefix("PING ") {
                Some(token) => self.send(&format!("PONG {token}")),
                None => return Ok(line.into()),
            }
        }
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.expect("")
    }

    /// Skips to the next line that has this text in it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        self.until(text).pop().unwrap()
    }

    /// Every line up to and including the next that has this text in it.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| line.contains(text)) {
            match self.line_by(deadline) {
                Ok(line) => lines.push(line),
                Err(why) => panic!("no line with {text:?} came: {why}"),
            }
        }
        lines
    }

    /// Every line until the other end closes the connection.
    #[track_caller]
    pub fn rest(&mut self) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let mut lines = Vec::new();
        loop {
            match self.line_by(deadline) {
                Ok(line) => lines.push(line),
                Err(ErrorKind::UnexpectedEof) => return lines,
                Err(_) => panic!("the connection stayed open"),
            }
        }
    }

    fn remember(&mut self, direction: char, line: &str) {
        self.recent.truncate(REMEMBERED);
        self.recent.push_front(format!("{direction} {line:.600}"));
    }
}

/// The server's part.
impl Wire {
    /// Offers these capabilities, grants what is asked for, and returns the request.
    #[track_caller]
    pub fn offer(&mut self, capabilities: &str) -> String {
        self.expect("USER ");
        self.send(&format!(":irc.test CAP * LS :{capabilities}"));
        let request = self
            .expect("CAP REQ ")
            .replace("CAP REQ ", "")
            .replace(':', "");
        self.send(&format!(":irc.test CAP * ACK :{request}"));
        request
    }

    pub fn welcome(&mut self, nick: &str) {
        self.send(&format!(":irc.test 001 {nick} :Welcome"));
        self.send(&format!(
            ":irc.test 005 {nick} CASEMAPPING=rfc1459 NICKLEN=30 :are supported"
        ));
        self.send(&format!(
            ":irc.test 422 {nick} :There is no message of the day"
        ));
    }

    /// Lets the bot into `#quest`, where these people are.
    #[track_caller]
    pub fn admit(&mut self, members: &[&str]) {
        self.expect("JOIN #quest");
        self.send(&format!("{BOT_PREFIX}JOIN #quest"));
        self.expect("WHO #quest");
        for member in members.iter().map(|member| mask(member)) {
            let [nick, user, host] = member.split(['!', '@']).collect::<Vec<_>>()[..] else {
                panic!("{member}")
            };
            self.send(&format!(
                ":irc.test 352 QuestBot #quest {user} {host} irc.test {nick} H :0 {nick}"
            ));
        }
        self.send(":irc.test 315 QuestBot #quest :End of WHO");
    }

    /// Someone does something, as in `act("bob", "JOIN #quest")`.
    pub fn act(&mut self, who: &str, command: &str) {
        self.send(&format!(":{} {command}", mask(who)));
    }

    pub fn say(&mut self, who: &str, text: &str) {
        self.act(who, &format!("PRIVMSG #quest :{text}"));
    }

    pub fn whisper(&mut self, who: &str, text: &str) {
        self.act(who, &format!("PRIVMSG QuestBot :{text}"));
    }

    /// Says something in the channel, and skips to the line that has `answer` in it.
    #[track_caller]
    pub fn ask(&mut self, who: &str, text: &str, answer: &str) -> String {
        self.say(who, text);
        self.expect(answer)
    }

    /// Like [`Self::expect`], but answers each WHOIS with no account. The bot would wait half a minute for that.
    #[track_caller]
    pub fn expect_answering_whois(&mut self, text: &str) -> String {
        loop {
            let line = self.line();
            if let Some(nick) = line.strip_prefix("WHOIS ") {
                self.send(&format!(":irc.test 318 QuestBot {nick} :End of WHOIS"));
            } else if line.contains(text) {
                return line;
            }
        }
    }

    /// What `!q whoami` tells someone who has no account.
    #[track_caller]
    pub fn whoami(&mut self, who: &str) -> String {
        self.say(who, "!q whoami");
        self.expect_answering_whois("You play")
    }

    /// All that the bot has to say so far. It takes commands in order, so the answer to a new one marks the end. That
    /// takes two, since the first can overtake a greeting. Each comes from a new address, to stay within any limit.
    #[track_caller]
    pub fn drain(&mut self) -> Vec<String> {
        static MARKERS: AtomicU32 = AtomicU32::new(0);
        let mut lines = Vec::new();
        for _ in 0..2 {
            self.whisper(
                &format!("marker!m@{}.test", MARKERS.fetch_add(1, Ordering::Relaxed)),
                "version",
            );
            lines.extend(self.until("PRIVMSG marker :"));
            lines.pop();
        }
        lines
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("--- the last lines on a connection");
            self.recent
                .iter()
                .rev()
                .for_each(|line| eprintln!("{line}"));
        }
    }
}
