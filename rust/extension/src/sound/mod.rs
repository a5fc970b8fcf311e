//! Sound effects and ambience, each synthesised the first time that it is wanted, and the music.

mod music_player;
mod synth;
mod track_player;

use std::collections::HashMap;

use campaign::content::MusicDef;
use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioServer, AudioStreamPlayer, AudioStreamWav, Engine, SceneTree};
use godot::prelude::*;
use music::Piece;

use self::music_player::MusicPlayer;
pub use self::synth::{Ambience, SoundEffect};
use self::track_player::TrackPlayer;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::sources::media;

const NODE_PATH: &str = "Session/Sound";
const SYNTHESISED_META: &str = "starmarch_synthesised";

/// The buses of `default_bus_layout.tres`.
#[derive(Clone, Copy)]
pub enum Bus {
    Music,
    Effects,
    Ambience,
}

parts! {
    struct Parts {
        voices: [Gd<AudioStreamPlayer>; 4] = "Voice",
        ambience: Gd<AudioStreamPlayer> = "Ambience",
        music: Gd<MusicPlayer> = "Music",
        track: Gd<TrackPlayer> = "Track",
    }
}

/// Plays the music, sound effects and ambience that screens ask for. It is a child of the
/// `Session` autoload.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct Sound {
    base: Base<Node>,
    #[init(val = Callbacks::of(&base).ready(Self::ready))]
    _callbacks: Callbacks<Self>,
    parts: Option<Parts>,
    effect_streams: HashMap<SoundEffect, Gd<AudioStreamWav>>,
    ambience_streams: [Option<Gd<AudioStreamWav>>; 3],
    play_count: usize,
}

impl Sound {
    fn ready(&mut self) {
        self.parts = Parts::of(&self.to_gd());
    }
}

impl Bus {
    /// Sets the bus's volume, from 0 to 100.
    pub fn set_volume(self, percent: u32) {
        let mut server = AudioServer::singleton();
        let index = server.get_bus_index(match self {
            Self::Music => "Music",
            Self::Effects => "Effects",
            Self::Ambience => "Ambience",
        });
        if index >= 0 {
            // Squared, since loudness is not heard in proportion.
            server.set_bus_volume_linear(index, (percent.min(100) as f32 / 100.0).powi(2));
        }
    }
}

/// Plays a sound effect once.
pub fn play(effect: SoundEffect) {
    with_sound(|sound| {
        let stream = sound
            .effect_streams
            .entry(effect)
            .or_insert_with(|| stream(&format!("{effect:?}"), &effect.samples()));
        sound.play_count += 1;
        let voices = &sound.parts.as_ref()?.voices;
        start(&voices[sound.play_count % voices.len()], stream);
        Some(())
    });
}

/// Switches the looping background sound, unless this one is already playing.
pub fn play_ambience(ambience: Ambience) {
    with_sound(|sound| {
        let stream = sound.ambience_streams[ambience as usize].get_or_insert_with(|| {
            let samples = ambience.samples();
            let mut stream = stream(&format!("{ambience:?}"), &samples);
            stream.set_loop_mode(LoopMode::FORWARD);
            stream.set_loop_end(samples.len() as i32);
            stream
        });
        let player = &sound.parts.as_ref()?.ambience;
        let is_playing_it = if has_designers_stream(player) {
            player.is_playing()
        } else {
            player.get_stream() == Some(stream.clone().upcast())
        };
        if !is_playing_it {
            start(player, stream);
        }
        Some(())
    });
}

/// Fades to a piece of music, or to the mod's that takes its place, unless it is already playing.
pub fn play_music(piece: Piece, mod_music: Option<&MusicDef>) {
    let track = mod_music.and_then(|music| Some((media::stream(&music.track)?, music.volume)));
    with_sound(|sound| {
        let parts = sound.parts.as_mut()?;
        match track {
            Some(_) => parts.music.bind_mut().fade_out(),
            None => parts.music.bind_mut().play_piece(piece),
        }
        parts.track.bind_mut().fade_to(track);
        Some(())
    });
}

/// Starts the music that was asked for before the page had fetched the instruments.
pub fn play_waiting_music() {
    with_sound(|sound| {
        sound.parts.as_mut()?.music.bind_mut().play_waiting_piece();
        Some(())
    });
}

/// Says how much of the hunter's motif to play, from 0 to 100.
pub fn set_hunter_nearness(percent: u32) {
    with_sound(|sound| {
        sound.parts.as_mut()?.music.bind_mut().set_nearness(percent);
        Some(())
    });
}

/// Nothing is played without a device. The engine would never finish a sound, and would report it
/// as leaked at exit.
fn has_audio_device() -> bool {
    AudioServer::singleton().get_driver_name() != "Dummy"
}

/// Plays `stream`, unless a designer has given the player another, which is then played instead.
fn start(player: &Gd<AudioStreamPlayer>, stream: &Gd<AudioStreamWav>) {
    let mut player = player.clone();
    if !has_designers_stream(&player) {
        player.set_stream(stream);
    }
    if has_audio_device() && player.is_inside_tree() {
        player.play();
    }
}

fn has_designers_stream(player: &AudioStreamPlayer) -> bool {
    let stream = player.get_stream();
    stream.is_some_and(|stream| !stream.has_meta(SYNTHESISED_META))
}

fn with_sound(act: impl FnOnce(&mut Sound) -> Option<()>) {
    let tree = Engine::singleton()
        .get_main_loop()
        .and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok());
    if let Some(mut sound) =
        tree.and_then(|tree| tree.get_root()?.try_get_node_as::<Sound>(NODE_PATH))
    {
        act(&mut sound.bind_mut());
    }
}

fn stream(name: &str, samples: &[f32]) -> Gd<AudioStreamWav> {
    let bytes = samples
        .iter()
        .flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes());
    let mut stream = AudioStreamWav::new_gd();
    stream.set_name(name);
    stream.set_meta(SYNTHESISED_META, &true.to_variant());
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_mix_rate(synth::RATE as i32);
    stream.set_data(&Vec::from_iter(bytes).into());
    stream
}
