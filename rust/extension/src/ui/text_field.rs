use godot::classes::{InputEvent, LineEdit, TextEdit};
use godot::prelude::*;

use super::keypad::{Keypad, is_typing};
use super::phone_keyboard;
use crate::boundary::callbacks::Callbacks;

/// A [LineEdit] that starts editing when typed into, and lets the arrows move on from its ends. A plain
/// one ignores typing until Enter is pressed, and then keeps the arrows to itself. It offers the [Keypad].
#[derive(GodotClass)]
#[class(init, base = LineEdit)]
pub struct TextField {
    base: Base<LineEdit>,
    #[init(val = Callbacks::of(&base).gui_input(Self::gui_input))]
    _callbacks: Callbacks<Self>,
}

impl TextField {
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let (caret, length) = (
            self.base().get_caret_column() as usize,
            self.base().get_text().len(),
        );
        let is_at = |end| caret == end && !self.base().has_selection();
        let ways = [
            ("ui_up", true),
            ("ui_down", true),
            ("ui_left", is_at(0)),
            (
                "ui_right",
                is_at(length) && !phone_keyboard::is_caret_step(&event),
            ),
        ];
        let leaves = |(action, is_open): (&str, bool)| {
            is_open && event.is_action_pressed_ex(action).exact_match(true).done()
        };
        if ways.into_iter().any(leaves) {
            self.base_mut().unedit();
        } else if is_typing(&event) {
            self.base_mut().edit();
        }
        let field = self.base_mut();
        Keypad::open_if_requested(&event, &field.clone().upcast());
    }
}

/// A [TextEdit] that offers the [Keypad].
#[derive(GodotClass)]
#[class(init, base = TextEdit)]
pub struct ProseField {
    base: Base<TextEdit>,
    #[init(val = Callbacks::of(&base).gui_input(Self::gui_input))]
    _callbacks: Callbacks<Self>,
}

impl ProseField {
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let field = self.base_mut();
        Keypad::open_if_requested(&event, &field.clone().upcast());
    }
}
