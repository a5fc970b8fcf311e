//! Layouts are drawn one to one from 1280x720 to 1920x1080, either way up. Outside that range
//! the whole window is scaled to the nearer end of it, unless the screen has a layout for a phone.

use godot::classes::{Control, DisplayServer, Window};
use godot::prelude::*;
use kernel::platform::IS_BROWSER;

const SMALLEST: Vector2 = Vector2::new(1280.0, 720.0);
const LARGEST: Vector2 = Vector2::new(1920.0, 1080.0);
/// The narrowest upright window that a screen in [`PHONE_GROUP`] is drawn one to one in.
const SMALLEST_PHONE: f32 = 390.0;
/// The group of the screens that have a layout for a phone.
const PHONE_GROUP: &str = "fits_a_phone";
/// A layout that is drawn smaller than this, as on a phone, can be read only with large text.
const HARD_TO_READ: f32 = 0.7;
/// The largest text that the layouts have room for, as a percentage.
const LARGEST_TEXT: u32 = 150;

/// Sets the window's content scale to suit its size, and returns the least size that text should
/// then have, as a percentage.
pub fn fit(window: &mut Window) -> u32 {
    // A phone's browser has several pixels to each point that a layout is measured in.
    let density = if IS_BROWSER {
        DisplayServer::singleton().screen_get_scale()
    } else {
        1.0
    };
    let size = window.get_size().to_vector2() / density;
    let landscape = Vector2::new(size.x.max(size.y), size.x.min(size.y));
    let times = |design: Vector2| (landscape.x / design.x).min(landscape.y / design.y);
    let phone_screens = window.get_tree().get_nodes_in_group(PHONE_GROUP);
    // A screen that was just left is hidden, and stays in the tree for the rest of the frame.
    let is_shown = |screen: Gd<Node>| {
        screen
            .try_cast::<Control>()
            .is_ok_and(|screen| screen.is_visible())
    };
    let shrunk = if size.y > size.x && phone_screens.iter_shared().any(is_shown) {
        size.x / SMALLEST_PHONE
    } else {
        times(SMALLEST)
    };
    let scale = times(LARGEST).max(shrunk.min(1.0)) * density;
    // Setting it resizes the viewport, which calls this again.
    if scale > 0.0 && window.get_content_scale_factor() != scale {
        window.set_content_scale_factor(scale);
    }
    if IS_BROWSER && shrunk < HARD_TO_READ {
        LARGEST_TEXT
    } else {
        0
    }
}
