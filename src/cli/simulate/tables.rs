//! The simulator's figures, for a person to read.

use std::io::{Result, Write};

use super::figures::{Figures, PLAYERS, RETIRING_STARS, Reports};

pub fn print(out: &mut impl Write, figures: &Figures, seed: u64) -> Result<()> {
    writeln!(out, "Median level of {PLAYERS} players each, seed {seed}\n")?;
    levels(out, figures)?;
    writeln!(out)?;
    reports(out, &figures.reports)?;
    writeln!(out)?;
    builds(out, &figures.reports)?;
    writeln!(out)?;
    tales(out, &figures.reports)
}

fn tales(out: &mut impl Write, reports: &Reports) -> Result<()> {
    writeln!(
        out,
        "daily players  choices a week  from others  longest wait  landmarks  lines a day each"
    )?;
    for (size, figures) in &reports.tales {
        let [fewest, most] = figures.choices_a_week;
        writeln!(
            out,
            "{size:13}{:>16}{:12}%{:14}{:11}{:18.1}",
            format!("{fewest:.1} to {most:.1}"),
            figures.from_others_percent,
            figures.longest_wait_days,
            figures.landmarks,
            figures.lines_a_day
        )?;
    }
    let daily = &reports.daily;
    writeln!(
        out,
        "A daily player's level: {} never choosing, {} taking the best stakes",
        daily.never_choosing, daily.best_stakes
    )?;
    let Some(retiring) = &daily.retiring else {
        return Ok(());
    };
    write!(
        out,
        "A daily player who retires for {RETIRING_STARS} stars on day {} ",
        retiring.day
    )?;
    match retiring.days_to_catch_up {
        Some(days) => writeln!(out, "catches up in {days} days"),
        None => writeln!(out, "has not caught up by the end"),
    }
}

fn levels(out: &mut impl Write, figures: &Figures) -> Result<()> {
    let days = figures
        .levels
        .values()
        .take(1)
        .flat_map(|levels| levels.keys());
    let heads: String = days
        .map(|day| format!("{:>9}", format!("day {day}")))
        .collect();
    writeln!(out, "player{heads} commands")?;
    for ((habit, levels), commands) in figures.levels.iter().zip(figures.reports.commands.values())
    {
        let levels: String = levels.values().map(|level| format!("{level:9}")).collect();
        writeln!(out, "{:6}{levels}{commands:9}", <&str>::from(habit))?;
    }
    Ok(())
}

fn reports(out: &mut impl Write, reports: &Reports) -> Result<()> {
    let Reports {
        casual,
        friends,
        griefer,
        ..
    } = reports;
    writeln!(
        out,
        "A casual player's longest wait for something new, in days: {}",
        casual.longest_wait_days
    )?;
    if let Some(commands) = casual.commands_a_day {
        writeln!(
            out,
            "A casual player's commands a day after the first week: {commands:.1}"
        )?;
    }
    for (size, bosses) in reports.bosses.iter().filter(|(_, bosses)| bosses.met > 0) {
        let percent = 100.0 * f64::from(bosses.beaten) / f64::from(bosses.met);
        writeln!(
            out,
            "Bosses beaten by a channel of {size}: {} of {} ({percent:.0}%)",
            bosses.beaten, bosses.met
        )?;
    }
    let gain = 100.0 * (friends.juice_together - friends.juice_alone) as f64
        / friends.juice_alone.max(1) as f64;
    writeln!(
        out,
        "Juice of four friends by day {}: {} together, {} alone ({gain:+.0}%)",
        friends.days, friends.juice_together, friends.juice_alone
    )?;
    writeln!(
        out,
        "A casual player under a griefer, on day {}: level {} against {}, with {} deaths at their hands",
        griefer.days, griefer.level, griefer.usual_level, griefer.deaths
    )
}

fn builds(out: &mut impl Write, reports: &Reports) -> Result<()> {
    writeln!(
        out,
        "build       stats  juice to train  boss damage  duels won  long quests survived   loot"
    )?;
    for (build, merits) in &reports.builds {
        let stats = build.stats();
        writeln!(
            out,
            "{:7}{:>10}{:16}{:13.1}{:10.0}%{:21.0}%{:7.0}",
            <&str>::from(build),
            format!(
                "{}/{}/{}",
                stats.attack.get(),
                stats.defense.get(),
                stats.crit.get()
            ),
            merits.training_cost,
            merits.boss_damage,
            merits.duels_won_percent,
            merits.long_quests_survived_percent,
            merits.loot
        )?;
    }
    Ok(())
}
