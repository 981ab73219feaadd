//! The command line: parses it, sets up logging, and hands over to a file per subcommand.

mod backup;
mod check;
mod console;
mod database;
mod import;
mod init;
mod manual;
mod monsters;
mod moving;
mod play;
mod run;
mod signals;
mod simulate;
mod site;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::config::{Flags, ThemeFlag};

/// An idle-quest game for IRC. Try `idlequest play`.
#[derive(Parser)]
#[command(name = "idlequest", version)]
struct Cli {
    /// The configuration [default: ./idlequest.toml, if it exists]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the bot on an IRC network
    Run(Flags),
    /// Play the whole game in the terminal, with no server
    Play(play::Options),
    /// Run the monsters, each as an IRC client of its own
    Monsters(monsters::Options),
    /// Play months of the game in virtual time, and print how fast players level
    Simulate(simulate::Options),
    /// Write a short configuration to edit; never overwrites
    Init {
        /// Write every key as a comment, and copies of the themes and content files
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        theme: ThemeFlag,
        /// The folder to write them in
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// List the problems in the configuration, the files it names and the database, without connecting
    Check {
        #[command(flatten)]
        theme: ThemeFlag,
        /// The database [default: idlequest.db]
        #[arg(long, value_name = "FILE")]
        db: Option<PathBuf>,
    },
    /// Copy the database to a new file, also while the bot runs; never overwrites
    Backup(backup::Options),
    /// Bring in the players of another game, while the bot is stopped
    Import(import::Options),
    /// Carry the players of a network or a relay over to another name, while the bot is stopped
    Move(moving::Options),
    /// Print a script that makes a shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Runs the program with this process's arguments.
pub fn main() -> ExitCode {
    match start(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            format!("{error:#}")
                .lines()
                .for_each(|line| eprintln!("error: {line}"));
            ExitCode::FAILURE
        }
    }
}

fn start(cli: Cli) -> anyhow::Result<()> {
    let is_service = matches!(cli.command, Command::Run(_) | Command::Monsters(_));
    let filter = match std::env::var("RUST_LOG") {
        Ok(wanted) => wanted.parse().context("RUST_LOG is not a log filter")?,
        Err(_) => Targets::new().with_default(if is_service {
            LevelFilter::INFO
        } else {
            LevelFilter::WARN
        }),
    };
    let log = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal());
    tracing_subscriber::registry()
        .with(log.with_target(false))
        .with(filter)
        .init();

    // Each password hash takes 19 MiB, so only a few run at once.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(4)
        .build()?;
    let config = cli.config.as_deref();
    let outcome = runtime.block_on(async {
        match cli.command {
            Command::Run(flags) => Box::pin(run::run(config, flags)).await,
            Command::Play(options) => Box::pin(play::run(config, options)).await,
            Command::Monsters(options) => monsters::run(config, options).await,
            Command::Simulate(options) => simulate::run(config, options).await,
            Command::Init { dir, all, theme } => init::run(&dir, all, theme.theme),
            Command::Check { db, theme } => {
                check::run(
                    config,
                    Flags {
                        db,
                        theme,
                        ..Flags::default()
                    },
                )
                .await
            }
            Command::Backup(options) => backup::run(config, options).await,
            Command::Import(options) => import::run(config, options).await,
            Command::Move(options) => moving::run(config, options).await,
            Command::Completions { shell } => manual::completions(shell, Cli::command()),
            Command::Man => manual::man(Cli::command()),
        }
    });
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
