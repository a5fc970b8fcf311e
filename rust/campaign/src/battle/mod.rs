//! Turn-based battles. Turns fall on a tick clock, which stands still while the player chooses.
//!
//! [`spawn`] picks the foes, `setup` starts the battle and `aftermath` ends it. `command` checks
//! and carries out the party's choice, `turns` runs the clock to the next choice, and `foe_ai`
//! chooses for the foes. Every move goes through `perform`, which leaves its effects to
//! `move_effects` and `statuses`. [`Battlefield`] answers questions about a battle, and `odds`
//! holds the formulas.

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
