//! Fades from one piece to the next, and follows the hunter's nearness smoothly.

use std::collections::HashMap;
use std::sync::Arc;

use rustysynth::{SoundFont, SoundFontError, SynthesizerError};

use crate::instrument::SOUND_FONT;
use crate::piece::Piece;
use crate::score::ScoreError;
use crate::sequencer::{BLOCK_FRAMES, BLOCK_SECONDS, Block, Sequencer};

const CROSSFADE_SECONDS: f64 = 1.5;
/// How long nearness takes to go all the way up or down. A rest moves a hunter in one jump.
const NEARNESS_SECONDS: f64 = 3.0;

/// Why music can't be played.
#[derive(Debug, thiserror::Error)]
pub enum MusicError {
    #[error(transparent)]
    Score(#[from] ScoreError),
    #[error("the SoundFont can't be read: {0}")]
    Font(#[from] SoundFontError),
    #[error("the synthesiser can't start: {0}")]
    Synthesizer(#[from] SynthesizerError),
}

/// The source of all the game's music. It renders only when asked, and starts no thread.
pub struct Mixer {
    font: Arc<SoundFont>,
    piece: Option<Piece>,
    /// The piece that is playing, and any that are still fading out.
    tracks: Vec<Track>,
    sections_left_at: HashMap<Piece, usize>,
    nearness: f32,
    wanted_nearness: f32,
}

struct Track {
    piece: Piece,
    sequencer: Sequencer,
    /// Its share of the power, from 0 to 1. The shares of all the tracks add up to 1.
    share: f32,
}

impl Mixer {
    /// Returns a silent mixer. It fails if the SoundFont is damaged.
    pub fn new() -> Result<Self, MusicError> {
        Self::with_font(SOUND_FONT)
    }

    /// As [`Self::new`], for a program that keeps the SoundFont in a file of its own.
    pub fn with_font(mut font: &[u8]) -> Result<Self, MusicError> {
        Ok(Self {
            font: Arc::new(SoundFont::new(&mut font)?),
            piece: None,
            tracks: Vec::new(),
            sections_left_at: HashMap::new(),
            nearness: 0.0,
            wanted_nearness: 0.0,
        })
    }

    /// Fades to `piece`, unless that is already playing. If its score has a mistake, it fails and
    /// the music carries on as it was.
    pub fn play(&mut self, piece: Piece) -> Result<(), MusicError> {
        if self.tracks.iter().all(|track| track.piece != piece) {
            let section = self.sections_left_at.get(&piece).copied().unwrap_or(0);
            self.tracks.push(Track {
                piece,
                sequencer: Sequencer::new(&self.font, piece.score()?, section)?,
                share: if self.tracks.is_empty() { 1.0 } else { 0.0 },
            });
        }
        self.piece = Some(piece);
        Ok(())
    }

    /// Fades to silence.
    pub fn stop(&mut self) {
        self.piece = None;
    }

    /// Says how near the nearest hunter is, from 0 for none to 100 for alongside.
    pub fn set_nearness(&mut self, percent: u32) {
        self.wanted_nearness = percent.min(100) as f32 / 100.0;
    }

    /// Renders the next block of sound.
    pub fn next_block(&mut self) -> Block {
        let step = (BLOCK_SECONDS / NEARNESS_SECONDS) as f32;
        self.nearness += (self.wanted_nearness - self.nearness).clamp(-step, step);
        self.advance_crossfade();
        let mut mix = [[0.0; 2]; BLOCK_FRAMES];
        for track in &mut self.tracks {
            let (block, gain) = (
                track.sequencer.next_block(self.nearness),
                track.share.sqrt(),
            );
            for (sum, sample) in mix.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
                *sum += gain * sample;
            }
        }
        mix
    }

    fn advance_crossfade(&mut self) {
        let mut rest = 1.0;
        self.tracks.retain_mut(|track| {
            if Some(track.piece) == self.piece {
                return true;
            }
            track.share = (track.share - (BLOCK_SECONDS / CROSSFADE_SECONDS) as f32).max(0.0);
            rest -= track.share;
            if track.piece.resumes() {
                self.sections_left_at
                    .insert(track.piece, track.sequencer.section());
            }
            track.share > 0.0
        });
        let mut tracks = self.tracks.iter_mut();
        if let Some(track) = tracks.find(|track| Some(track.piece) == self.piece) {
            track.share = f32::max(rest, 0.0);
        }
    }
}
