//! The rules for one person. `body` wears them down and mends them, `growth` and `techniques`
//! teach them, and `marks` changes their traits. What they change is in [`crate::state::person`].

pub(crate) mod body;
mod deed_words;
pub(crate) mod effect_words;
pub mod growth;
pub(crate) mod marks;
pub(crate) mod techniques;

pub use self::body::save_chance;
