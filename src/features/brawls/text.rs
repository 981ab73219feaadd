//! The messages for brawls, their records and their scoreboard.

use super::rules::{Bout, BrawlRefusal, Move, Outcome, Phase, Record, Score, Standing};
use crate::game::{Character, PersonId, Rules};
use crate::text::{Arg, Msg, Theme, fight, msg};

/// A move, and then whose turn it is or who has won.
pub fn made_move(hero: &Character, foe: &Character, made: Move, bout: &Bout, rules: &Rules) -> Arg {
    let own = bout.side(hero.id());
    let other = bout.side(foe.id());
    let told = match made {
        Move::Blow(blow) => {
            msg!(
                fight.wound,
                blow = fight::blow(hero, foe, blow, rules),
                health = other.pool,
                max = other.full_pool
            )
        }
        Move::Heal(healing) => fight::healing(hero, healing, own.pool, own.full_pool, rules),
    };
    let nick = |id| {
        if id == hero.id() {
            &hero.person.nick
        } else {
            &foe.person.nick
        }
    };
    let next = match bout.phase {
        Phase::Fighting { mover, .. } => msg!(brawl.turn, nick = nick(mover)),
        Phase::Won {
            winner, on_points, ..
        } => {
            let loser = nick(bout.opponent_of(winner));
            let winner = nick(winner);
            if on_points {
                msg!(brawl.on_points, winner, loser)
            } else {
                msg!(brawl.knockout, winner, loser)
            }
        }
    };
    Arg::sentences([told, next])
}

pub fn refusal(refusal: BrawlRefusal, foe: &str) -> Msg {
    match refusal {
        BrawlRefusal::OutOfTurn => msg!(brawl.out_of_turn, foe),
        BrawlRefusal::Paused => msg!(brawl.is_paused, foe),
        BrawlRefusal::Over => msg!(brawl.is_over),
        BrawlRefusal::NotWon => msg!(brawl.not_won),
        BrawlRefusal::NoHealsLeft => msg!(brawl.no_heals),
        BrawlRefusal::Banned(left) => msg!(brawl.banned, left),
        BrawlRefusal::BannedForLife => msg!(brawl.banned_for_life),
        BrawlRefusal::Barred(left) => msg!(brawl.barred, left),
        BrawlRefusal::FoeIsMonster => msg!(brawl.target_monster, nick = foe),
        BrawlRefusal::FoeLagged(left) => msg!(brawl.target_lagged, nick = foe, left),
        BrawlRefusal::FoeBarred => msg!(brawl.target_barred, nick = foe),
        BrawlRefusal::Game(refusal) => refusal.into(),
    }
}

/// `Loss against ann`, for the side that `id` was on.
pub fn result(record: &Record, id: PersonId, foe: Arg) -> Msg {
    match record.outcome {
        Outcome::Void => msg!(board.void, foe),
        outcome if outcome.winner() == Some(id) => msg!(board.win, foe),
        Outcome::Wimpout { .. } => msg!(board.wimpout, foe),
        Outcome::Knockout { .. } => msg!(board.loss, foe),
    }
}

/// `ann knocked out bob`. The names are those of the record's two sides.
pub fn verdict(record: &Record, [one, other]: [Arg; 2]) -> Msg {
    let [first, _] = record.sides;
    let (winner, loser) = if record.outcome.winner() == Some(first.person) {
        (one, other)
    } else {
        (other, one)
    };
    match record.outcome {
        Outcome::Knockout { .. } => msg!(board.by_knockout, winner, loser),
        Outcome::Wimpout { .. } => msg!(board.by_wimpout, winner, loser),
        Outcome::Void => msg!(board.by_nobody, one = loser, other = winner),
    }
}

pub fn headings(theme: &Theme) -> [String; 6] {
    [
        msg!(board.name),
        msg!(board.wins),
        msg!(board.losses),
        msg!(board.wimpouts),
        msg!(board.kd),
        msg!(board.kd_star),
    ]
    .map(|heading| theme.say(heading))
}

pub fn cells(standing: &Standing, theme: &Theme) -> [String; 6] {
    let score = |score: Score| format!("{}({})", score.times, score.opponents);
    let [kd, kd_star] =
        [standing.kd(), standing.kd_star()].map(|ratio| theme.say(Arg::Decimal(ratio, 3)));
    [
        standing.name.clone(),
        score(standing.wins),
        score(standing.losses),
        score(standing.wimpouts),
        kd,
        kd_star,
    ]
}

/// Lines up the columns: names to the left, and figures to the right.
pub fn align(rows: &[[String; 6]]) -> Vec<String> {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| Some(row.get(column)?.chars().count()))
            .max()
            .unwrap_or(0)
    };
    let pad = |(column, cell): (usize, &String)| match width(column) {
        width if column == 0 => format!("{cell:width$}"),
        width => format!("  {cell:>width$}"),
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect())
        .collect()
}
