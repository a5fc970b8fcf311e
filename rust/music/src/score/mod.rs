//! A score, and how it is read. `outline` reads the statements, and `line` the notes of one part.

mod line;
mod outline;

use std::ops::Range;

use self::outline::Outline;
use crate::instrument::Instrument;

/// A piece as timed notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub parts: Vec<Part>,
    /// Each part's notes are in the order in which they start.
    pub notes: Vec<Note>,
    /// When each section starts, in seconds.
    pub section_starts: Vec<f64>,
    pub seconds: f64,
    /// Whether it is played once. Otherwise it loops.
    pub plays_once: bool,
    /// In decibels.
    pub gain: f32,
}

/// One player's share of a score.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: String,
    pub instrument: Instrument,
    /// For a layer of the hunter's motif, the stretch of nearness over which it fades in.
    pub nearness: Option<Range<f32>>,
}

/// One note.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// An index into [`Score::parts`].
    pub part: usize,
    /// The MIDI key. Middle C is 60.
    pub key: i32,
    /// How hard it is played, from 1 to 127.
    pub velocity: i32,
    /// When it is held, in seconds from the start of the piece.
    pub time: Range<f64>,
}

/// A mistake in a score, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {problem}")]
pub struct ScoreError {
    pub file: String,
    pub line: usize,
    pub problem: String,
}

impl Score {
    /// Reads files, each given as its name and its text, as one score. It fails at the first
    /// mistake.
    pub fn read(files: &[(&str, &str)]) -> Result<Self, ScoreError> {
        let outline = Outline::read(files)?;
        let mut score = outline.score.clone();
        for section in &outline.sections {
            score.section_starts.push(score.seconds);
            for line in outline.standing_lines.iter().chain(&section.lines) {
                let notes = line::notes(&outline, section, line, score.seconds);
                score
                    .notes
                    .extend(notes.map_err(|problem| line.place.error(problem))?);
            }
            score.seconds += section.bars.len() as f64 * outline.beats * 60.0 / section.tempo;
        }
        Ok(score)
    }
}

impl Part {
    /// Returns how much of the part is heard, from 0 to 1, with a hunter this near.
    pub fn level(&self, nearness: f32) -> f32 {
        self.nearness.as_ref().map_or(1.0, |fade| {
            ((nearness - fade.start) / (fade.end - fade.start)).clamp(0.0, 1.0)
        })
    }
}
