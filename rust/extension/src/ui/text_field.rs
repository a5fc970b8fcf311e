use godot::classes::{ILineEdit, InputEvent, InputEventKey, LineEdit};
use godot::prelude::*;

/// A [LineEdit] that starts editing when typed into, and lets the arrows move on from its ends. A plain
/// one ignores typing until Enter is pressed, and then keeps the arrows to itself.
#[derive(GodotClass)]
#[class(init, base = LineEdit)]
pub struct TextField {
    base: Base<LineEdit>,
}

#[godot_api]
impl ILineEdit for TextField {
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
            ("ui_right", is_at(length)),
        ];
        let leaves = |(action, is_open): (&str, bool)| {
            is_open && event.is_action_pressed_ex(action).exact_match(true).done()
        };
        if ways.into_iter().any(leaves) {
            self.base_mut().unedit();
        } else if event
            .try_cast::<InputEventKey>()
            .is_ok_and(|key| key.is_pressed() && key.get_unicode() > ' '.into())
        {
            self.base_mut().edit();
        }
    }
}
