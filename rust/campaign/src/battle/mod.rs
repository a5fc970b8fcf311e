//! Battles. Turns fall on a tick clock, and nothing advances while the player thinks.
//!
//! [`Field`] reads a battle and `odds` says what a move would do. `act` checks and carries out the
//! party's choice, `turns` runs the clock on to the next one, and both leave moves to `perform`.
//! What a move does on landing is in `impacts` and `statuses`. `muster` says who is met, `deploy`
//! starts the battle and `aftermath` ends it.

mod act;
mod aftermath;
mod bout;
pub(crate) mod deploy;
mod field;
mod habits;
mod impacts;
pub mod menu_status;
pub mod muster;
mod odds;
mod perform;
mod retreat;
mod statuses;
mod turns;
pub mod view;

pub use self::act::Act;
pub(crate) use self::act::{check, execute};
pub(crate) use self::aftermath::break_off;
pub use self::field::Field;
pub use self::odds::{Odds, SILENCED};
pub use self::retreat::Bribe;
