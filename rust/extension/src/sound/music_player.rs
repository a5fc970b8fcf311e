//! Streams the `music` crate's sound to the engine, a frame's worth at a time.

use godot::classes::{AudioStreamGeneratorPlayback, AudioStreamPlayer};
use godot::prelude::*;
use kernel::platform::IS_BROWSER;
use music::{BLOCK_FRAMES, Mixer, MusicError, Piece, SAMPLE_RATE};

use crate::boundary::callbacks::Callbacks;

/// A frame renders at most this many times its own length, so that an empty buffer is refilled over
/// several frames and not in one long one.
const CATCH_UP: f32 = 2.0;
/// The least that a frame may render, which is more than the audio driver takes at once.
const LEAST_FRAMES: usize = 2048;
/// Where the page puts the SoundFont.
const FETCHED_INSTRUMENTS: &str = "/tmp/instruments.sf2";

/// Plays the music. Its stream must be an `AudioStreamGenerator` at 44,100 Hz.
#[derive(GodotClass)]
#[class(init, base = AudioStreamPlayer)]
pub struct MusicPlayer {
    base: Base<AudioStreamPlayer>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).process(Self::process))]
    callbacks: Callbacks<Self>,
    piece: Option<Piece>,
    nearness: u32,
    /// It is made when the first piece is played, and never without an audio device.
    mixer: Option<Mixer>,
}

impl MusicPlayer {
    fn ready(&mut self) {
        self.callbacks.set_process(false);
    }

    fn process(&mut self, delta: f32) {
        let playback = self.playback();
        let Some((mut playback, mixer)) = playback.zip(self.mixer.as_mut()) else {
            return;
        };
        let allowed = ((CATCH_UP * delta * SAMPLE_RATE as f32) as usize).max(LEAST_FRAMES);
        let room = usize::try_from(playback.get_frames_available()).unwrap_or(0);
        mixer.set_nearness(self.nearness);
        let frames = (0..room.min(allowed) / BLOCK_FRAMES).flat_map(|_| mixer.next_block());
        let frames = Vec::from_iter(frames.map(Vector2::from_array));
        playback.push_buffer(&frames.into());
    }
}

#[godot_api]
impl MusicPlayer {
    /// Returns the name of the piece that was last asked for, such as `"sky"`, or `""`.
    #[func]
    fn current_piece(&self) -> GString {
        let name = self.piece.map(|piece| piece.to_string());
        GString::from(&name.unwrap_or_default())
    }

    /// Returns how near the music has the nearest hunter, from 0 to 100.
    #[func]
    fn hunter_nearness(&self) -> u32 {
        self.nearness
    }
}

impl MusicPlayer {
    /// Fades to `piece`, unless that is already playing.
    pub fn play_piece(&mut self, piece: Piece) {
        self.piece = Some(piece);
        if super::has_audio_device()
            && self.base().is_inside_tree()
            && let Err(error) = self.start(piece)
        {
            godot_error!("{error}");
        }
    }

    /// Starts the piece that was asked for before there were instruments to play it on.
    pub fn play_waiting_piece(&mut self) {
        self.piece
            .into_iter()
            .for_each(|piece| self.play_piece(piece));
    }

    /// Fades to silence.
    pub fn fade_out(&mut self) {
        self.piece = None;
        self.mixer.iter_mut().for_each(Mixer::stop);
        // A stream that a designer has set doesn't come from the mixer.
        if self.playback().is_none() {
            self.base_mut().stop();
        }
    }

    /// Says how near the nearest hunter is, from 0 to 100.
    pub fn set_nearness(&mut self, percent: u32) {
        self.nearness = percent;
    }

    fn start(&mut self, piece: Piece) -> Result<(), MusicError> {
        if self.mixer.is_none() {
            self.mixer = new_mixer().transpose()?;
        }
        let Some(mixer) = &mut self.mixer else {
            return Ok(());
        };
        mixer.play(piece)?;
        if !self.base().is_playing() {
            self.base_mut().play();
        }
        self.callbacks.set_process(true);
        Ok(())
    }

    fn playback(&self) -> Option<Gd<AudioStreamGeneratorPlayback>> {
        let player = self.base();
        let playback = player
            .is_playing()
            .then(|| player.get_stream_playback())??;
        playback.try_cast().ok()
    }
}

/// Returns `None` until the page has fetched the instruments, which it does once the game runs.
fn new_mixer() -> Option<Result<Mixer, MusicError>> {
    if IS_BROWSER {
        Some(Mixer::with_font(&std::fs::read(FETCHED_INSTRUMENTS).ok()?))
    } else {
        Some(Mixer::new())
    }
}
