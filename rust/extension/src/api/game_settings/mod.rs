mod applying;
pub mod keys;

use godot::prelude::*;
use kernel::settings::{BATTLE_MENUS, BATTLE_SPEEDS, Settings};
use kernel::store::SharedFile;
use kernel::text;
use kernel::text::Text;

use crate::boundary::{self, tr};
use crate::theme::ThemeSwitcher;
use crate::ui::motion;

const LARGEST_TEXT: i64 = 150;

/// The player's settings, as `Session.settings`. Setting one applies it at once and stores it.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct GameSettings {
    settings: Settings,
    file: SharedFile<Settings>,
    theme_switcher: ThemeSwitcher,
    last_error: Text,
    /// The visual style: one of [method ThemeBuilder.style_ids], or a mod's `source:id`. Any other
    /// value changes nothing and sets `problem`.
    #[var(get, set)]
    style: PhantomVar<GString>,
    /// Whether animations are skipped.
    #[var(get, set)]
    reduced_motion: PhantomVar<bool>,
    /// The battle menu's layout, `"radial"` or `"retro"`. Any other value changes nothing and sets
    /// `problem`.
    #[var(get, set)]
    battle_menu: PhantomVar<GString>,
    /// How fast battles are played back, as a percentage from 100 to 300.
    #[var(get, set)]
    battle_speed: PhantomVar<i64>,
    /// The size of text, as a percentage from 100 to 150.
    #[var(get, set)]
    text_size: PhantomVar<i64>,
    /// The volume of the music, from 0 to 100.
    #[var(get, set)]
    music_volume: PhantomVar<i64>,
    /// The volume of sound effects, from 0 to 100.
    #[var(get, set)]
    effects_volume: PhantomVar<i64>,
    /// The volume of the background sound, from 0 to 100.
    #[var(get, set)]
    ambience_volume: PhantomVar<i64>,
    /// Whether the window fills the screen.
    #[var(get, set)]
    fullscreen: PhantomVar<bool>,
    /// Whether hints are shown. Turning them on shows each one again.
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
        self.theme_switcher.style_id().into()
    }

    #[func]
    pub fn set_style(&mut self, style_id: GString) {
        if self.switch_style(&style_id.to_string()) {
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
            .find(|menu| *menu == self.settings.battle_menu)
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
            self.last_error = text!("There is no battle menu {id}.", id = Text::quoted(&menu));
        }
    }

    #[func]
    pub fn get_battle_speed(&self) -> i64 {
        within_battle_speeds(self.settings.battle_speed.into()).into()
    }

    #[func]
    pub fn set_battle_speed(&mut self, percent: i64) {
        self.settings.battle_speed = within_battle_speeds(percent);
        self.save();
    }

    #[func]
    pub fn get_text_size(&self) -> i64 {
        self.settings.text_size.into()
    }

    #[func]
    pub fn set_text_size(&mut self, value: i64) {
        self.settings.text_size = value.clamp(100, LARGEST_TEXT) as u32;
        self.theme_switcher.set_text_size(self.settings.text_size);
        self.save();
    }

    #[func]
    pub fn get_music_volume(&self) -> i64 {
        self.settings.music_volume.into()
    }

    #[func]
    pub fn set_music_volume(&mut self, value: i64) {
        self.settings.music_volume = value.clamp(0, 100) as u32;
        self.apply_volumes();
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
        self.set_active_sources(source_ids.iter_shared().map(|id| id.to_string()));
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
                self.last_error = refusal;
                false
            }
        }
    }

    /// Puts every action back on its default key.
    #[func]
    pub fn reset_keys(&mut self) {
        keys::reset();
        self.settings.keys.clear();
        self.save();
    }

    #[func]
    fn get_problem(&self) -> GString {
        tr(&self.last_error)
    }
}

fn within_battle_speeds(percent: i64) -> u32 {
    let [slowest, .., fastest] = BATTLE_SPEEDS;
    percent.clamp(slowest.into(), fastest.into()) as u32
}
