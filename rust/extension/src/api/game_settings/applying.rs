//! Reads the settings, applies them and stores them.

use std::collections::BTreeMap;

use godot::classes::display_server::WindowMode;
use godot::classes::{DisplayServer, Engine, Theme};
use godot::prelude::*;
use kernel::store::SharedFile;
use kernel::style::{Shade, StyleFile};
use kernel::text;
use kernel::text::Text;

use super::{GameSettings, LARGEST_TEXT, keys};
use crate::boundary::native_path;
use crate::sound::Bus;
use crate::sources;
use crate::theme::ThemeSwitcher;
use crate::ui::motion;

const FILE: &str = "user://settings.json";

impl GameSettings {
    /// Reads the stored settings and applies them. It never fails, so that the game always starts;
    /// any problem is kept in [`Self::last_error`].
    pub fn load_and_apply() -> Gd<Self> {
        let (file, settings, error) = SharedFile::open(native_path(FILE));
        let last_error = error.map(|error| {
            text!(
                "Your settings could not be read. {cause}",
                cause = error.text()
            )
        });
        let mut loaded = Self {
            settings,
            file,
            last_error: last_error.unwrap_or_default(),
            theme_switcher: ThemeSwitcher::default(),
            style: PhantomVar::default(),
            reduced_motion: PhantomVar::default(),
            battle_menu: PhantomVar::default(),
            battle_speed: PhantomVar::default(),
            text_size: PhantomVar::default(),
            music_volume: PhantomVar::default(),
            effects_volume: PhantomVar::default(),
            ambience_volume: PhantomVar::default(),
            fullscreen: PhantomVar::default(),
            hints: PhantomVar::default(),
            sources: PhantomVar::default(),
            problem: PhantomVar::default(),
        };
        // The editor's theme, window and keys are not the game's to change.
        if Engine::singleton().is_editor_hint() {
            return Gd::from_object(loaded);
        }
        if !loaded.settings.sources.is_empty() {
            loaded.load_mod_styles();
        }
        loaded.switch_style(&loaded.settings.style.clone());
        loaded
            .theme_switcher
            .set_text_size(loaded.settings.text_size.clamp(100, LARGEST_TEXT as u32));
        loaded.apply_volumes();
        if loaded.settings.reduced_motion {
            motion::set_reduced(true);
        }
        if loaded.settings.fullscreen {
            loaded.apply_window_mode();
        }
        loaded.apply_keys();
        Gd::from_object(loaded)
    }

    /// Returns the key's name for each action that the player has rebound.
    pub fn changed_keys(&self) -> &BTreeMap<String, String> {
        &self.settings.keys
    }

    /// Stores and applies bindings that [`Self::changed_keys`] returned earlier.
    pub fn restore_keys(&mut self, keys: BTreeMap<String, String>) {
        self.settings.keys = keys;
        self.save();
        self.apply_keys();
    }

    fn apply_keys(&mut self) {
        for (action, key) in &self.settings.keys {
            if let Err(refusal) = keys::rebind(action, key) {
                self.last_error = refusal;
            }
        }
    }

    /// Recolours the theme's paper until this is called with `None`. The shade is not stored.
    pub fn shade_paper(&mut self, shade: Option<Shade>) {
        self.theme_switcher.set_shade(shade);
    }

    /// Keeps text at this percentage or more, whatever the setting is. It is not stored.
    pub fn set_least_text_size(&mut self, percent: u32) {
        self.theme_switcher.set_least_text_size(percent);
    }

    /// Shows the game in one of `styles`, and doesn't store the choice.
    pub fn try_style(&mut self, styles: &[StyleFile], style_id: &str) {
        self.theme_switcher.set_mod_styles(styles);
        self.switch_style(style_id);
    }

    /// Returns what went wrong with the last read or change. It is empty if nothing did.
    pub fn last_error(&self) -> &Text {
        &self.last_error
    }

    /// Returns the ids of the mods that new campaigns use.
    pub fn source_ids(&self) -> Vec<String> {
        self.settings.sources.iter().cloned().collect()
    }

    /// Sets and stores the mods that new campaigns use, and makes their styles available.
    pub fn set_active_sources(&mut self, source_ids: impl IntoIterator<Item = String>) {
        self.settings.sources = source_ids.into_iter().collect();
        self.load_mod_styles();
        self.save();
    }

    /// Returns the id and theme of each style that the player can choose.
    pub fn style_previews(&self) -> Vec<(GString, Gd<Theme>)> {
        let with_theme =
            |id: String| Some((GString::from(&id), self.theme_switcher.theme_for(&id)?));
        self.theme_switcher
            .style_ids()
            .into_iter()
            .filter_map(with_theme)
            .collect()
    }

    /// Makes the styles of the enabled mods available.
    pub(super) fn load_mod_styles(&mut self) {
        self.theme_switcher
            .set_mod_styles(&sources::switch_on(&self.source_ids()).styles);
    }

    /// Returns whether hints are on and this one has not been shown yet.
    pub fn is_hint_unseen(&self, id: &str) -> bool {
        self.settings.hints && !self.settings.hints_seen.contains(id)
    }

    /// Records that a hint was shown, so that it isn't shown again.
    pub fn mark_hint_seen(&mut self, id: &str) {
        self.settings.hints_seen.insert(id.to_owned());
        self.save();
    }

    /// Sets the audio buses to the chosen volumes.
    pub(super) fn apply_volumes(&self) {
        Bus::Music.set_volume(self.settings.music_volume);
        Bus::Effects.set_volume(self.settings.effects_volume);
        Bus::Ambience.set_volume(self.settings.ambience_volume);
    }

    /// Makes the window fullscreen or not, as chosen.
    pub(super) fn apply_window_mode(&self) {
        let mode = if self.settings.fullscreen {
            WindowMode::FULLSCREEN
        } else {
            WindowMode::WINDOWED
        };
        DisplayServer::singleton().window_set_mode(mode);
    }

    /// Applies a style. For an unknown one it sets the last error and returns false.
    pub(super) fn switch_style(&mut self, style_id: &str) -> bool {
        let is_applied = self.theme_switcher.switch_style(style_id);
        if !is_applied {
            self.last_error = text!("There is no style {id}.", id = Text::quoted(style_id));
        }
        is_applied
    }

    /// Writes the settings to disk. A failure becomes the last error, and a success clears that.
    pub(super) fn save(&mut self) {
        let failed =
            |error: Text| text!("This will last only until you quit. {cause}", cause = error);
        self.last_error = self
            .file
            .save(&self.settings)
            .err()
            .map(|error| failed(error.text()))
            .unwrap_or_default();
    }
}
