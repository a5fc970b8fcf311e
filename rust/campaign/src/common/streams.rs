//! The random streams. Each use of the seed has its own, so that a new roll in one system changes
//! no other. Never change the numbers or the mixing: shared seeds and replays depend on them.

use kernel::dice::Dice;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy)]
pub(crate) enum Stream {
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
    Boarders = 10,
    Battle = 11,
    Loot = 12,
    Encounter = 13,
    Answer = 14,
    Consequence = 15,
    Arena = 17,
    Resolution = 18,
    FoeChoice = 19,
    Weather = 20,
    Traffic = 21,
    Hunt = 22,
    Leads = 23,
    Port = 24,
    Sites = 25,
    SiteTest = 26,
    Face = 27,
    Perks = 28,
    Rewards = 29,
    Ties = 30,
    Wants = 31,
    Sequels = 32,
    Bot = 33,
    Placement = 40,
}

impl Stream {
    pub(crate) fn dice(self, seed: i64) -> Dice {
        Dice::new(seed, self as u64)
    }

    /// Returns dice for one place or moment, named by `key`. They roll the same whatever was rolled
    /// before.
    pub(crate) fn dice_at(self, seed: i64, key: &[i64]) -> Dice {
        let stream = key
            .iter()
            .fold(mix(self as u64), |so_far, &part| mix(so_far ^ part as u64));
        Dice::new(seed, stream)
    }

    /// Returns one random number for a place. It is much quicker than making dice.
    pub(crate) fn number_at(self, seed: i64, key: [i64; 2]) -> u64 {
        let parts = [seed, key[0], key[1]].into_iter();
        parts.fold(self as u64, |so_far, part| mix(so_far ^ part as u64))
    }
}

fn mix(value: u64) -> u64 {
    SplitMix64::seed_from_u64(value).next_u64()
}
