//! What every Starmarch ruleset stands on. This crate knows no ruleset and no engine.

pub mod content;
pub mod dice;
pub mod disk;
pub mod effects;
pub mod settings;
mod spelling;
pub mod store;
pub mod style;
pub mod text;
