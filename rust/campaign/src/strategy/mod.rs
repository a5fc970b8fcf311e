//! The strategic layer: structures, the passing of days, wages, the Margrave's pursuit, and the
//! hunt for his strongholds.

pub mod build;
pub(crate) mod day;
pub mod pursuit;
pub mod strongholds;
mod structures;
pub(crate) mod upkeep;

pub(crate) use self::structures::total_per_day;
pub use self::structures::{Production, StructureEffects};
