//! The limits that content, saves, commands and the rules must all keep to.

use crate::common::clock::HOURS_PER_DAY;

/// The most named people in a company.
pub(crate) const MAX_PEOPLE: usize = 12;
/// The most named people in a campaign, with those who have gone.
pub(crate) const MAX_PEOPLE_EVER: usize = 48;
/// The most events that are scheduled at once.
pub(crate) const MAX_SEQUELS: usize = 64;
/// The most members of the company who have roles in one story event.
pub const MAX_ROLES: usize = 3;
/// The most outsiders in one story event.
pub const MAX_SPEAKERS: usize = 2;
/// How many perks or rewards are offered at once.
pub const OFFER_SIZE: usize = 3;
/// The most people who land and fight together.
pub const MAX_PARTY_SIZE: usize = 4;
/// The most modules on the ship.
pub const MAX_MODULES: usize = 4;
/// The most hunters at once.
pub const MAX_HUNTERS: usize = 3;
/// The most contracts at once.
pub(crate) const MAX_CONTRACTS: usize = 2;
/// The longest route that can be plotted, in leagues.
pub(crate) const MAX_ROUTE_LEAGUES: i64 = 15;
/// The most unnamed crew in a company.
pub(crate) const MAX_HANDS: u32 = 24;
/// The market stops selling a good when the company has this many. More can be found.
pub(crate) const MAX_STOCK: u32 = 5;
/// The most foes in a battle at once.
pub const MAX_FOES: usize = 6;
/// The most techniques that one person brings to a battle.
pub const MAX_TECHNIQUES: usize = 4;
/// The most choices in one story event.
pub const MAX_CHOICES: usize = 4;
/// The highest danger level.
pub(crate) const MAX_DANGER: i64 = 9999;
/// The most clues that a stronghold may need. It is what a hundred conquests give.
pub(crate) const MAX_CLUES: u32 = 2000;
/// The most capture points on one planet.
pub(crate) const MAX_CAPTURE_POINTS: i64 = 64;
/// The most ticks that one `Advance` command may ask for.
pub(crate) const MAX_ADVANCE_TICKS: u32 = 10_000;
/// The most hours that one `Wait` command may ask for.
pub(crate) const MAX_WAIT_HOURS: u32 = HOURS_PER_DAY;
