//! Checks a piece of recorded music against the limits without decoding it.

use std::sync::Arc;

use crate::text;
use crate::text::Text;

const MAX_MEGABYTES: usize = 16;

/// A recording that is within the limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub format: TrackFormat,
    pub bytes: Arc<[u8]>,
}

/// How a track is encoded, whatever its file's extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackFormat {
    Vorbis,
    Mp3,
    Wav,
}

impl Track {
    /// Fails, with words that follow the file's name, if it is not music or is past the limit.
    pub fn read(bytes: Arc<[u8]>) -> Result<Self, Text> {
        if bytes.len() > MAX_MEGABYTES << 20 {
            return Err(text!("is larger than {limit} MB", limit = MAX_MEGABYTES));
        }
        let format = match infer::get(&bytes).map(|kind| kind.extension()) {
            Some("ogg") => TrackFormat::Vorbis,
            Some("mp3") => TrackFormat::Mp3,
            Some("wav") => TrackFormat::Wav,
            Some("opus") => return Err(text!("is Ogg Opus; save it as Ogg Vorbis")),
            _ => return Err(text!("is not Ogg Vorbis, MP3 or WAV music")),
        };
        Ok(Self { format, bytes })
    }
}
