//! The rules of Starmarch. Nothing here knows an engine: screens send commands in and read views out.

#[macro_use]
pub mod tables;

pub mod battle;
pub mod bot;
pub mod build;
pub mod character;
pub mod clock;
pub mod company;
pub mod content;
pub mod creation;
pub mod dossier;
pub mod motion;
pub mod opening;
pub mod people;
pub mod pipeline;
pub mod saga;
pub mod save;
pub mod scenario;
pub mod sky;
pub mod state;
mod streams;
pub mod surface;
