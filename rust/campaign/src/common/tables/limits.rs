//! The limits that content, saves, commands and the rules must all keep to.

use crate::common::clock::HOURS_PER_DAY;

pub const MOST_PEOPLE: usize = 12;
pub const MOST_IN_PARTY: usize = 4;
pub const MOST_HANDS: u32 = 24;
/// The market sells no more than this; more can be found.
pub const MOST_OF_A_GOOD: u32 = 5;
pub const MOST_FOES: usize = 6;
/// In one event.
pub const MOST_CHOICES: usize = 4;
pub const HIGHEST_DANGER: i64 = 9999;
/// That a stronghold may need: what a hundred conquests give.
pub const MOST_CLUES: u32 = 2000;
/// The capture points of one planet.
pub const MOST_POINTS: i64 = 64;
/// In ticks.
pub const LONGEST_ADVANCE: u32 = 10_000;
/// In hours.
pub const LONGEST_WAIT: u32 = HOURS_PER_DAY;
