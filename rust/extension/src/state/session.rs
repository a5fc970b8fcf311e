use campaign::content::Content;
use campaign::save::Store;
use campaign::scenario::Scenario;
use godot::prelude::*;
use godot::tools::try_get_autoload_by_name;
use kernel::text::Text;

use super::GameState;
use super::autosave::{Autosave, Saved};
use crate::boundary::{native_path, tr};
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
    /// A disk that stays full is reported once, and not at every autosave.
    last_trouble: Option<Text>,
}

#[godot_api]
impl INode for GameSession {
    fn ready(&mut self) {
        self.settings = Some(GameSettings::stored());
    }

    fn process(&mut self, _delta: f32) {
        if self.is_writing() {
            return;
        }
        self.finish_writing();
        if let Some((autosave, state)) = &mut self.autosave {
            let due = state.bind_mut().take_autosave();
            if let Some(Err(error)) =
                due.map(|it| autosave.begin(state.bind().as_run().clone(), it))
            {
                self.report(Err(error));
            }
        }
        let is_writing = self.is_writing();
        self.base_mut().set_process(is_writing);
    }

    fn exit_tree(&mut self) {
        if let Err(error) = self.save_now() {
            godot_error!("{error}");
        }
    }
}

#[godot_api]
impl GameSession {
    /// An autosave could not be written, for a reason other than the last one's.
    #[signal]
    pub fn autosave_failed(why: GString);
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
            session.finish_writing();
            state
                .iter()
                .for_each(|it| GameState::wake(it, &session.to_gd().upcast()));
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
    pub fn save() -> Saved {
        Self::with(Self::save_now).unwrap_or(Ok(()))
    }

    pub fn autoload() -> Option<Gd<Self>> {
        try_get_autoload_by_name(AUTOLOAD).ok()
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
        Some(act(&mut Self::autoload()?.bind_mut()))
    }

    fn save_now(&mut self) -> Saved {
        self.autosave.as_mut().map_or(Ok(()), |(autosave, state)| {
            autosave.save_now(state.bind().as_run())
        })
    }

    fn is_writing(&self) -> bool {
        self.autosave
            .as_ref()
            .is_some_and(|(it, _)| it.is_writing())
    }

    fn finish_writing(&mut self) {
        if let Some(saved) = self.autosave.as_mut().and_then(|(it, _)| it.finish()) {
            self.report(saved);
        }
    }

    fn report(&mut self, saved: Saved) {
        let trouble = saved.err().map(|it| it.text());
        let before = std::mem::replace(&mut self.last_trouble, trouble.clone());
        if let Some(why) = trouble.filter(|it| before.as_ref() != Some(it)) {
            self.signals().autosave_failed().emit(&tr(&why));
        }
    }
}
