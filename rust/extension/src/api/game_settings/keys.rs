//! Key bindings. Only an action's first key is rebound, so the arrow keys always steer.

use godot::classes::{InputEvent, InputEventKey, InputMap, Os};
use godot::global::Key;
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

/// The input actions that the player may rebind, in the order that the settings screen lists them.
pub const ACTIONS: [&str; 11] = [
    "steer_up",
    "steer_left",
    "steer_down",
    "steer_right",
    "zoom_out",
    "zoom_in",
    "land",
    "build",
    "wait",
    "camp",
    "company",
];
/// Menus need these keys, so no action may be bound to them.
const RESERVED: [Key; 9] = [
    Key::ESCAPE,
    Key::ENTER,
    Key::KP_ENTER,
    Key::SPACE,
    Key::TAB,
    Key::UP,
    Key::DOWN,
    Key::LEFT,
    Key::RIGHT,
];

/// Returns an action's display name.
pub fn label(action: &str) -> Text {
    Text::phrase(action.replace('_', " ")).capitalised()
}

/// Returns the name of the key that an action is bound to, or `""`.
pub fn key_name(action: &str) -> String {
    first_key(action)
        .map(|event| name_of(event.get_physical_keycode()))
        .unwrap_or_default()
}

/// Returns a key's name, such as `"F"`.
pub fn name_of(key: Key) -> String {
    Os::singleton().get_keycode_string(key).to_string()
}

/// Binds `action` to the key called `name`. Another action that had that key takes the old one.
/// Returns each action that changed, with its new key. It fails for an unknown action, and for an
/// unknown or reserved key.
pub fn rebind(action: &str, name: &str) -> Result<Vec<(String, String)>, Text> {
    let current_event = Some(action)
        .filter(|action| ACTIONS.contains(action))
        .and_then(first_key);
    let current_event = current_event.ok_or_else(|| {
        text!(
            "There is no action {action}.",
            action = Text::quoted(action)
        )
    })?;
    let (key, old) = (
        Os::singleton().find_keycode_from_string(name),
        current_event.get_physical_keycode(),
    );
    if key == Key::NONE || RESERVED.contains(&key) {
        return Err(text!(
            "The key {key} can't be used for that.",
            key = Text::quoted(name)
        ));
    }
    let conflicting_action = ACTIONS.into_iter().find(|other| {
        *other != action
            && first_key(other).is_some_and(|event| event.get_physical_keycode() == key)
    });
    let moves = conflicting_action
        .map(|other| (other, old))
        .into_iter()
        .chain([(action, key)]);
    let apply_move = |(action, key): (&str, Key)| {
        set_first_key(action, key);
        (action.to_owned(), name_of(key))
    };
    Ok(moves.map(apply_move).collect())
}

/// Restores the project's default bindings.
pub fn reset() {
    InputMap::singleton().load_from_project_settings();
}

/// The input map shares its events with the project settings, so this replaces the old event
/// instead of changing it.
fn set_first_key(action: &str, key: Key) {
    let (mut map, old) = (
        InputMap::singleton(),
        first_key(action).map(Gd::upcast::<InputEvent>),
    );
    let (events, mut new) = (map.action_get_events(action), InputEventKey::new_gd());
    new.set_device(-1);
    new.set_physical_keycode(key);
    map.action_erase_events(action);
    map.action_add_event(action, &new);
    events
        .iter_shared()
        .filter(|event| Some(event) != old.as_ref())
        .for_each(|event| map.action_add_event(action, &event));
}

fn first_key(action: &str) -> Option<Gd<InputEventKey>> {
    InputMap::singleton()
        .action_get_events(action)
        .iter_shared()
        .find_map(|event| event.try_cast().ok())
}
