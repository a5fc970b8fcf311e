//! Rendered sound, and the ways to measure it.

use ebur128::{EbuR128, Mode};
use starmarch_music::{BLOCK_FRAMES, Mixer, Piece, SAMPLE_RATE};

pub type Frame = [f32; 2];

pub fn playing(piece: Piece, nearness: u32) -> Mixer {
    let mut mixer = Mixer::new().unwrap();
    mixer.play(piece).unwrap();
    mixer.set_nearness(nearness);
    mixer
}

pub fn frames(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE) / BLOCK_FRAMES as f64).round() as usize * BLOCK_FRAMES
}

pub fn record(mixer: &mut Mixer, seconds: f64) -> Vec<Frame> {
    let mut sound = Vec::new();
    for _ in 0..frames(seconds) / BLOCK_FRAMES {
        sound.extend_from_slice(&mixer.next_block());
    }
    sound
}

pub fn meter(sound: &[Frame], mode: Mode) -> EbuR128 {
    let mut meter = EbuR128::new(2, SAMPLE_RATE, mode).unwrap();
    meter.add_frames_f32(sound.as_flattened()).unwrap();
    meter
}

/// The integrated loudness, in LUFS.
pub fn loudness(sound: &[Frame]) -> f64 {
    meter(sound, Mode::I).loudness_global().unwrap()
}

/// The RMS level, in decibels below full scale.
pub fn level(sound: &[Frame]) -> f64 {
    let power = sound.as_flattened().iter().map(|&x| f64::from(x * x));
    10.0 * (power.sum::<f64>() / (2 * sound.len()) as f64).log10()
}

/// The sharpest bend in the waveform. A click is a bend far sharper than the music's own.
pub fn sharpest_bend(sound: &[Frame]) -> f32 {
    let bend = |three: &[Frame]| {
        [0, 1].map(|side| (three[0][side] - 2.0 * three[1][side] + three[2][side]).abs())
    };
    sound.windows(3).flat_map(bend).fold(0.0, f32::max)
}
