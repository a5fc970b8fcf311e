use godot::classes::PanelContainer;
use godot::prelude::*;

use crate::boundary::callbacks::Callbacks;

/// A panel around a number. It shows focus, so that keys and a gamepad can ask it to explain itself.
#[derive(GodotClass)]
#[class(init, tool, base = PanelContainer)]
pub struct Readout {
    base: Base<PanelContainer>,
    #[init(val = Callbacks::of(&base).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
}

impl Readout {
    fn draw(&mut self) {
        let mut base = self.base_mut();
        // The container's own panel is drawn after this, but the ring lies outside it.
        if base.has_focus()
            && let Some(ring) = base
                .get_theme_stylebox_ex("focus")
                .theme_type("Readout")
                .done()
        {
            let rect = Rect2::new(Vector2::ZERO, base.get_size());
            base.draw_style_box(&ring, rect);
        }
    }
}
