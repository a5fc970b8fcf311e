//! The open sky: sailing, and the story events that are met on the way.

pub(crate) mod consequence;
pub mod encounter;
pub(crate) mod flight;
