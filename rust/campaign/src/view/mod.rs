//! What each screen shows, as plain structs that are built and tested without an engine.
//!
//! There is one module for each screen. The screens share [`text`], and the character and camp
//! screens are both made of [`pages`].

pub mod battle;
mod camp;
pub mod character;
pub mod chronicle;
pub mod creation;
pub mod encounter;
pub mod face;
pub mod happenings;
mod hints;
pub mod menu;
pub mod mood;
pub mod offer;
pub mod opening;
pub mod pages;
pub mod sky;
pub mod surface;
pub mod text;
