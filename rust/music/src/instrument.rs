//! The orchestra.

use std::ops::RangeInclusive;

use strum::{EnumIter, EnumString};

/// The samples that the scores use, written by `cargo xtask soundfont`. They are part of the
/// program, so that no export can lack them.
pub const SOUND_FONT: &[u8] = include_bytes!("../instruments.sf2");

const DRUM_KIT: Preset = Preset {
    bank: 128,
    patch: 48,
};

/// An instrument that a part can be written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Instrument {
    Flute,
    Clarinet,
    Bassoon,
    Horn,
    Trumpet,
    Trombone,
    Harp,
    Strings,
    Bass,
    Timpani,
    Bell,
    Snare,
    Cymbal,
}

/// An instrument's General MIDI address in a SoundFont.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Preset {
    pub bank: u16,
    pub patch: u16,
}

impl Instrument {
    /// Returns the preset that plays it.
    pub fn preset(self) -> Preset {
        let patch = match self {
            Self::Flute => 73,
            Self::Clarinet => 71,
            Self::Bassoon => 70,
            Self::Horn => 60,
            Self::Trumpet => 56,
            Self::Trombone => 57,
            Self::Harp => 46,
            Self::Strings => 48,
            Self::Bass => 43,
            Self::Timpani => 47,
            Self::Bell => 14,
            Self::Snare | Self::Cymbal => return DRUM_KIT,
        };
        Preset { bank: 0, patch }
    }

    /// Returns the MIDI keys that a player of the real instrument can comfortably reach. A drum
    /// has only its key in the kit.
    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Flute => 60..=93,
            Self::Clarinet => 50..=86,
            Self::Bassoon => 34..=72,
            Self::Horn => 41..=77,
            Self::Trumpet => 54..=82,
            Self::Trombone => 40..=72,
            Self::Harp => 24..=100,
            Self::Strings => 36..=93,
            Self::Bass => 28..=55,
            Self::Timpani => 38..=57,
            Self::Bell => 60..=77,
            Self::Snare => 38..=38,
            Self::Cymbal => 57..=57,
        }
    }

    /// Whether it plays pitches, and so takes part in the harmony.
    pub fn is_pitched(self) -> bool {
        self.preset() != DRUM_KIT
    }

    /// Returns its MIDI volume, which evens out the levels of the samples, and its MIDI pan, which
    /// is its seat in the orchestra.
    pub(crate) fn volume_and_pan(self) -> (i32, i32) {
        match self {
            Self::Flute => (75, 54),
            Self::Clarinet => (79, 72),
            Self::Bassoon => (78, 78),
            Self::Horn => (88, 46),
            Self::Trumpet => (74, 74),
            Self::Trombone => (76, 84),
            Self::Harp => (99, 38),
            Self::Strings => (87, 64),
            Self::Bass => (83, 72),
            Self::Timpani => (127, 58),
            Self::Bell => (78, 80),
            Self::Snare => (110, 52),
            Self::Cymbal => (70, 76),
        }
    }
}
