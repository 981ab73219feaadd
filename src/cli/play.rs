//! `idlequest play`, on a terminal in real time, or from a script in virtual time.

use std::io::{self, BufRead, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::mpsc as blocking;
use std::time::Duration;

use chrono::{DateTime, Utc};
use rustyline::{DefaultEditor, ExternalPrinter};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::console::Console;
use super::database::open_database;
use super::site;
use crate::bot::Input;
use crate::config::{Config, Flags, ThemeFlag};
use crate::files::expand_home;
use crate::settings::WebPlay;
use crate::stage::ADMIN;
use crate::stage::Stage;
use crate::store::Store;
use crate::web::parse_address;
use crate::web::{Call, Caller};

const HEARTBEAT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    theme: ThemeFlag,
    /// Seed the dice, so that a script plays out the same each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start the clock at this time, such as 2026-01-01T12:00:00Z
    #[arg(long, value_name = "RFC3339", value_parser = date)]
    start: Option<DateTime<Utc>>,
    /// Keep the world in this file instead of in memory
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Serve the site, on a free port unless an address such as 127.0.0.1:8080 is given
    #[arg(long, value_name = "ADDR", value_parser = parse_address, num_args = 0..=1, default_missing_value = "127.0.0.1:0")]
    web: Option<SocketAddr>,
}

fn date(text: &str) -> Result<DateTime<Utc>, &'static str> {
    (DateTime::parse_from_rfc3339(text)
        .ok()
        .map(|date| date.to_utc())
        .filter(|date| date.timestamp() >= 0))
    .ok_or("must be a time such as 2026-01-01T12:00:00Z, and not before 1970")
}

pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let config = Config::load(
        path,
        Flags {
            web: options.web,
            theme: options.theme,
            ..Flags::default()
        },
    )?;
    // A running bot may be using the configured address, so only a failure of `--web` is fatal.
    let listener = match site::listen(&config) {
        Err(error) if options.web.is_none() => {
            eprintln!("* Playing without the site: {error:#}");
            None
        }
        listener => listener?,
    };
    // The site opens its own database connection, so it needs a file instead of an in-memory database.
    let scratch = listener.as_ref().map(|_| tempfile::tempdir()).transpose()?;
    let database = options
        .db
        .as_deref()
        .map(expand_home)
        .or(scratch.as_ref().map(|folder| folder.path().join("play.db")));
    let store = match &database {
        Some(path) => open_database(path).await?,
        None => Store::in_memory().await?,
    };
    let stage_setup = config.stage_setup(options.seed.unwrap_or_else(rand::random));
    let stage = Stage::open(
        store,
        stage_setup,
        options.start.unwrap_or_else(Utc::now).into(),
    )
    .await?;
    let (mut console, welcome) = Console::new(stage, options.db.is_none()).await;
    writeln!(io::stdout(), "{welcome}")?;
    let (caller, mut calls) = Caller::new();
    let mut server = None;
    if let Some((listener, database)) = listener.zip(database) {
        let address = listener.local_addr()?;
        eprintln!("* The site is at http://{address}");
        server = Some(site::start(
            listener,
            &database,
            &console.stage.bot,
            caller,
        )?);
        if config.settings.web_play == WebPlay::On && address.ip().is_loopback() {
            eprintln!(
                "* To play as {ADMIN} in a browser, open http://{address}{}",
                console.sign_in_link().await?
            );
        }
    }
    let played = if io::stdin().is_terminal() {
        interact(&mut console, &mut calls).await
    } else {
        follow_script(&mut console, &mut calls).await
    };
    drop(server);
    console.stage.close().await.close().await?;
    played
}

fn print(console: &mut Console, answer: Option<String>, in_colour: bool) -> io::Result<()> {
    console
        .heard(in_colour)
        .into_iter()
        .chain(answer)
        .try_for_each(|line| writeln!(io::stdout(), "{line}"))
}

async fn follow_script(
    console: &mut Console,
    calls: &mut mpsc::Receiver<Call>,
) -> anyhow::Result<()> {
    let (line_sink, mut lines) = mpsc::channel(64);
    std::thread::spawn(move || {
        io::stdin()
            .lock()
            .split(b'\n')
            .try_for_each(|line| line_sink.blocking_send(line).ok())
    });
    print(console, None, false)?;
    while !console.is_done {
        let answer = tokio::select! {
            line = lines.recv() => match line {
                Some(line) => console.enter(&String::from_utf8_lossy(&line?)).await,
                None => break,
            },
            Some(call) = calls.recv() => {
                console.stage.run([Input::Web(call)].into()).await;
                None
            }
        };
        print(console, answer, false)?;
    }
    Ok(())
}

async fn interact(console: &mut Console, calls: &mut mpsc::Receiver<Call>) -> anyhow::Result<()> {
    let in_colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let mut editor = DefaultEditor::new()?;
    // There is no printer if the output is not a terminal, but then there is no prompt to preserve either.
    let mut printer = editor.create_external_printer().ok();
    let (prompts, mut lines) = read_lines(editor);
    print(console, None, in_colour)?;
    prompts.send(format!("<{}> ", console.speaker.nick))?;

    let mut synced = Instant::now();
    while !console.is_done {
        let stage = &mut console.stage;
        let wait = stage
            .wake_at()
            .map_or(HEARTBEAT, |at| at.since(stage.now).min(HEARTBEAT));
        let mut call = None;
        let typed = tokio::select! {
            line = lines.recv() => match line { Some(line) => Some(line), None => break },
            Some(next) = calls.recv() => { call = Some(Input::Web(next)); None }
            () = sleep(wait) => None,
        };
        let elapsed = Duration::from_millis(synced.elapsed().as_millis() as u64);
        synced += elapsed;
        stage.wait_until(stage.now + elapsed).await;
        stage
            .run([Input::Heartbeat].into_iter().chain(call).collect())
            .await;
        match (typed, &mut printer) {
            (Some(line), _) => {
                let answer = console.enter(&line).await;
                print(console, answer, in_colour)?;
                if !console.is_done {
                    prompts.send(format!("<{}> ", console.speaker.nick))?;
                }
            }
            (None, Some(printer)) => console
                .heard(in_colour)
                .into_iter()
                .try_for_each(|line| printer.print(line + "\n"))?,
            (None, None) => print(console, None, in_colour)?,
        }
    }
    Ok(())
}

/// Reads a line on another thread for each prompt that is sent, so that the terminal is never left raw.
fn read_lines(mut editor: DefaultEditor) -> (blocking::Sender<String>, mpsc::Receiver<String>) {
    let (prompts, prompt_source) = blocking::channel::<String>();
    let (line_sink, lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        for line in prompt_source.into_iter().map_while(|prompt| {
            let line = editor.readline(&prompt).ok()?;
            editor.add_history_entry(&line).ok().and(Some(line))
        }) {
            if line_sink.blocking_send(line).is_err() {
                break;
            }
        }
    });
    (prompts, lines)
}
