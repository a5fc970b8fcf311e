use campaign::content::DEFAULT_ORIGIN;
use campaign::creation::{construct, random_draft};
use campaign::state::Campaign;
use godot::prelude::*;
use godot::tools::try_get_autoload_by_name;

use super::GameState;
use crate::content_db::shipped_content;
use crate::settings::GameSettings;

const AUTOLOAD: &str = "Session";
const SAMPLE_SEED: i64 = 8_675_309;

/// The `Session` autoload, which holds the campaign being played and the player's settings.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct GameSession {
    base: Base<Node>,
    /// Null until a campaign begins.
    #[var]
    state: Option<Gd<GameState>>,
    /// Read and applied when the game starts.
    #[var(no_set)]
    settings: Option<Gd<GameSettings>>,
}

#[godot_api]
impl INode for GameSession {
    fn ready(&mut self) {
        self.settings = Some(GameSettings::stored());
    }
}

impl GameSession {
    pub fn settings() -> Gd<GameSettings> {
        let session = try_get_autoload_by_name::<Self>(AUTOLOAD).ok();
        session
            .and_then(|it| it.bind().settings.clone())
            .unwrap_or_else(GameSettings::stored)
    }

    pub fn play(state: Gd<GameState>) {
        if let Ok(mut session) = try_get_autoload_by_name::<Self>(AUTOLOAD) {
            session.bind_mut().state = Some(state);
        }
    }

    /// What a screen shows when it was given no state: the campaign being played, or else a
    /// sample, so that the screen also runs alone.
    pub fn current_or_sample() -> Gd<GameState> {
        let session = try_get_autoload_by_name::<Self>(AUTOLOAD).ok();
        let current = session.and_then(|session| session.bind().state.clone());
        current.unwrap_or_else(Self::sample)
    }

    fn sample() -> Gd<GameState> {
        let content = shipped_content();
        let origin = content.origin(DEFAULT_ORIGIN).cloned().unwrap_or_default();
        let draft = random_draft(&content, &origin, SAMPLE_SEED);
        let campaign = construct(&origin, draft.choices())
            .map(|leader| Campaign::begin(&content, &origin, leader));
        GameState::wrap(campaign.unwrap_or_default(), content)
    }
}
