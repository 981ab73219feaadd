//! Dice, by the handful or by the ten thousand.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand_distr::Binomial;

/// Up to this many dice, rolling each is quicker than counting faces.
const HANDFUL: i64 = 48;

pub trait Dice {
    /// The sum of `count` fair dice.
    fn roll(&mut self, count: i64, sides: i64) -> i64;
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
