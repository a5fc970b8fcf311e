//! Writes a piece to a WAV file, to listen to or look at: `record PIECE FILE [NEARNESS]`.

use anyhow::{Context, Result, bail};
use starmarch_music::{BLOCK_FRAMES, Mixer, Piece, SAMPLE_RATE};

/// Enough to hear a loop come round, or an ending die away.
const EXTRA_SECONDS: f64 = 8.0;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [piece, file, nearness @ ..] = &arguments[..] else {
        bail!("usage: record PIECE FILE [NEARNESS]");
    };
    let piece: Piece = piece.parse().context("there is no such piece")?;
    let mut mixer = Mixer::new()?;
    mixer.play(piece)?;
    mixer.set_nearness(nearness.first().map_or(Ok(0), |word| word.parse())?);
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut writer = hound::WavWriter::create(file, format)?;
    let frames = (piece.score()?.seconds + EXTRA_SECONDS) * f64::from(SAMPLE_RATE);
    for _ in 0..frames as usize / BLOCK_FRAMES {
        for &sample in mixer.next_block().as_flattened() {
            writer.write_sample(sample)?;
        }
    }
    Ok(writer.finalize()?)
}
