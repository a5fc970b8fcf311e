//! The settings that are a row of buttons, of which one is on.

use godot::classes::Button;
use godot::prelude::*;
use kernel::settings::{BATTLE_MENUS, BATTLE_SPEEDS};

use crate::api::GameSettings;
use crate::boundary::parts::parts;

const TEXT_SIZE_STEP: i64 = 10;
const VOLUME_STEP: i64 = 25;

parts! {
    /// The buttons of every such setting.
    pub struct OptionRowParts {
        full_motion: Gd<Button> = "FullMotion",
        reduced_motion: Gd<Button> = "ReducedMotion",
        menus: [Gd<Button>; 2] = "Menu",
        speeds: [Gd<Button>; BATTLE_SPEEDS.len()] = "Speed",
        text_sizes: [Gd<Button>; 6] = "TextSize",
        music: [Gd<Button>; 5] = "Music",
        effects: [Gd<Button>; 5] = "Effects",
        ambience: [Gd<Button>; 5] = "Ambience",
        windows: [Gd<Button>; 2] = "Window",
        hints: [Gd<Button>; 2] = "Hints",
    }
}

/// One setting's buttons, with the functions that read and change it.
pub struct OptionRow {
    pub buttons: Vec<Gd<Button>>,
    selected_index: fn(&GameSettings) -> i64,
    pub select: fn(&mut GameSettings, usize),
}

impl OptionRowParts {
    /// Pairs each row of buttons with its setting.
    pub fn all(&self) -> Vec<OptionRow> {
        let option_row = |buttons: &[Gd<Button>], selected_index, select| OptionRow {
            buttons: buttons.into(),
            selected_index,
            select,
        };
        vec![
            option_row(
                &[self.full_motion.clone(), self.reduced_motion.clone()],
                |settings| settings.get_reduced_motion().into(),
                |settings, place| settings.set_reduced_motion(place == 1),
            ),
            option_row(
                &self.menus,
                |settings| (settings.get_battle_menu() == BATTLE_MENUS[1]).into(),
                |settings, place| settings.set_battle_menu(BATTLE_MENUS[place].into()),
            ),
            option_row(
                &self.speeds,
                |settings| {
                    BATTLE_SPEEDS
                        .partition_point(|&speed| i64::from(speed) < settings.get_battle_speed())
                        as i64
                },
                |settings, place| settings.set_battle_speed(BATTLE_SPEEDS[place].into()),
            ),
            option_row(
                &self.text_sizes,
                |settings| (settings.get_text_size() - 100) / TEXT_SIZE_STEP,
                |settings, place| settings.set_text_size(100 + TEXT_SIZE_STEP * place as i64),
            ),
            option_row(
                &self.music,
                |settings| settings.get_music_volume() / VOLUME_STEP,
                |settings, place| settings.set_music_volume(VOLUME_STEP * place as i64),
            ),
            option_row(
                &self.effects,
                |settings| settings.get_effects_volume() / VOLUME_STEP,
                |settings, place| settings.set_effects_volume(VOLUME_STEP * place as i64),
            ),
            option_row(
                &self.ambience,
                |settings| settings.get_ambience_volume() / VOLUME_STEP,
                |settings, place| settings.set_ambience_volume(VOLUME_STEP * place as i64),
            ),
            option_row(
                &self.windows,
                |settings| settings.get_fullscreen().into(),
                |settings, place| settings.set_fullscreen(place == 1),
            ),
            option_row(
                &self.hints,
                |settings| (!settings.get_hints()).into(),
                |settings, place| settings.set_hints(place == 0),
            ),
        ]
    }
}

impl OptionRow {
    /// Presses the button that matches the current setting.
    pub fn bind(&mut self, settings: &GameSettings) {
        let selected_index = (self.selected_index)(settings);
        (0..)
            .zip(&mut self.buttons)
            .for_each(|(place, button)| button.set_pressed_no_signal(place == selected_index));
    }
}
