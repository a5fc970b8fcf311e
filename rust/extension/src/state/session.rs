use campaign::content::Content;
use campaign::save::Store;
use campaign::scenario::Scenario;
use godot::prelude::*;
use godot::tools::try_get_autoload_by_name;
use kernel::store::StoreError;

use super::autosave::Autosave;
use super::{GameState, native_path};
use crate::settings::GameSettings;
use crate::sources::shipped_content;

const AUTOLOAD: &str = "Session";
const SAVES: &str = "user://saves";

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
    /// With the state that it is for, since a script may swap `state` for one that is not the slot's.
    autosave: Option<(Autosave, Gd<GameState>)>,
    trouble: Option<StoreError>,
}

#[godot_api]
impl INode for GameSession {
    fn ready(&mut self) {
        self.settings = Some(GameSettings::stored());
    }

    fn process(&mut self, _delta: f32) {
        let Some((autosave, state)) = self.autosave.as_mut().filter(|(it, _)| !it.is_writing())
        else {
            return;
        };
        self.trouble = autosave.finish().or(self.trouble.take());
        let mut state = state.bind_mut();
        if let Some(reason) = state.take_autosave() {
            autosave.begin(state.as_run().clone(), reason);
        }
    }

    fn exit_tree(&mut self) {
        if let Some(error) = self.save_now() {
            godot_error!("{error}");
        }
    }
}

impl GameSession {
    pub fn settings() -> Gd<GameSettings> {
        Self::with(|it| it.settings.clone())
            .flatten()
            .unwrap_or_else(GameSettings::stored)
    }

    pub fn store() -> Store {
        Store::open(native_path(SAVES))
    }

    /// Makes `state` the campaign being played, saved from now on in `slot` if there is one.
    pub fn play(state: Option<Gd<GameState>>, slot: Option<String>) {
        Self::with(|session| {
            let unfinished = session.autosave.as_mut().and_then(|(it, _)| it.finish());
            session.trouble = unfinished.or(session.trouble.take());
            session.autosave = slot
                .map(|it| Autosave::new(Self::store(), it))
                .zip(state.clone());
            session.state = state;
        });
    }

    pub fn current() -> Option<Gd<GameState>> {
        Self::with(|session| session.state.clone())?
    }

    pub fn slot() -> Option<String> {
        Self::with(|session| Some(session.autosave.as_ref()?.0.slot.clone()))?
    }

    /// Saves the campaign being played, and waits until that is done.
    pub fn save() -> Result<(), StoreError> {
        Self::with(Self::save_now).flatten().map_or(Ok(()), Err)
    }

    /// What went wrong with an autosave since this was last asked.
    pub fn take_trouble() -> Option<StoreError> {
        Self::with(|session| session.trouble.take())?
    }

    /// What a screen shows when it was given no state: the campaign being played, or else a
    /// sample, so that the screen also runs alone.
    pub fn current_or_sample() -> Gd<GameState> {
        Self::current_or(|_| Scenario::default())
    }

    pub fn current_or(sample: fn(&Content) -> Scenario) -> Gd<GameState> {
        Self::current().unwrap_or_else(|| {
            let content = shipped_content();
            GameState::begin(
                sample(&content).start(&content).unwrap_or_default(),
                content,
            )
        })
    }

    fn with<T>(act: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mut session = try_get_autoload_by_name::<Self>(AUTOLOAD).ok()?;
        Some(act(&mut session.bind_mut()))
    }

    fn save_now(&mut self) -> Option<StoreError> {
        let (autosave, state) = self.autosave.as_mut()?;
        autosave.save_now(state.bind().as_run())
    }
}
