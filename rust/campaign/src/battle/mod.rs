//! Turn-based battles on a board. Turns fall on a tick clock, which stands still while the player
//! chooses.
//!
//! [`spawn`] picks the foes and the ground, `setup` starts the battle and `aftermath` ends it.
//! `command` checks and carries out the party's choice, `turns` runs the clock to the next choice,
//! and `foe_ai`, `habits` and `foe_aim` choose for the foes. Every move goes through `perform`, which leaves
//! its effects to `move_effects`, `statuses`, `movement` and `features`. Between turns, `phases`,
//! `goal` and `morale` look at what has changed. `reactions` sets off the party's perks, `joint` adds
//! a partner to a move, and `witness` notices the deeds that earn marks and ties.
//!
//! [`Battlefield`] answers questions about a battle, [`Board`] says what is where, and `odds` holds
//! the formulas. [`foresight`] runs these same rules on a copy, for the screen's previews.
//! [`tactics`] chooses for the party, for the bot and for `auto`.

mod aftermath;
mod auto;
mod battlefield;
mod board;
mod board_flaws;
mod command;
mod context;
mod edges;
mod features;
mod foe_ai;
mod foe_aim;
pub mod foresight;
mod goal;
mod habits;
mod joint;
mod morale;
mod move_effects;
mod movement;
mod objective;
mod odds;
mod perform;
mod phases;
mod posts;
mod push;
mod reactions;
mod retreat;
mod rewards;
pub(crate) mod setup;
pub mod spawn;
pub(crate) mod staging;
mod statuses;
pub mod tactics;
mod targeting;
mod turns;
mod witness;

pub(crate) use self::aftermath::abort;
pub use self::auto::ResolutionCost;
pub use self::battlefield::Battlefield;
pub use self::board::{Board, Impact, Victim};
pub use self::board_flaws::{BoardFlaw, board_flaws};
pub use self::command::BattleCommand;
pub(crate) use self::command::{check, execute};
pub use self::edges::Edges;
pub use self::habits::{HabitVerdict, Hindrance};
pub use self::objective::hours_bought;
pub use self::odds::Odds;
pub(crate) use self::odds::SILENCED;
pub use self::retreat::Bribe;
pub use self::setup::BattleSetup;
pub use self::staging::StagedFighter;
