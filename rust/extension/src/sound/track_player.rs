//! Plays a mod's recorded music.

use godot::classes::{AudioStream, AudioStreamPlayer, Tween};
use godot::prelude::*;

const FADE_SECONDS: f64 = 1.5;

/// Plays a mod's track while the game's own music is silent.
#[derive(GodotClass)]
#[class(init, base = AudioStreamPlayer)]
pub struct TrackPlayer {
    base: Base<AudioStreamPlayer>,
    track: Option<Gd<AudioStream>>,
    fade: Option<Gd<Tween>>,
}

#[godot_api]
impl TrackPlayer {
    /// Returns the full name of the mod's track that was last asked for, or `""`.
    #[func]
    fn current_track(&self) -> GString {
        self.track
            .as_ref()
            .map(|track| track.get_name())
            .unwrap_or_default()
    }
}

impl TrackPlayer {
    /// Fades in a track to a percentage of its volume, or fades out the one that is playing.
    pub fn fade_to(&mut self, wanted: Option<(Gd<AudioStream>, u8)>) {
        let (track, percent) = wanted.unzip();
        if track == self.track {
            return;
        }
        self.track.clone_from(&track);
        self.fade
            .take()
            .into_iter()
            .for_each(|mut fade| fade.kill());
        let mut player = self.to_gd().upcast::<AudioStreamPlayer>();
        if let Some(track) = &track {
            player.set_stream(track);
            player.set_volume_linear(0.0);
            if super::has_audio_device() {
                player.play();
            }
        }
        let volume = f32::from(percent.unwrap_or(0)) / 100.0;
        let mut fade = player.create_tween();
        fade.tween_property(&player, "volume_linear", &volume.to_variant(), FADE_SECONDS);
        if track.is_none() {
            fade.tween_callback(&player.callable("stop"));
        }
        self.fade = Some(fade);
    }
}
