//! Debian's ngIRCd, InspIRCd, Atheme, ircu and ZNC, and Limnoria, on free loopback ports. Each is killed when its value is dropped.

mod ircu;
mod limnoria;
mod web;
mod znc;

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, Ordering};
use std::{env, fs};

pub use self::ircu::Ircu;
pub use self::limnoria::Limnoria;
pub use self::web::{Nginx, Prometheus};
pub use self::znc::Znc;
use super::client::Client;
use super::process::{Home, Process};

/// The servers refuse to run as root.
const NOBODY: u32 = 65534;

pub struct Ngircd {
    pub port: u16,
    _process: Process,
    _home: Home,
}

impl Ngircd {
    pub fn start() -> Self {
        let home = Home::empty();
        let port = free_port();
        fs::create_dir(home.path("empty")).unwrap();
        let config = configure(
            &home,
            "ngircd.conf",
            include_str!("ngircd.conf"),
            &[("PLAIN", &port)],
        );
        let process = launch(&home, "ngircd", &["--nodaemon", "--config", &config]);
        process.expect_output("ready.");
        Self {
            port,
            _process: process,
            _home: home,
        }
    }
}

pub struct Inspircd {
    /// Plain text, with no limits.
    pub port: u16,
    pub tls_port: u16,
    /// Disconnects a client that sends too fast.
    pub strict_port: u16,
    /// As strict, but at four lines a second.
    pub fast_strict_port: u16,
    /// Takes three connections from an address.
    pub stock_port: u16,
    link_port: u16,
    /// Kept for the other server of a network.
    peer_port: u16,
    process: Option<Process>,
    services: Option<Process>,
    home: Home,
}

impl Inspircd {
    /// `hub.test`, without services.
    pub fn start() -> Self {
        Self::named("hub", "001", "leaf", free_port(), free_port())
    }

    pub fn with_services() -> Self {
        let mut server = Self::start();
        server.start_services();
        server
    }

    /// They save their accounts first.
    pub fn stop_services(&mut self) {
        self.services.take().unwrap().stop();
    }

    pub fn start_services(&mut self) {
        let home = &self.home;
        let link = self.link_port;
        let config = configure(
            home,
            "atheme.conf",
            include_str!("atheme.conf"),
            &[("LINK", &link)],
        );
        let [log, pid, data] =
            ["atheme.log", "atheme.pid", ""].map(|name| home.path(name).display().to_string());
        let services = launch(
            home,
            "atheme-services",
            &["-n", "-c", &config, "-l", &log, "-p", &pid, "-D", &data],
        );
        services.expect_log("finished synching");
        self.services = Some(services);
    }

    /// `leaf.test`, which an [operator](Self::operator) can link to this server.
    pub fn leaf(&self) -> Self {
        Self::named("leaf", "002", "hub", self.peer_port, self.link_port)
    }

    fn named(name: &str, id: &str, peer: &str, link_port: u16, peer_port: u16) -> Self {
        let home = Home::empty();
        let [port, tls_port, strict_port, fast_strict_port, stock_port] =
            [(); 5].map(|()| free_port());
        make_certificates(&home);
        configure(
            &home,
            "inspircd.conf",
            include_str!("inspircd.conf"),
            &[
                ("NAME", &name),
                ("ID", &id),
                ("PEER", &peer),
                ("PLAIN", &port),
                ("TLS", &tls_port),
                ("STRICT", &strict_port),
                ("FAST", &fast_strict_port),
                ("STOCK", &stock_port),
                ("LINK", &link_port),
                ("PEER_LINK", &peer_port),
            ],
        );
        let mut server = Self {
            port,
            tls_port,
            strict_port,
            fast_strict_port,
            stock_port,
            link_port,
            peer_port,
            process: None,
            services: None,
            home,
        };
        server.boot();
        server
    }

    pub fn signal(&self, signal: rustix::process::Signal) {
        self.process.as_ref().unwrap().signal(signal);
    }

    pub fn crash(&mut self) {
        self.process.take().unwrap().kill();
    }

    pub fn boot(&mut self) {
        let process = launch(
            &self.home,
            "inspircd",
            &[
                "--nofork",
                "--nopid",
                "--config",
                &self.file("inspircd.conf"),
            ],
        );
        process.expect_output("is now running");
        self.process = Some(process);
    }

    /// The path of `ca.pem`, or of the client's `client.pem` or `client.key`.
    pub fn file(&self, name: &str) -> String {
        self.home.path(name).display().to_string()
    }

    /// A bot's folder for the TLS port, trusting this server's CA.
    pub fn tls_home(&self, settings: &[&str]) -> Home {
        let trust = format!("irc.ca_file = '{}'", self.file("ca.pem"));
        Home::new(
            self.tls_port,
            &[&["irc.tls = true", &trust], settings].concat(),
        )
    }

    /// Makes the account `QuestBot`, which the password `secret123` or the client certificate opens.
    pub fn make_bot_account(&self) {
        let digest = openssl(
            &self.home,
            "x509 -in client.pem -noout -fingerprint -sha256",
        );
        let digest = digest
            .trim()
            .rsplit('=')
            .next()
            .unwrap()
            .replace(':', "")
            .to_lowercase();
        let mut owner = Client::dial(self.port, "QuestBot", "owner").registered();
        owner.make_account();
        owner.send(&format!("PRIVMSG NickServ :CERT ADD {digest}"));
        owner.expect("Added fingerprint");
        owner.quit();
    }

    pub fn operator(&self) -> Operator {
        let mut client = Client::dial(self.port, "oper", "oper").registered();
        client.send("OPER oper oper");
        client.expect(" 381 ");
        client.mode("oper +s +lL");
        Operator(client)
    }
}

/// An IRC operator on the hub.
pub struct Operator(Client);

impl Operator {
    /// The leaf refuses for as long as it has not noticed the last split.
    pub fn link(&mut self) {
        const LINKED: &str = "Received end of netburst from \x02leaf.test";
        for _ in 0..20 {
            self.0.send("CONNECT leaf.test");
            let mut notices = std::iter::repeat_with(|| self.0.line()).take(100);
            if notices
                .find(|line| line.contains(LINKED) || line.contains("already exists"))
                .unwrap()
                .contains(LINKED)
            {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
        panic!("the servers would not link");
    }

    pub fn split(&mut self) {
        self.0.send("SQUIT leaf.test :testing");
        self.0.expect("Netsplit complete");
    }
}

/// Below the range that the kernel hands out, so that no other test's socket takes it before the server does.
fn free_port() -> u16 {
    static FIRST: LazyLock<u16> = LazyLock::new(|| rand::random_range(10_000..30_000));
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let mut ports = (0..100).map(|_| *FIRST + TAKEN.fetch_add(1, Ordering::Relaxed));
    ports
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .expect("no port is free")
}

/// Writes a configuration with each `@NAME@` filled in, and returns its path.
fn configure(home: &Home, name: &str, template: &str, values: &[(&str, &dyn ToString)]) -> String {
    let text = template.replace("@DIR@", &home.path("").display().to_string());
    let fill = |text: String, (key, value): &(&str, &dyn ToString)| {
        text.replace(&format!("@{key}@"), &value.to_string())
    };
    home.write(name, values.iter().fold(text, fill));
    home.path(name).display().to_string()
}

fn launch(home: &Home, program: &str, args: &[&str]) -> Process {
    let mut command = home.command(installed(program));
    if rustix::process::geteuid().is_root() {
        let mut chown = home.command("chown");
        assert!(
            chown
                .args(["-R", &format!("{NOBODY}:{NOBODY}"), "."])
                .status()
                .unwrap()
                .success()
        );
        command.uid(NOBODY).gid(NOBODY);
    }
    Process::spawn(command.args(args))
}

fn installed(program: &str) -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([Path::new("/usr/sbin").into()]);
    let found = folders
        .map(|folder| folder.join(program))
        .find(|file| file.is_file());
    found.unwrap_or_else(|| {
        panic!("{program} is not installed; .ci/run installs what these tests need")
    })
}

fn make_certificates(home: &Home) {
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    let signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=critical,CA:FALSE \
        -addext subjectAltName=IP:127.0.0.1";
    for (name, more) in [("ca", ""), ("server", signed), ("client", "")] {
        openssl(
            home,
            &format!("{request} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"),
        );
    }
}

fn openssl(home: &Home, args: &str) -> String {
    let ended = Process::spawn(
        home.command(installed("openssl"))
            .args(args.split_whitespace()),
    )
    .wait();
    assert!(ended.status.success(), "{}", ended.log);
    ended.output
}
