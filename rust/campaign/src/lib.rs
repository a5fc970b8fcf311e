//! The rules of Starmarch. Nothing here knows an engine: screens send choices in and read views out.

#[macro_use]
pub mod tables;

pub mod character;
pub mod content;
pub mod creation;
pub mod opening;
pub mod state;
mod streams;
