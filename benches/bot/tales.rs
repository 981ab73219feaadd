//! Whether tales stay as fast and as small for each player in a larger world. It plays in the console, to skip the days.

use std::fs::File;
use std::process::Stdio;

use crate::process::{Home, program};
use crate::{median, median_ms, report};

const ROUNDS: usize = 3;

pub fn growth() {
    for players in [1000, 10_000] {
        let home = Home::empty();
        home.write(
            "idlequest.toml",
            "game.starting_stat = 9\ngame.auto_training = false",
        );
        let all_type = |line: &str| {
            (0..players)
                .map(|number| format!("/as p{number}\n{line}\n"))
                .collect::<String>()
        };
        let size = || std::fs::metadata(home.database()).unwrap().len() as f64;
        play(&home, 0, &all_type("!q stats"));
        let rounds = (0..ROUNDS).map(|round| {
            play(&home, 48 * round + 12, &all_type("!q quest 2"));
            // The quests end here.
            play(&home, 48 * round + 48, "");
            play(&home, 48 * round + 48, &all_type("!q choose 1"))
        });
        let each = |total: f64| total / f64::from(players);
        report(
            &format!("{players} players: joining and choosing"),
            each(median(rounds)),
            "ms",
        );
        report(
            &format!("{players} players: the database, for each"),
            each(size()),
            "bytes",
        );
    }
}

/// Returns how long the script took, in milliseconds.
fn play(home: &Home, hour: usize, script: &str) -> f64 {
    home.write("script", script);
    median_ms(1, |_| {
        let mut command = home.command(program());
        command.args([
            "play",
            "--seed",
            "1",
            "--db",
            "idlequest.db",
            "--start",
            &format!("2030-01-{:02}T{:02}:00:00Z", hour / 24 + 1, hour % 24),
        ]);
        let script = File::open(home.path("script")).unwrap();
        assert!(
            command
                .stdin(script)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
    })
}
