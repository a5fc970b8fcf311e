//! Maps each button to its current intent. Rows are reused, so a button is connected once and only
//! its intent changes.

use std::collections::HashMap;

use godot::classes::Button;
use godot::prelude::*;
use tabletop::view::{self, Intent};

use super::TabletopScreen;
use crate::boundary::translate;
use crate::ui::bind;

/// The intent that each button sends when it is pressed.
pub struct ButtonIntents {
    screen: Gd<TabletopScreen>,
    intents: HashMap<InstanceId, Option<Intent>>,
}

impl ButtonIntents {
    /// Starts with no buttons. Presses are sent to `screen`.
    pub fn new(screen: Gd<TabletopScreen>) -> Self {
        Self {
            screen,
            intents: HashMap::new(),
        }
    }

    /// The intent of a button, if it has one now.
    pub fn intent(&self, button: InstanceId) -> Option<Intent> {
        self.intents.get(&button)?.clone()
    }

    /// Sets a button's intent, and leaves the text that the scene gave it.
    pub fn set_intent(&mut self, button: &Gd<Button>, intent: Option<Intent>) {
        let id = button.instance_id();
        if self.intents.insert(id, intent).is_none() {
            let pressed = button.clone();
            bind::on_press(button, &self.screen, move |screen| {
                // A press must not untoggle the button. Only binding a view does that.
                pressed
                    .clone()
                    .set_pressed_no_signal(pressed.is_toggle_mode());
                screen.press(id)
            });
        }
    }

    /// Binds a button whose text is shown by its children.
    pub fn bind_card(&mut self, button: &Gd<Button>, view: &view::Button) {
        self.set_intent(button, view.intent.clone());
        bind::name(button, &view.label);
        bind::disable_if_refused(button, view.refusal.clone(), view.hint.clone());
        let mut button = button.clone();
        button.set_toggle_mode(view.is_on);
        button.set_pressed_no_signal(view.is_on);
    }

    /// Binds an ordinary button, including its caption.
    pub fn button(&mut self, button: &Gd<Button>, view: &view::Button) {
        bind::caption(button, &view.label);
        self.bind_card(button, view);
        bind::name(button, &view.accessible_name(&translate));
    }
}
