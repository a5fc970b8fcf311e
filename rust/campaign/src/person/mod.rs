//! The rules for one person. [`creation`] makes them, `health` wears them down and heals them,
//! `skills` and `techniques` teach them, and `milestones` changes their traits.
//!
//! What these rules change is stored in [`crate::state::Person`].

pub mod creation;
pub(crate) mod health;
pub(crate) mod milestones;
pub mod perks;
pub(crate) mod reactions;
pub(crate) mod skills;
pub(crate) mod techniques;
pub(crate) mod ties;

pub use self::health::save_chance;
