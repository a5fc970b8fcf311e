mod option_rows;

use std::collections::BTreeMap;

use godot::classes::{Button, Control, IControl, InputEvent, InputEventKey, Label};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use self::option_rows::{OptionRow, OptionRowParts};
use crate::api::{GameSession, GameSettings, keys};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, Rows, parts};
use crate::theme::cursor_of;
use crate::ui::{Emblem, bind};

const CARD_SCENE: &str = "res://scenes/settings/StyleCard.tscn";

parts! {
    struct Parts {
        styles: Gd<Control> = "Styles",
        option_rows: OptionRowParts = ".",
        keys: [Gd<Button>; keys::ACTIONS.len()] = "Key",
        reset_keys: Gd<Button> = "ResetKeys",
        problem: Gd<Label> = "Problem",
        #[required]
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

/// The settings screen. It is its own preview, since a style applies as soon as it is chosen.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct SettingsScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .input(Self::input)
        .unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    parts: Option<Parts>,
    cards: Vec<(GString, Gd<Button>)>,
    option_rows: Vec<OptionRow>,
    /// The action whose new key is being waited for.
    action_being_rebound: Option<&'static str>,
    /// The bindings from before the last reset, so that the reset can be undone.
    keys_before_reset: BTreeMap<String, String>,
}

#[godot_api]
impl IControl for SettingsScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl SettingsScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let styles = GameSession::settings().bind().style_previews();
        let mut rows = Rows::<StyleCard>::new(CARD_SCENE, &parts.styles);
        for (card, (id, theme)) in rows.show(styles.len()).into_iter().zip(styles) {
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
        self.option_rows = parts.option_rows.all();
        for option_row in &self.option_rows {
            for (place, button) in option_row.buttons.iter().enumerate() {
                let select = option_row.select;
                bind::on_press(button, &this, move |screen| {
                    screen.change(|settings| select(settings, place))
                });
            }
        }
        for (button, action) in parts.keys.iter().zip(keys::ACTIONS) {
            bind::on_press(button, &this, move |screen| {
                screen.action_being_rebound = Some(action);
                screen.change(|_| {});
            });
        }
        bind::on_press(&parts.reset_keys, &this, Self::reset_or_restore_keys);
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

    /// While a key is being waited for, any press ends the wait.
    fn input(&mut self, event: Gd<InputEvent>) {
        if !event.is_pressed() {
            return;
        }
        let Some(action) = self.action_being_rebound.take() else {
            return;
        };
        let key = event
            .clone()
            .try_cast::<InputEventKey>()
            .ok()
            .filter(|_| !event.is_action("ui_cancel"));
        self.base_mut().accept_event();
        self.change(|settings| {
            key.into_iter().for_each(|key| {
                _ = settings.bind_key(
                    action.into(),
                    GString::from(&keys::name_of(key.get_physical_keycode())),
                )
            })
        });
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().closed().emit();
        }
    }
}

#[godot_api]
impl SettingsScreen {
    /// Emitted when the player closes the screen.
    #[signal]
    pub fn closed();
}

impl SettingsScreen {
    fn reset_or_restore_keys(&mut self) {
        let changed = GameSession::settings().bind().changed_keys().clone();
        let earlier = std::mem::replace(&mut self.keys_before_reset, changed);
        if self.keys_before_reset.is_empty() {
            self.change(|settings| settings.restore_keys(earlier));
        } else {
            self.change(GameSettings::reset_keys);
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut GameSettings)) {
        let mut settings = GameSession::settings();
        let mut settings = settings.bind_mut();
        change(&mut settings);
        for (id, card) in &mut self.cards {
            card.set_pressed_no_signal(*id == settings.get_style());
        }
        self.option_rows
            .iter_mut()
            .for_each(|row| row.bind(&settings));
        if let Some(parts) = &self.parts {
            for (button, action) in parts.keys.iter().zip(keys::ACTIONS) {
                let key = if self.action_being_rebound == Some(action) {
                    text!("press a key")
                } else {
                    Text::verbatim(keys::key_name(action))
                };
                bind::caption(
                    button,
                    &text!("{action}: {key}", action = keys::label(action), key = key),
                );
            }
            let can_restore =
                settings.changed_keys().is_empty() && !self.keys_before_reset.is_empty();
            bind::caption(
                &parts.reset_keys,
                &if can_restore {
                    text!("Put my keys back")
                } else {
                    text!("Reset keys")
                },
            );
            bind::optional(&parts.problem, settings.last_error());
        }
    }
}
