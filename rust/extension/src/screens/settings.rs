use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;
use kernel::settings::BATTLE_MENUS;
use kernel::text::Text;

use crate::settings::GameSettings;
use crate::state::GameSession;
use crate::theme::{Wardrobe, cursor_of};
use crate::ui::parts::{Part, Rows, parts};
use crate::ui::{Emblem, bind};

const CARD_SCENE: &str = "res://scenes/settings/StyleCard.tscn";

parts! {
    struct Parts {
        styles: Gd<Control> = "Styles",
        full_motion: Gd<Button> = "FullMotion",
        reduced_motion: Gd<Button> = "ReducedMotion",
        menus: [Gd<Button>; 2] = "Menu",
        problem: Gd<Label> = "Problem",
        close: Gd<Button> = "Close",
    }
}

parts! {
    struct StyleCard {
        root: Gd<Button> = ".",
        swatch: Gd<Control> = "Swatch",
        cursor: Gd<Emblem> = "Cursor",
        title: Gd<Label> = "Title",
    }
}

/// The settings. The screen is its own preview, since a style applies as soon as it is chosen.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct SettingsScreen {
    base: Base<Control>,
    parts: Option<Parts>,
    cards: Vec<(GString, Gd<Button>)>,
}

#[godot_api]
impl IControl for SettingsScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let sampled = |id: String| Some((GString::from(&id), Wardrobe::sample(&id)?));
        let styles: Vec<_> = Wardrobe::style_ids()
            .into_iter()
            .filter_map(sampled)
            .collect();
        let mut rows = Rows::<StyleCard>::new(CARD_SCENE, &parts.styles);
        for (card, (id, theme)) in rows.show(styles.len(), |_, _| {}).into_iter().zip(styles) {
            let name = Text::phrase(theme.get_name().to_string());
            card.swatch.clone().set_theme(&theme);
            card.cursor
                .clone()
                .bind_mut()
                .set_texture(cursor_of(&card.swatch));
            bind::label(&card.title, &name);
            bind::name(&card.root, &name);
            self.cards.push((id.clone(), card.root.clone()));
            bind::on_press(&card.root, &this, move |screen| {
                screen.change(|settings| settings.set_style(id.clone()))
            });
        }
        for (button, is_reduced) in [(&parts.full_motion, false), (&parts.reduced_motion, true)] {
            bind::on_press(button, &this, move |screen| {
                screen.change(|settings| settings.set_reduced_motion(is_reduced))
            });
        }
        for (button, menu) in parts.menus.iter().zip(BATTLE_MENUS) {
            bind::on_press(button, &this, move |screen| {
                screen.change(|settings| settings.set_battle_menu(menu.into()))
            });
        }
        bind::on_press(&parts.close, &this, |screen| {
            screen.signals().closed().emit()
        });

        self.parts = Some(parts);
        self.change(|_| {});
        self.cards
            .iter()
            .filter(|(_, card)| card.is_pressed())
            .for_each(|(_, card)| bind::focus(card));
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().closed().emit();
        }
    }
}

#[godot_api]
impl SettingsScreen {
    #[signal]
    pub fn closed();
}

impl SettingsScreen {
    fn change(&mut self, change: impl FnOnce(&mut GameSettings)) {
        let mut settings = GameSession::settings();
        let mut settings = settings.bind_mut();
        change(&mut settings);
        for (id, card) in &mut self.cards {
            card.set_pressed_no_signal(*id == settings.get_style());
        }
        if let Some(parts) = &mut self.parts {
            parts
                .full_motion
                .set_pressed_no_signal(!settings.get_reduced_motion());
            parts
                .reduced_motion
                .set_pressed_no_signal(settings.get_reduced_motion());
            for (button, menu) in parts.menus.iter_mut().zip(BATTLE_MENUS) {
                button.set_pressed_no_signal(settings.get_battle_menu() == menu);
            }
            bind::optional(&parts.problem, settings.trouble());
        }
    }
}
