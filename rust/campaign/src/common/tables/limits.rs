//! The limits that content, saves, commands and the rules must all keep to.

use crate::common::clock::HOURS_PER_DAY;

pub(crate) const MAX_PEOPLE: usize = 12;
pub const MAX_PARTY_SIZE: usize = 4;
pub(crate) const MAX_HANDS: u32 = 24;
/// The market sells no more than this; more can be found.
pub(crate) const MAX_STOCK: u32 = 5;
pub const MAX_FOES: usize = 6;
/// In one event.
pub const MAX_CHOICES: usize = 4;
pub(crate) const MAX_DANGER: i64 = 9999;
/// That a stronghold may need: what a hundred conquests give.
pub(crate) const MAX_CLUES: u32 = 2000;
/// The capture points of one planet.
pub(crate) const MAX_CAPTURE_POINTS: i64 = 64;
/// In ticks.
pub(crate) const MAX_ADVANCE_TICKS: u32 = 10_000;
/// In hours.
pub(crate) const MAX_WAIT_HOURS: u32 = HOURS_PER_DAY;
