//! The strategic layer: the passing of days, structures, wages, contracts, the weather, the ships
//! in the sky, the Margrave's pursuit, and the search for his strongholds.

pub mod build;
pub mod chart;
pub mod contracts;
pub mod convoys;
pub(crate) mod day;
pub mod hunters;
mod leads;
pub mod pursuit;
mod raids;
pub mod ruses;
pub mod strongholds;
mod structures;
pub mod traffic;
pub(crate) mod upkeep;
pub mod weather;

pub(crate) use self::structures::total_per_day;
pub use self::structures::{Production, StructureEffects};
