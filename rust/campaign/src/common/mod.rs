//! The small pieces that every other module builds on. None of them reads a campaign.

#[macro_use]
pub mod tables;

pub mod board;
pub mod clock;
pub mod motion;
pub mod refusal;
pub mod route;
mod shape;
pub(crate) mod streams;
pub mod unbounded;
