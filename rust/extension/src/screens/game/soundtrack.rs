//! Chooses the music for the screen that is showing.

use campaign::view::mood::{Mood, hunter_nearness};
use godot::classes::Control;
use godot::prelude::*;
use music::Piece;

use super::ScreenKind;
use crate::api::GameSession;
use crate::screens::sky::SkyMap;
use crate::sound;

/// Plays the piece that suits a screen. A menu within a campaign has the piece of the place that it
/// was opened from.
pub fn follow_screen(screen: &Gd<Control>, screen_kind: ScreenKind) {
    let state = GameSession::current();
    let state = state.as_ref().map(Gd::bind);
    sound::set_hunter_nearness(
        state
            .as_ref()
            .map_or(0, |state| hunter_nearness(state.campaign())),
    );
    let mood = state.map(|state| Mood::of(state.content(), state.campaign()));
    let is_camp = screen_kind == ScreenKind::Aboard && screen.clone().try_cast::<SkyMap>().is_err();
    sound::play_music(match mood {
        None => Piece::Title,
        Some(_) if is_camp => Piece::Camp,
        Some(Mood::Sky) => Piece::Sky,
        Some(Mood::Ground) => Piece::Ground,
        Some(Mood::Battle) => Piece::Battle,
        Some(Mood::Boss) => Piece::Boss,
        Some(Mood::Victory) => Piece::Victory,
        Some(Mood::Defeat) => Piece::Defeat,
    });
}
