//! A fifth-edition character sheet, on the kernel's effects, dice, sources and storage.
//!
//! ```text
//! Character (only what a player chose) + Compendium -> Sheet (every number) -> views
//! Command -> check (a typed Refusal) -> apply -> Character
//! ```
//!
//! [`table::Table`] joins a character to its rules, and [`app::App`] is the whole screen without an engine.

pub mod ability;
pub mod app;
pub mod character;
pub mod command;
pub mod content;
pub mod dice;
pub mod errand;
pub mod interchange;
pub mod preferences;
pub mod print;
pub mod refusal;
pub mod sheet;
pub mod studio;
pub mod table;
pub mod view;
pub mod webhook;
