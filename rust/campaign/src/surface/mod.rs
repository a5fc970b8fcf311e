//! On the ground: walking, patrols, mining by hand and taking sites.

pub(crate) mod changes;
pub(crate) mod conquest;
pub mod garrison;
mod ground;
pub mod mining;
pub mod paths;
pub mod patrols;
pub mod sites;
pub(crate) mod walk;

pub(crate) use self::ground::site_kinds;
pub use self::ground::{Ground, TICKS_PER_STEP};
