//! The limits that content, saves and the rules must all keep to.

pub const MOST_PEOPLE: usize = 12;
pub const MOST_IN_PARTY: usize = 4;
pub const MOST_FOES: usize = 6;
/// In one event.
pub const MOST_CHOICES: usize = 4;
pub const HIGHEST_DANGER: i64 = 9999;
