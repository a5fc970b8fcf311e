//! What each button means at present. Rows are reused, so a button is wired once and its intent changes.

use std::collections::HashMap;

use godot::classes::Button;
use godot::prelude::*;

use tabletop::view::{self, Intent};

use super::TabletopScreen;
use crate::boundary::translate;
use crate::ui::bind;

pub struct ButtonIntents {
    screen: Gd<TabletopScreen>,
    intents: HashMap<InstanceId, Option<Intent>>,
}

impl ButtonIntents {
    pub fn new(screen: Gd<TabletopScreen>) -> Self {
        Self {
            screen,
            intents: HashMap::new(),
        }
    }

    pub fn intent(&self, button: InstanceId) -> Option<Intent> {
        self.intents.get(&button)?.clone()
    }

    /// For a button that keeps the text that it was authored with.
    pub fn set_intent(&mut self, button: &Gd<Button>, intent: Option<Intent>) {
        let id = button.instance_id();
        if self.intents.insert(id, intent).is_none() {
            let pressed = button.clone();
            bind::on_press(button, &self.screen, move |screen| {
                // Only a view turns a button off.
                pressed
                    .clone()
                    .set_pressed_no_signal(pressed.is_toggle_mode());
                screen.press(id)
            });
        }
    }

    /// For a button whose children show its text.
    pub fn bind_card(&mut self, button: &Gd<Button>, view: &view::Button) {
        self.set_intent(button, view.intent.clone());
        bind::name(button, &view.label);
        bind::gate(button, view.refusal.clone(), view.hint.clone());
        let mut button = button.clone();
        button.set_toggle_mode(view.is_on);
        button.set_pressed_no_signal(view.is_on);
    }

    pub fn button(&mut self, button: &Gd<Button>, view: &view::Button) {
        bind::caption(button, &view.label);
        self.bind_card(button, view);
        bind::name(button, &view.accessible_name(&translate));
    }
}
