//! Battles. Turns fall on a tick clock, and nothing advances while the player thinks.
//!
//! [`Battlefield`] reads a battle and `odds` says what a move would do. `act` checks and carries out the
//! party's choice, `turns` runs the clock on to the next one, and both leave moves to `perform`.
//! What a move does on landing is in `impacts` and `statuses`. `muster` says who is met, `deploy`
//! starts the battle and `aftermath` ends it.

mod aftermath;
mod battlefield;
mod command;
mod context;
mod foe_ai;
mod move_effects;
mod objective;
mod odds;
mod perform;
mod retreat;
pub(crate) mod setup;
pub mod spawn;
mod statuses;
mod turns;

pub(crate) use self::aftermath::abort;
pub use self::battlefield::Battlefield;
pub use self::command::BattleCommand;
pub(crate) use self::command::{check, execute};
pub use self::odds::Odds;
pub(crate) use self::odds::SILENCED;
pub use self::retreat::Bribe;
