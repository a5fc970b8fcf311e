//! The rules of Starmarch. Nothing here knows an engine: screens send commands in and read views out.
//!
//! The modules are listed from the bottom up, and each uses only those before it. To follow one
//! command through, start at [`pipeline::run`].
//!
//! | Layer | To find | Look in |
//! | --- | --- | --- |
//! | Basics | Time, movement, seeds, shared wording | [`clock`], [`motion`], `streams`, [`words`] |
//! | | Fixed tables and limits; what JSON defines | [`tables`], [`content`] |
//! | | What a seed decides: a leader's roll, the planets | [`character`], [`sky`] |
//! | State | Why a command is refused | [`refusal`] |
//! | | What is remembered, and the events that change it | [`state`] |
//! | | What a rule reads the state through and writes its events to | `turn` |
//! | Rules | One person's health, traits and skills | [`people`] |
//! | | Making a character | [`creation`] |
//! | | Structures and what they yield | [`build`] |
//! | | The hunt, pursuit and the chronicle | [`saga`] |
//! | | Each hour and each dawn | `day` |
//! | | Assignments, crew, gear and camp | [`company`] |
//! | | Turns, moves, odds and loot | [`battle`] |
//! | | Events met in open sky | [`encounter`] |
//! | | Sailing; mining and capture | `flight`, [`surface`] |
//! | | Beginning a campaign | `outset` |
//! | Pipeline | Commands, their check and their execution | [`pipeline`] |
//! | On top | The first pages, the sky screen, hints | [`opening`], [`sky_view`], `hints` |
//! | | The character and camp screens | [`dossier`] |
//! | | Saves and replays | [`save`] |
//! | | Playing without a player | [`bot`], [`scenario`] |
//! | | Loading and checking content and mods | [`ruleset`] |
//!
//! Other screens' views are beside their rules, as in [`battle::view`].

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
pub mod words;
