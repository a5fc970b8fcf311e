//! Each use of a seed has its own stream. The numbers are permanent.

use kernel::dice::Dice;

#[derive(Clone, Copy)]
pub enum Stream {
    Scores = 0,
    RandomCharacter = 1,
    Name = 2,
}

impl Stream {
    pub fn dice(self, seed: i64) -> Dice {
        Dice::new(seed, self as u64)
    }
}
