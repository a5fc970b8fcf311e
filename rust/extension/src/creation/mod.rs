//! Character creation for scripts.

mod copy;
mod draft;
mod new_game;

pub use self::draft::CreationDraft;
pub use self::new_game::{NewGame, read_origin};
