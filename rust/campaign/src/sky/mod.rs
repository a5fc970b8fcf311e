//! In the sky: sailing, plotting a route, boarding, the ship's modules, and the story events met on
//! the way.

pub mod boarding;
pub mod flight;
pub mod modules;
pub mod passage;
