//! Layouts are drawn one to one from 1280x720 to 1920x1080, either way up. Outside that range
//! the whole window is scaled to the nearer end of it.

use godot::classes::Window;
use godot::prelude::*;

const SMALLEST: Vector2 = Vector2::new(1280.0, 720.0);
const LARGEST: Vector2 = Vector2::new(1920.0, 1080.0);

/// Sets the window's content scale to suit its size.
pub fn fit(window: &mut Window) {
    let size = window.get_size().to_vector2();
    let landscape = Vector2::new(size.x.max(size.y), size.x.min(size.y));
    let times = |design: Vector2| (landscape.x / design.x).min(landscape.y / design.y);
    let scale = times(LARGEST).max(times(SMALLEST).min(1.0));
    // Setting it resizes the viewport, which calls this again.
    if scale > 0.0 && window.get_content_scale_factor() != scale {
        window.set_content_scale_factor(scale);
    }
}
