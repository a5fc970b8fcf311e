//! The rules of Starmarch. Nothing here knows an engine: screens send commands in and read views out.
//!
//! | To find | Look in |
//! | --- | --- |
//! | How anything changes: commands, checks, events | [`pipeline`] |
//! | What is remembered, and how it is stored | [`state`], [`save`] |
//! | Fixed tables and limits; what JSON defines | [`tables`], [`content`] |
//! | Making a character, their roll, the first pages | [`creation`], [`character`], [`opening`] |
//! | One person's health, traits, skills and numbers | [`people`] |
//! | Assignments, crew, gear, camp and each dawn | [`company`] |
//! | Sailing and planets; mining and capture; structures | [`sky`], [`surface`], [`build`] |
//! | Turns, moves, odds and loot | [`battle`] |
//! | The hunt, pursuit, events and endings | [`saga`] |
//! | The character and camp screens | [`dossier`] |
//! | Time, movement, seeds, shared wording | [`clock`], [`motion`], `streams`, `words` |
//! | Playing without a player | [`bot`], [`scenario`] |
//!
//! Other screens' views are beside their rules, as in [`sky::view`].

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
mod day;
pub mod dossier;
pub mod encounter;
mod flight;
mod hints;
pub mod motion;
pub mod opening;
mod outset;
pub mod people;
pub mod pipeline;
pub mod refusal;
pub mod ruleset;
pub mod saga;
pub mod save;
pub mod scenario;
pub mod sky;
pub mod sky_view;
pub mod state;
mod streams;
pub mod surface;
mod turn;
mod words;
