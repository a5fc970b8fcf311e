pub mod keys;

use godot::classes::display_server::WindowMode;
use godot::classes::{DisplayServer, Engine, Theme};
use godot::prelude::*;
use kernel::settings::{BATTLE_MENUS, Settings};
use kernel::style::Shade;
use kernel::text;
use kernel::text::Text;

use crate::boundary::{self, tr};
use crate::sound::Bus;
use crate::sources;
use crate::state::native_path;
use crate::theme::Wardrobe;
use crate::ui::motion;

const LARGEST_TEXT: i64 = 150;
const FILE: &str = "user://settings.json";

/// The player's settings, as `Session.settings`. Setting one applies it at once and stores it.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct GameSettings {
    settings: Settings,
    wardrobe: Wardrobe,
    trouble: Text,
    /// One of [method ThemeBuilder.style_ids], or a mod's `source:id`. Any other changes nothing and sets `problem`.
    #[var(get, set)]
    style: PhantomVar<GString>,
    #[var(get, set)]
    reduced_motion: PhantomVar<bool>,
    /// `"radial"` or `"retro"`. Any other changes nothing and sets `problem`.
    #[var(get, set)]
    battle_menu: PhantomVar<GString>,
    /// A percentage, from 100 to 120.
    #[var(get, set)]
    text_size: PhantomVar<i64>,
    /// From 0 to 100.
    #[var(get, set)]
    effects_volume: PhantomVar<i64>,
    /// From 0 to 100.
    #[var(get, set)]
    ambience_volume: PhantomVar<i64>,
    #[var(get, set)]
    fullscreen: PhantomVar<bool>,
    /// Turning them on shows each of them once more.
    #[var(get, set)]
    hints: PhantomVar<bool>,
    /// The ids of the mods that new campaigns are played with, and whose styles are on offer.
    #[var(get, set)]
    sources: PhantomVar<VarArray>,
    /// What went wrong when the settings were last read or changed, or `""`.
    #[var(get, no_set)]
    problem: PhantomVar<GString>,
}

#[godot_api]
impl GameSettings {
    #[func]
    pub fn get_style(&self) -> GString {
        self.wardrobe.style_id().into()
    }

    #[func]
    pub fn set_style(&mut self, style_id: GString) {
        if self.wear(&style_id.to_string()) {
            self.settings.style = style_id.to_string();
            self.save();
        }
    }

    #[func]
    pub fn get_reduced_motion(&self) -> bool {
        self.settings.reduced_motion
    }

    #[func]
    pub fn set_reduced_motion(&mut self, is_reduced: bool) {
        self.settings.reduced_motion = is_reduced;
        motion::set_reduced(is_reduced);
        self.save();
    }

    #[func]
    pub fn get_battle_menu(&self) -> GString {
        BATTLE_MENUS
            .into_iter()
            .find(|it| *it == self.settings.battle_menu)
            .unwrap_or(BATTLE_MENUS[0])
            .into()
    }

    #[func]
    pub fn set_battle_menu(&mut self, menu: GString) {
        let menu = menu.to_string();
        if BATTLE_MENUS.contains(&menu.as_str()) {
            self.settings.battle_menu = menu;
            self.save();
        } else {
            self.trouble = text!("There is no battle menu {id}.", id = Text::quoted(&menu));
        }
    }

    #[func]
    pub fn get_text_size(&self) -> i64 {
        self.settings.text_size.into()
    }

    #[func]
    pub fn set_text_size(&mut self, value: i64) {
        self.settings.text_size = value.clamp(100, LARGEST_TEXT) as u32;
        self.wardrobe.set_text_size(self.settings.text_size);
        self.save();
    }

    #[func]
    pub fn get_effects_volume(&self) -> i64 {
        self.settings.effects_volume.into()
    }

    #[func]
    pub fn set_effects_volume(&mut self, value: i64) {
        self.settings.effects_volume = value.clamp(0, 100) as u32;
        self.apply_volumes();
        self.save();
    }

    #[func]
    pub fn get_ambience_volume(&self) -> i64 {
        self.settings.ambience_volume.into()
    }

    #[func]
    pub fn set_ambience_volume(&mut self, value: i64) {
        self.settings.ambience_volume = value.clamp(0, 100) as u32;
        self.apply_volumes();
        self.save();
    }

    #[func]
    pub fn get_fullscreen(&self) -> bool {
        self.settings.fullscreen
    }

    #[func]
    pub fn set_fullscreen(&mut self, value: bool) {
        self.settings.fullscreen = value;
        self.apply_window_mode();
        self.save();
    }

    #[func]
    pub fn get_hints(&self) -> bool {
        self.settings.hints
    }

    #[func]
    pub fn set_hints(&mut self, value: bool) {
        self.settings.hints = value;
        if value {
            self.settings.hints_seen.clear();
        }
        self.save();
    }

    #[func]
    fn get_sources(&self) -> VarArray {
        boundary::strings(&self.settings.sources)
    }

    #[func]
    fn set_sources(&mut self, source_ids: VarArray) {
        self.use_sources(source_ids.iter_shared().map(|it| it.to_string()));
    }

    /// Puts an action on the key of this name, such as `"F"`. An action that had that key takes the
    /// old one. False, with `problem` set, for an action or a key that can't be bound.
    #[func]
    pub fn bind_key(&mut self, action: GString, key: GString) -> bool {
        match keys::rebind(&action.to_string(), &key.to_string()) {
            Ok(changed) => {
                self.settings.keys.extend(changed);
                self.save();
                true
            }
            Err(refusal) => {
                self.trouble = refusal;
                false
            }
        }
    }

    #[func]
    pub fn reset_keys(&mut self) {
        keys::reset();
        self.settings.keys.clear();
        self.save();
    }

    #[func]
    fn get_problem(&self) -> GString {
        tr(&self.trouble)
    }
}

impl GameSettings {
    /// Reads the stored settings and applies them. Whatever is wrong with them, the game starts.
    pub fn stored() -> Gd<Self> {
        let (settings, trouble) = match Settings::load(&native_path(FILE)) {
            Ok(settings) => (settings, Text::default()),
            Err(error) => (
                Settings::default(),
                text!(
                    "Your settings could not be read. {cause}",
                    cause = error.text()
                ),
            ),
        };
        let mut stored = Self {
            settings,
            trouble,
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
        for (action, key) in stored.settings.keys.clone() {
            if let Err(refusal) = keys::rebind(&action, &key) {
                stored.trouble = refusal;
            }
        }
        Gd::from_object(stored)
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

    fn offer_styles(&mut self) {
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

    fn apply_volumes(&self) {
        Bus::Effects.set_volume(self.settings.effects_volume);
        Bus::Ambience.set_volume(self.settings.ambience_volume);
    }

    fn apply_window_mode(&self) {
        let mode = if self.settings.fullscreen {
            WindowMode::FULLSCREEN
        } else {
            WindowMode::WINDOWED
        };
        DisplayServer::singleton().window_set_mode(mode);
    }

    fn wear(&mut self, style_id: &str) -> bool {
        let is_worn = self.wardrobe.wear(style_id);
        if !is_worn {
            self.trouble = text!("There is no style {id}.", id = Text::quoted(style_id));
        }
        is_worn
    }

    fn save(&mut self) {
        let failed =
            |error: Text| text!("This will last only until you quit. {cause}", cause = error);
        self.trouble = self
            .settings
            .save(&native_path(FILE))
            .err()
            .map(|error| failed(error.text()))
            .unwrap_or_default();
    }
}
