//! Reading the settings, putting them into effect, and storing them.

use std::collections::BTreeMap;

use godot::classes::display_server::WindowMode;
use godot::classes::{DisplayServer, Engine, Theme};
use godot::prelude::*;
use kernel::store::SharedFile;
use kernel::style::Shade;
use kernel::text;
use kernel::text::Text;

use super::{GameSettings, LARGEST_TEXT, keys};
use crate::boundary::native_path;
use crate::sound::Bus;
use crate::sources;
use crate::theme::Wardrobe;
use crate::ui::motion;

const FILE: &str = "user://settings.json";

impl GameSettings {
    /// Reads the stored settings and applies them. Whatever is wrong with them, the game starts.
    pub fn stored() -> Gd<Self> {
        let (file, settings, error) = SharedFile::open(native_path(FILE));
        let trouble = error.map(|error| {
            text!(
                "Your settings could not be read. {cause}",
                cause = error.text()
            )
        });
        let mut stored = Self {
            settings,
            file,
            trouble: trouble.unwrap_or_default(),
            wardrobe: Wardrobe::default(),
            style: PhantomVar::default(),
            reduced_motion: PhantomVar::default(),
            battle_menu: PhantomVar::default(),
            text_size: PhantomVar::default(),
            effects_volume: PhantomVar::default(),
            ambience_volume: PhantomVar::default(),
            fullscreen: PhantomVar::default(),
            hints: PhantomVar::default(),
            sources: PhantomVar::default(),
            problem: PhantomVar::default(),
        };
        // The editor's theme, window and keys are not the game's to change.
        if Engine::singleton().is_editor_hint() {
            return Gd::from_object(stored);
        }
        if !stored.settings.sources.is_empty() {
            stored.offer_styles();
        }
        stored.wear(&stored.settings.style.clone());
        stored
            .wardrobe
            .set_text_size(stored.settings.text_size.clamp(100, LARGEST_TEXT as u32));
        stored.apply_volumes();
        if stored.settings.reduced_motion {
            motion::set_reduced(true);
        }
        if stored.settings.fullscreen {
            stored.apply_window_mode();
        }
        stored.apply_keys();
        Gd::from_object(stored)
    }

    /// The key's name, for each action whose key has been changed.
    pub fn changed_keys(&self) -> &BTreeMap<String, String> {
        &self.settings.keys
    }

    pub fn restore_keys(&mut self, keys: BTreeMap<String, String>) {
        self.settings.keys = keys;
        self.save();
        self.apply_keys();
    }

    fn apply_keys(&mut self) {
        for (action, key) in &self.settings.keys {
            if let Err(refusal) = keys::rebind(action, key) {
                self.trouble = refusal;
            }
        }
    }

    /// For as long as a screen wants it. It is not stored.
    pub fn shade_paper(&mut self, shade: Option<Shade>) {
        self.wardrobe.set_shade(shade);
    }

    pub fn trouble(&self) -> &Text {
        &self.trouble
    }

    pub fn source_ids(&self) -> Vec<String> {
        self.settings.sources.iter().cloned().collect()
    }

    pub fn use_sources(&mut self, source_ids: impl IntoIterator<Item = String>) {
        self.settings.sources = source_ids.into_iter().collect();
        self.offer_styles();
        self.save();
    }

    /// Each style on offer, with its theme.
    pub fn samples(&self) -> Vec<(GString, Gd<Theme>)> {
        let sampled = |id: String| Some((GString::from(&id), self.wardrobe.sample(&id)?));
        self.wardrobe
            .style_ids()
            .into_iter()
            .filter_map(sampled)
            .collect()
    }

    pub(super) fn offer_styles(&mut self) {
        self.wardrobe
            .offer(&sources::content_with(&self.source_ids()).0.styles);
    }

    pub fn wants_hint(&self, id: &str) -> bool {
        self.settings.hints && !self.settings.hints_seen.contains(id)
    }

    pub fn see_hint(&mut self, id: &str) {
        self.settings.hints_seen.insert(id.to_owned());
        self.save();
    }

    pub(super) fn apply_volumes(&self) {
        Bus::Effects.set_volume(self.settings.effects_volume);
        Bus::Ambience.set_volume(self.settings.ambience_volume);
    }

    pub(super) fn apply_window_mode(&self) {
        let mode = if self.settings.fullscreen {
            WindowMode::FULLSCREEN
        } else {
            WindowMode::WINDOWED
        };
        DisplayServer::singleton().window_set_mode(mode);
    }

    pub(super) fn wear(&mut self, style_id: &str) -> bool {
        let is_worn = self.wardrobe.wear(style_id);
        if !is_worn {
            self.trouble = text!("There is no style {id}.", id = Text::quoted(style_id));
        }
        is_worn
    }

    pub(super) fn save(&mut self) {
        let failed =
            |error: Text| text!("This will last only until you quit. {cause}", cause = error);
        self.trouble = self
            .file
            .save(&self.settings)
            .err()
            .map(|error| failed(error.text()))
            .unwrap_or_default();
    }
}
