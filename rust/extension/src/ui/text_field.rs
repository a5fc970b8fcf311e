use godot::classes::{ILineEdit, InputEvent, InputEventKey, LineEdit};
use godot::prelude::*;

/// A [LineEdit] that starts editing when typed into. A plain one that was reached with the arrow
/// keys ignores typing until Enter is pressed.
#[derive(GodotClass)]
#[class(init, base = LineEdit)]
pub struct TextField {
    base: Base<LineEdit>,
}

#[godot_api]
impl ILineEdit for TextField {
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let key = event.try_cast::<InputEventKey>();
        if key.is_ok_and(|key| key.is_pressed() && key.get_unicode() > ' '.into()) {
            self.base_mut().edit();
        }
    }
}
