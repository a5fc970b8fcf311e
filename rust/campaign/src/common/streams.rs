//! Each use of a seed has its own stream. The numbers and the mixing are permanent.

use kernel::dice::Dice;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy)]
pub enum Stream {
    Scores = 0,
    RandomCharacter = 1,
    Name = 2,
    Planet = 3,
    Surface = 4,
    Find = 5,
    Traits = 6,
    Recruits = 7,
    Hazard = 8,
    Guards = 9,
    Ambush = 10,
    Battle = 11,
    Loot = 12,
    Encounter = 13,
    Answer = 14,
    Consequence = 15,
}

impl Stream {
    pub fn dice(self, seed: i64) -> Dice {
        Dice::new(seed, self as u64)
    }

    /// Dice for one place or occasion, which roll the same whatever was rolled before.
    pub(crate) fn dice_at(self, seed: i64, key: &[i64]) -> Dice {
        let stream = key
            .iter()
            .fold(mix(self as u64), |so_far, &part| mix(so_far ^ part as u64));
        Dice::new(seed, stream)
    }
}

fn mix(value: u64) -> u64 {
    SplitMix64::seed_from_u64(value).next_u64()
}
