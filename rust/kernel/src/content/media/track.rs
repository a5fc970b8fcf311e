//! Checks a piece of recorded music against the limits without decoding it.

use std::sync::Arc;

use crate::text;
use crate::text::Text;

const MAX_MEGABYTES: usize = 16;
const WAV_INTEGERS: u16 = 1;
const WAV_FLOATS: u16 = 3;
const WAV_EXTENSIBLE: u16 = 0xfffe;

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
            Some("wav") => return Self::read_wav(bytes),
            Some("opus") => return Err(text!("is Ogg Opus; save it as Ogg Vorbis")),
            _ => return Err(text!("is not Ogg Vorbis, MP3 or WAV music")),
        };
        Ok(Self { format, bytes })
    }

    /// Sound programs write 24 bits in the "extensible" form, which the engine doesn't read. Its
    /// samples are the same, so only the tag that names their encoding is changed.
    fn read_wav(mut bytes: Arc<[u8]>) -> Result<Self, Text> {
        let tag_at = |place: usize| Some(u16::from_le_bytes(*bytes.get(place..)?.first_chunk()?));
        let place = bytes
            .windows(4)
            .position(|id| id == b"fmt ")
            .unwrap_or(bytes.len())
            + 8;
        let outer = tag_at(place);
        let tag = if outer == Some(WAV_EXTENSIBLE) {
            tag_at(place + 24)
        } else {
            outer
        };
        let Some(tag @ (WAV_INTEGERS | WAV_FLOATS)) = tag else {
            return Err(text!(
                "is compressed or damaged; save it as plain WAV, or as Ogg Vorbis"
            ));
        };
        if outer != Some(tag) {
            Arc::make_mut(&mut bytes)[place..place + 2].copy_from_slice(&tag.to_le_bytes());
        }
        Ok(Self {
            format: TrackFormat::Wav,
            bytes,
        })
    }
}
