//! The long game. The company builds on its worlds and looks for the Margrave's strongholds, while
//! each dawn brings wages to pay and the pursuit nearer.

pub mod build;
pub(crate) mod day;
pub mod pursuit;
pub mod strongholds;
mod structures;
pub(crate) mod upkeep;

pub(crate) use self::structures::total_per_day;
pub use self::structures::{Production, StructureEffects};
