//! Dice rolls, which stay fast for any number of dice.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rand_distr::Binomial;

/// Up to this many dice, rolling each is quicker than counting faces.
const HANDFUL: i64 = 48;

pub trait Dice {
    /// The sum of `count` fair dice.
    fn roll(&mut self, count: i64, sides: i64) -> i64;

    /// Rolls `count` dice twice, and returns the first sum minus the second, or zero if that is negative.
    fn surplus(&mut self, count: i64, sides: i64) -> i64 {
        (self.roll(count, sides) - self.roll(count, sides)).max(0)
    }

    /// A blow's rolls, from the numbers of dice for attack, crit and defense.
    fn blow(&mut self, [attack, crit, defense]: [i64; 3], sides: i64) -> [i64; 3] {
        [
            self.roll(attack, sides),
            self.surplus(crit, sides),
            self.roll(defense, sides),
        ]
    }

    /// Switches replayable dice to a numbered sequence of rolls, which does not depend on any earlier rolls.
    fn turn_to(&mut self, _run: u64) {}
}

/// Dice that fall the same way whenever they are made from the same seed.
pub struct Replay(ChaCha8Rng);

impl Replay {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }
}

impl Dice for Replay {
    fn roll(&mut self, count: i64, sides: i64) -> i64 {
        self.0.roll(count, sides)
    }

    fn turn_to(&mut self, run: u64) {
        self.0.set_stream(run);
        self.0.set_word_pos(0);
    }
}

impl Dice for ChaCha8Rng {
    fn roll(&mut self, count: i64, sides: i64) -> i64 {
        if count <= HANDFUL {
            return (0..count)
                .map(|_| i64::from(self.random_range(1..=sides as u32)))
                .sum();
        }
        // Draws how many dice show each face, which is exact and costs the same for any number of dice.
        let mut left = count as u64;
        let mut sum = 0;
        for face in (1..=sides).rev() {
            let showing =
                Binomial::new(left, 1.0 / face as f64).map_or(left, |faces| self.sample(faces));
            sum += showing as i64 * face;
            left -= showing;
        }
        sum
    }
}
