//! The rules of Starmarch. Nothing here knows an engine: screens send commands in and read views out.
//!
//! To follow one command through, start at [`pipeline::run`]. The modules are listed from the bottom
//! up, and each uses only those above it in this table.
//!
//! | Module | What it holds |
//! | --- | --- |
//! | [`common`] | Time, movement, random streams, the fixed tables, and the reasons to refuse a command |
//! | [`content`] | The definitions that are read from JSON, and their ids |
//! | [`worldgen`] | The planets that a seed gives |
//! | [`state`] | Everything that is saved, and the events that change it |
//! | [`person`] | The rules for one person: creation, health, skills, traits, perks and ties |
//! | [`strategy`] | Structures, the passing of days, upkeep, pursuit and strongholds |
//! | [`company`] | Orders about assignments, crew, gear and camp |
//! | [`battle`] | Turns, moves, odds and loot |
//! | [`story`] | Story events, their casts and sequels, rewards and endings |
//! | [`sky`] | Sailing, routes and boarding |
//! | [`surface`] | Walking, mining and capturing points |
//! | [`pipeline`] | Commands, their check and their execution |
//! | [`view`] | What each screen shows |
//! | [`save`] | Saved runs and replays |
//! | [`hall`] | What outlasts a run: finished runs, deeds and the codex, with their screens' views |
//! | [`bot`] | Playing without a player, and test scenarios |
//! | [`ruleset`] | Loading and checking content and mods |
//! | [`story_graph`] | Stories as a writer's graph: its layout, its edits and its dead ends |

// First, because the others use its `table!` macro.
#[macro_use]
pub mod common;

pub mod battle;
pub mod bot;
pub mod company;
pub mod content;
pub mod hall;
pub mod person;
pub mod pipeline;
pub mod ruleset;
pub mod save;
pub mod sky;
pub mod state;
pub mod story;
pub mod story_graph;
pub mod strategy;
pub mod surface;
pub mod view;
pub mod worldgen;
