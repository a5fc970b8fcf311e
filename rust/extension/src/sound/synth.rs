//! Synthesises the effects and the ambience from a few parameters.

use std::f32::consts::TAU;

use kernel::dice::Dice;

/// The sample rate, in hertz.
pub const RATE: usize = 22_050;
const LOOP_SECONDS: f32 = 8.0;

/// A short sound that is played once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundEffect {
    Press,
    Pick,
    Blow,
    HeavyBlow,
    Step,
    Miss,
    Heal,
    Capture,
    Build,
    Victory,
    Defeat,
    Notice,
}

/// A background sound that loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambience {
    Sky,
    Ground,
    Battle,
}

/// A struck tone that dies away.
#[derive(Clone, Copy)]
struct Note {
    at: f32,
    seconds: f32,
    /// In hertz, gliding from the first to the second.
    pitch: (f32, f32),
    /// The share of it that is noise.
    noise: f32,
    loudness: f32,
}

impl SoundEffect {
    /// Synthesises the effect as mono samples.
    pub fn samples(self) -> Vec<f32> {
        let note_at_start = |seconds, pitch, noise, loudness| Note {
            at: 0.0,
            seconds,
            pitch,
            noise,
            loudness,
        };
        let tune = |step: f32, seconds, pitches: &[f32]| {
            Vec::from_iter((0_u8..).zip(pitches).map(|(index, &pitch)| Note {
                at: step * f32::from(index),
                ..note_at_start(seconds, (pitch, pitch), 0.0, 0.26)
            }))
        };
        let notes = match self {
            Self::Press => vec![note_at_start(0.05, (620.0, 480.0), 0.15, 0.2)],
            Self::Pick => vec![
                note_at_start(0.06, (900.0, 500.0), 0.7, 0.3),
                note_at_start(0.2, (2100.0, 2080.0), 0.0, 0.1),
            ],
            Self::Blow => vec![note_at_start(0.2, (160.0, 50.0), 0.45, 0.7)],
            Self::HeavyBlow => vec![
                note_at_start(0.5, (95.0, 32.0), 0.3, 0.65),
                note_at_start(0.12, (700.0, 200.0), 0.85, 0.3),
            ],
            Self::Step => vec![note_at_start(0.08, (130.0, 90.0), 0.6, 0.25)],
            Self::Miss => vec![note_at_start(0.18, (300.0, 700.0), 0.9, 0.22)],
            Self::Heal => tune(0.06, 0.35, &[523.3, 659.3, 784.0]),
            Self::Capture => tune(0.1, 0.6, &[293.7, 440.0]),
            Self::Build => [0.0, 0.13, 0.26]
                .map(|at| Note {
                    at,
                    ..note_at_start(0.1, (240.0, 170.0), 0.35, 0.5)
                })
                .into(),
            Self::Victory => tune(0.12, 0.9, &[293.7, 370.0, 440.0, 587.3]),
            Self::Defeat => tune(0.28, 1.0, &[220.0, 174.6, 146.8]),
            Self::Notice => tune(0.0, 0.9, &[392.0, 587.3]),
        };
        let seconds = notes
            .iter()
            .map(|note| note.at + note.seconds)
            .fold(0.0, f32::max);
        let mut samples = vec![0.0; (seconds * RATE as f32) as usize + 1];
        notes
            .into_iter()
            .for_each(|note| note.mix_into(&mut samples));
        samples
    }
}

impl Ambience {
    /// Synthesises a gust of wind as mono samples. It has no pitch or beat to clash with the music,
    /// and it dies away at both ends, so that the loop has no seam.
    pub fn samples(self) -> Vec<f32> {
        let (brightness, loudness) = match self {
            Self::Sky => (0.015, 0.6),
            Self::Ground => (0.04, 0.5),
            Self::Battle => (0.008, 0.9),
        };
        let mut noise_source = FilteredNoise::new(brightness);
        let sample = |index: usize| {
            let time = index as f32 / RATE as f32;
            let swell = 0.5 - 0.5 * (TAU * time / LOOP_SECONDS).cos();
            loudness * swell * noise_source.next()
        };
        Vec::from_iter((0..LOOP_SECONDS as usize * RATE).map(sample))
    }
}

impl Note {
    fn mix_into(self, samples: &mut [f32]) {
        let (start, length) = (
            (self.at * RATE as f32) as usize,
            (self.seconds * RATE as f32) as usize,
        );
        let (mut phase, mut noise_source) = (0.0, FilteredNoise::new(0.4));
        for (index, sample) in samples.iter_mut().skip(start).take(length).enumerate() {
            let progress = index as f32 / length as f32;
            phase += TAU * (self.pitch.0 + (self.pitch.1 - self.pitch.0) * progress) / RATE as f32;
            let tone = 0.8 * f32::sin(phase) + 0.2 * f32::sin(2.0 * phase) * (1.0 - progress);
            // A few samples of attack keep it from clicking.
            let envelope = (index as f32 / 60.0).min(1.0) * (1.0 - progress).powi(3);
            *sample += self.loudness
                * envelope
                * (tone * (1.0 - self.noise) + noise_source.next() * self.noise);
        }
    }
}

/// Low-pass filtered noise.
struct FilteredNoise {
    dice: Dice,
    level: f32,
    brightness: f32,
}

impl FilteredNoise {
    fn new(brightness: f32) -> Self {
        Self {
            dice: Dice::new(0, 0),
            level: 0.0,
            brightness,
        }
    }

    fn next(&mut self) -> f32 {
        self.level +=
            self.brightness * (self.dice.between(-1000, 1000) as f32 / 1000.0 - self.level);
        self.level
    }
}
