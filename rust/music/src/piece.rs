//! The game's pieces, and the files that each is written in.

use strum::{Display, EnumIter, EnumString};

use crate::score::{Score, ScoreError};

macro_rules! score_files {
    ($($name:literal),+) => {
        &[$((concat!($name, ".score"), include_str!(concat!("../scores/", $name, ".score")))),+]
    };
}

/// A piece of the game's music.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Piece {
    Title,
    Sky,
    Ground,
    Camp,
    Battle,
    Boss,
    Victory,
    Defeat,
}

impl Piece {
    /// Reads the piece's score. It fails if that has a mistake in it.
    pub fn score(self) -> Result<Score, ScoreError> {
        Score::read(match self {
            Self::Title => score_files!("common", "title"),
            Self::Sky => score_files!("common", "hunter", "sky"),
            Self::Ground => score_files!("common", "hunter", "ground"),
            Self::Camp => score_files!("common", "camp"),
            Self::Battle => score_files!("common", "battle"),
            Self::Boss => score_files!("common", "boss"),
            Self::Victory => score_files!("common", "victory"),
            Self::Defeat => score_files!("common", "defeat"),
        })
    }

    /// Whether it carries on from where it was left. The player comes back to these often, and
    /// would otherwise hear little but their openings.
    pub(crate) fn resumes(self) -> bool {
        matches!(self, Self::Sky | Self::Ground | Self::Camp)
    }
}
