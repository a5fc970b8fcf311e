use godot::classes::{Button, Control, IControl};
use godot::prelude::*;

use crate::ui::parts::{Part, parts};
use crate::ui::{Sheet, bind};

parts! {
    struct Parts {
        new_game: Gd<Button> = "NewGame",
        settings: Gd<Button> = "Settings",
        credits: Gd<Button> = "Credits",
        quit: Gd<Button> = "Quit",
        credits_sheet: Gd<Sheet> = "CreditsSheet",
    }
}

/// The first screen.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct TitleScreen {
    base: Base<Control>,
}

#[godot_api]
impl IControl for TitleScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        bind::on_press(&parts.new_game, &this, |title| {
            title.signals().new_game_requested().emit()
        });
        bind::on_press(&parts.quit, &this, |title| {
            title.signals().quit_requested().emit()
        });
        bind::on_press(&parts.settings, &this, |title| {
            title.signals().settings_requested().emit()
        });
        bind::on_press(&parts.credits, &parts.credits_sheet, Sheet::open);
        bind::focus(&parts.new_game);
    }
}

#[godot_api]
impl TitleScreen {
    #[signal]
    pub fn new_game_requested();

    #[signal]
    pub fn settings_requested();

    #[signal]
    pub fn quit_requested();
}
