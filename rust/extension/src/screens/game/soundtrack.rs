//! Chooses the music for the screen that is showing.

use campaign::content::Mood;
use campaign::view::mood::{hunter_nearness, mod_music};
use godot::classes::Control;
use godot::prelude::*;
use music::Piece;

use super::ScreenKind;
use crate::api::GameSession;
use crate::screens::sky::SkyMap;
use crate::{sound, sources};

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
    let is_camp = screen_kind == ScreenKind::Aboard && screen.clone().try_cast::<SkyMap>().is_err();
    let mood = match &state {
        None => Mood::Title,
        Some(_) if is_camp => Mood::Camp,
        Some(state) => Mood::of(state.content(), state.campaign()),
    };
    // With no mod on, the title has no need to wait for the content.
    let has_mods = !GameSession::settings().bind().source_ids().is_empty();
    let modded = has_mods.then(sources::switched_on);
    let content = state
        .as_ref()
        .map(|state| state.content())
        .or(modded.as_ref());
    let campaign = state.as_ref().map(|state| state.campaign());
    let piece = match mood {
        Mood::Title => Piece::Title,
        Mood::Camp => Piece::Camp,
        Mood::Sky => Piece::Sky,
        Mood::Ground => Piece::Ground,
        Mood::Battle => Piece::Battle,
        Mood::Boss => Piece::Boss,
        Mood::Victory => Piece::Victory,
        Mood::Defeat => Piece::Defeat,
    };
    sound::play_music(
        piece,
        content.and_then(|content| mod_music(content, campaign, mood)),
    );
}
