//! Random draws that never change, on any machine.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded source of draws.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Equal seeds give equal draws.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 fair coins.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// 64 coins, each 1 with a chance of `percent` (under 100), to within 1/1024.
    pub fn biased_word(&mut self, percent: usize) -> u64 {
        // From the chance's last binary digit to its first: AND halves it, OR halves its opposite.
        let chance = percent * 1024 / 100;
        (chance.trailing_zeros()..10).fold(0, |word, digit| match chance >> digit & 1 {
            0 => word & self.word(),
            _ => word | self.word(),
        })
    }

    /// A number under `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
