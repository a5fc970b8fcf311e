//! A person's progress in one skill, and the ranks and plateaus that follow from it.

use serde::{Deserialize, Serialize};

/// The highest rank of a skill.
pub(crate) const MAX_RANK: u32 = 9;
const RANKS_PER_PLATEAU: u32 = 3;
const FIRST_RANK_POINTS: u64 = 60;
/// One point of skill, as [`SkillProgress::progress`] counts it.
pub(crate) const SKILL_POINT: u64 = 100;

/// A person's progress in one skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillProgress {
    /// The points earned, in hundredths so that a small affinity still counts.
    pub progress: u64,
    /// How many breakthroughs have raised the plateau.
    pub lifts: u32,
    /// The hours practised of the exercise for the present plateau.
    pub practised: u32,
    pub last_trained_hour: Option<u64>,
    pub last_breakthrough_day: Option<u64>,
}

impl SkillProgress {
    /// Returns the rank that the progress has reached.
    pub fn rank(self) -> u32 {
        (1..=MAX_RANK)
            .take_while(|&rank| progress_for_rank(rank) <= self.progress)
            .count() as u32
    }

    /// Returns the highest rank that can be reached without another breakthrough.
    pub(crate) fn plateau(self) -> u32 {
        MAX_RANK.min(RANKS_PER_PLATEAU * (self.lifts + 1))
    }

    /// Whether the exercise for the next breakthrough is unlocked.
    pub(crate) fn has_exercise(self) -> bool {
        self.plateau() < MAX_RANK && self.rank() + 1 >= self.plateau()
    }

    /// Whether finishing the exercise would raise the plateau now.
    pub fn has_open_breakthrough(self) -> bool {
        self.has_exercise() && self.rank() == self.plateau()
    }
}

/// The progress at which a rank is reached. Each rank takes longer than the last.
pub(crate) fn progress_for_rank(rank: u32) -> u64 {
    FIRST_RANK_POINTS * SKILL_POINT * u64::from(rank * (rank + 1) / 2)
}
