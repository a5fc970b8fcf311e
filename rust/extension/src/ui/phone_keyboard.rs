//! What the engine sends while a phone's own keyboard types into a field.

use godot::classes::{InputEvent, InputEventKey};
use godot::global::Key;
use godot::prelude::*;
use kernel::platform::IS_BROWSER;

/// Whether `event` may be one of the presses of Right with which the engine puts the caret back after
/// each letter from a phone's keyboard. Fast typing sends more of them than there are letters.
pub fn is_caret_step(event: &Gd<InputEvent>) -> bool {
    let is_made_up = |key: Gd<InputEventKey>| {
        key.get_keycode() == Key::RIGHT && key.get_physical_keycode() == Key::NONE
    };
    IS_BROWSER && event.clone().try_cast().is_ok_and(is_made_up)
}
