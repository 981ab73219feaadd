//! Runs the real program in a folder of its own. This file needs no other, so a benchmark can include it alone.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

/// Far longer than anything takes, so that a busy machine fails no test.
const PATIENCE: Duration = Duration::from_secs(240);

/// Plain text on loopback, with no pacing or rate limit. Whoever has the username `admin` is one. The game's rules are
/// the defaults.
const USUAL: [&str; 5] = [
    "irc.tls = false",
    "irc.channels = ['#quest']",
    "irc.admins = ['*!admin@*', '*!~admin@*']",
    "irc.flood.interval = '0s'",
    "limits.commands_per_minute = 0",
];

/// For a test that strikes more than one blow with the same character.
pub const NO_COOLDOWN: &str = "game.attack_cooldown = '0s'";

/// The binary under test: the one that `IDLEQUEST` names, or else the one that Cargo has just built.
pub fn program() -> PathBuf {
    let path = env::var_os("IDLEQUEST").unwrap_or_else(|| env!("CARGO_BIN_EXE_idlequest").into());
    fs::canonicalize(&path)
        .unwrap_or_else(|error| panic!("there is no program at {path:?}: {error}"))
}

/// A temporary folder for a configuration and a database.
pub struct Home(TempDir);

impl Home {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that is [configured](Self::configure).
    pub fn new(port: u16, settings: &[&str]) -> Self {
        let home = Self::empty();
        home.configure(port, settings);
        home
    }

    /// Points the bot at a loopback port. A setting is a line such as `irc.nick = 'Bot'`, and replaces the usual one.
    pub fn configure(&self, port: u16, settings: &[&str]) {
        let server = format!("irc.server = '127.0.0.1:{port}'");
        let is_kept = |usual: &&str| {
            settings
                .iter()
                .all(|own| own.split(' ').next() != usual.split(' ').next())
        };
        let usual = [server.as_str()].into_iter().chain(USUAL).filter(is_kept);
        self.write(
            "idlequest.toml",
            usual
                .chain(settings.iter().copied())
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn database(&self) -> PathBuf {
        self.path("idlequest.db")
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Any program, to be run in this folder and without the settings of whoever runs the tests.
    pub fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command.current_dir(self.0.path()).env_remove("RUST_LOG");
        command
            .env_remove("IDLEQUEST_SASL_PASSWORD")
            .env_remove("IDLEQUEST_MONSTER_SASL_PASSWORD");
        command
    }

    /// Starts `idlequest run`.
    pub fn run(&self) -> Process {
        self.start(&["run"])
    }

    pub fn start(&self, args: &[&str]) -> Process {
        Process::spawn(self.command(program()).args(args))
    }

    /// Runs the program to its end.
    pub fn finish(&self, args: &[&str], input: &str) -> Ended {
        let mut process = self.start(args);
        process.type_in(input);
        process.child.stdin = None;
        process.wait()
    }
}

pub struct Ended {
    pub status: ExitStatus,
    pub output: String,
    pub log: String,
}

/// A child process, which is killed when this is dropped. A test that fails shows the end of its log.
pub struct Process {
    child: Child,
    output: Arc<Transcript>,
    log: Arc<Transcript>,
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let spawned = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let mut child = spawned
            .unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        let output = Arc::<Transcript>::default();
        let log = Arc::<Transcript>::default();
        let readers = vec![
            output.follow(child.stdout.take().unwrap()),
            log.follow(child.stderr.take().unwrap()),
        ];
        Self {
            child,
            output,
            log,
            readers,
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn type_in(&mut self, text: &str) {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
    }

    /// Standard error so far.
    pub fn log(&self) -> String {
        self.log.text.lock().unwrap().clone()
    }

    /// Waits for this text on standard error, and returns its line.
    #[track_caller]
    pub fn expect_log(&self, text: &str) -> String {
        self.log.expect(text, 1)
    }

    #[track_caller]
    pub fn expect_log_times(&self, text: &str, times: usize) -> String {
        self.log.expect(text, times)
    }

    /// Waits for this text on standard output, and returns its line.
    #[track_caller]
    pub fn expect_output(&self, text: &str) -> String {
        self.output.expect(text, 1)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// `kill -9`
    pub fn kill(mut self) {
        assert_eq!(
            self.child.try_wait().unwrap(),
            None,
            "it had ended by itself"
        );
    }

    /// Sends SIGTERM, and waits for a clean exit.
    #[track_caller]
    pub fn stop(self) -> Ended {
        self.signal(Signal::TERM);
        let ended = self.wait();
        assert!(ended.status.success(), "{}\n{}", ended.status, ended.log);
        ended
    }

    #[track_caller]
    pub fn wait(self) -> Ended {
        self.wait_for(PATIENCE)
    }

    #[track_caller]
    pub fn wait_for(mut self, patience: Duration) -> Ended {
        let deadline = Instant::now() + patience;
        while self.child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "the process did not end");
            thread::sleep(Duration::from_millis(10));
        }
        self.readers
            .drain(..)
            .for_each(|reader| reader.join().unwrap());
        let output = self.output.text.lock().unwrap().clone();
        Ended {
            status: self.child.wait().unwrap(),
            output,
            log: self.log(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
        if thread::panicking() {
            for (name, transcript) in [("output", &self.output), ("log", &self.log)] {
                let text = transcript.text.lock().unwrap();
                let tail = text
                    .split_at(text.floor_char_boundary(text.len().saturating_sub(3000)))
                    .1;
                eprintln!("--- {name} of process {}\n{tail}", self.id());
            }
        }
    }
}

#[derive(Default)]
struct Transcript {
    text: Mutex<String>,
    grown: Condvar,
}

impl Transcript {
    fn follow(self: &Arc<Self>, pipe: impl std::io::Read + Send + 'static) -> JoinHandle<()> {
        let this = self.clone();
        let mut pipe = BufReader::new(pipe);
        let mut line = Vec::new();
        thread::spawn(move || {
            while pipe
                .read_until(b'\n', &mut line)
                .is_ok_and(|count| count > 0)
            {
                this.text
                    .lock()
                    .unwrap()
                    .push_str(&String::from_utf8_lossy(&line));
                this.grown.notify_all();
                line.clear();
            }
        })
    }

    #[track_caller]
    fn expect(&self, wanted: &str, times: usize) -> String {
        let find = |text: &str| {
            text.lines()
                .filter(|line| line.contains(wanted))
                .nth(times - 1)
                .map(Into::into)
        };
        let waited = self
            .grown
            .wait_timeout_while(self.text.lock().unwrap(), PATIENCE, |text| {
                find(text).is_none()
            });
        let found: Option<String> = find(&{ waited }.unwrap().0);
        match found {
            Some(line) => line,
            None => panic!("the process did not write {wanted:?} {times} time(s)"),
        }
    }
}
