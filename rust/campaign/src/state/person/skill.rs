//! One skill's progress, and the ranks and plateaus that it comes to.

use serde::{Deserialize, Serialize};

pub(crate) const MAX_RANK: u32 = 9;
const RANKS_PER_PLATEAU: u32 = 3;
const FIRST_RANK_POINTS: u64 = 60;
/// One point of skill, as [`SkillProgress::progress`] counts it.
pub(crate) const SKILL_POINT: u64 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillProgress {
    /// In hundredths of a point, so that a small affinity still counts.
    pub progress: u64,
    /// How many plateaus have been lifted.
    pub lifts: u32,
    /// The hours practised of the exercise for the present plateau.
    pub practised: u32,
    pub last_trained_hour: Option<u64>,
    pub last_breakthrough_day: Option<u64>,
}

impl SkillProgress {
    pub fn rank(self) -> u32 {
        (1..=MAX_RANK)
            .take_while(|&rank| progress_for_rank(rank) <= self.progress)
            .count() as u32
    }

    /// The highest rank that use alone will reach.
    pub(crate) fn plateau(self) -> u32 {
        MAX_RANK.min(RANKS_PER_PLATEAU * (self.lifts + 1))
    }

    pub(crate) fn has_exercise(self) -> bool {
        self.plateau() < MAX_RANK && self.rank() + 1 >= self.plateau()
    }

    pub fn has_open_breakthrough(self) -> bool {
        self.has_exercise() && self.rank() == self.plateau()
    }
}

/// The progress at which a rank is reached. Each rank takes longer than the last.
pub(crate) fn progress_for_rank(rank: u32) -> u64 {
    FIRST_RANK_POINTS * SKILL_POINT * u64::from(rank * (rank + 1) / 2)
}
