use std::path::PathBuf;

use godot::classes::ProjectSettings;
use godot::prelude::*;
use kernel::settings::{BATTLE_MENUS, Settings};
use kernel::text;
use kernel::text::Text;

use crate::boundary::tr;
use crate::theme::Wardrobe;
use crate::ui::motion;

const FILE: &str = "user://settings.json";

/// The player's settings, as `Session.settings`. Setting one applies it at once and stores it.
#[derive(GodotClass)]
#[class(no_init)]
pub struct GameSettings {
    settings: Settings,
    wardrobe: Wardrobe,
    trouble: Text,
    /// One of [method ThemeBuilder.style_ids]. Any other changes nothing and sets `problem`.
    #[var(get, set)]
    style: PhantomVar<GString>,
    #[var(get, set)]
    reduced_motion: PhantomVar<bool>,
    /// `"radial"` or `"retro"`. Any other changes nothing and sets `problem`.
    #[var(get, set)]
    battle_menu: PhantomVar<GString>,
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
    fn get_problem(&self) -> GString {
        tr(&self.trouble)
    }
}

impl GameSettings {
    /// Reads the stored settings and applies them. Whatever is wrong with them, the game starts.
    pub fn stored() -> Gd<Self> {
        let (settings, trouble) = match Settings::load(&path()) {
            Ok(settings) => (settings, Text::default()),
            Err(error) => (
                Settings::default(),
                text!(
                    "Your settings could not be read. {cause}",
                    cause = Text::verbatim(error.to_string())
                ),
            ),
        };
        if settings.reduced_motion {
            motion::set_reduced(true);
        }
        let mut stored = Self {
            settings,
            trouble,
            wardrobe: Wardrobe::default(),
            style: PhantomVar::default(),
            reduced_motion: PhantomVar::default(),
            battle_menu: PhantomVar::default(),
            problem: PhantomVar::default(),
        };
        stored.wear(&stored.settings.style.clone());
        Gd::from_object(stored)
    }

    pub fn trouble(&self) -> &Text {
        &self.trouble
    }

    fn wear(&mut self, style_id: &str) -> bool {
        let is_worn = self.wardrobe.wear(style_id);
        if !is_worn {
            self.trouble = text!("There is no style {id}.", id = Text::quoted(style_id));
        }
        is_worn
    }

    fn save(&mut self) {
        let failed = |error: String| {
            text!(
                "This will last only until you quit. {cause}",
                cause = Text::verbatim(error)
            )
        };
        self.trouble = self
            .settings
            .save(&path())
            .err()
            .map(|error| failed(error.to_string()))
            .unwrap_or_default();
    }
}

fn path() -> PathBuf {
    ProjectSettings::singleton()
        .globalize_path(FILE)
        .to_string()
        .into()
}
