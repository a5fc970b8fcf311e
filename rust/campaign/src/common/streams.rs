//! Each use of a seed has its own stream. The numbers and the mixing are permanent.

use kernel::dice::Dice;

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
    Stranger = 15,
    RandomBot = 16,
}

impl Stream {
    pub fn dice(self, seed: i64) -> Dice {
        Dice::new(seed, self as u64)
    }

    /// Dice for one place or occasion, which roll the same whatever was rolled before.
    pub fn dice_at(self, seed: i64, place: &[i64]) -> Dice {
        let stream = place
            .iter()
            .fold(mix(self as u64), |so_far, &part| mix(so_far ^ part as u64));
        Dice::new(seed, stream)
    }
}

/// One step of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
