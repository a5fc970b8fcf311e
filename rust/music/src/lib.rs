//! Starmarch's music, synthesised from its scores as it plays. `docs/music.md` gives their format.
//!
//! - [`instrument`] lists the orchestra, and holds its SoundFont.
//! - [`score`] reads a score's text into notes.
//! - [`piece`] lists the game's scores.
//! - `sequencer` plays one score.
//! - [`mixer`] fades from piece to piece, and is what the game calls.

pub mod instrument;
pub mod mixer;
pub mod piece;
pub mod score;
mod sequencer;

pub use self::mixer::{Mixer, MusicError};
pub use self::piece::Piece;
pub use self::sequencer::{BLOCK_FRAMES, Block, SAMPLE_RATE};
