use godot::classes::{IStyleBox, StyleBox, StyleBoxFlat};
use godot::prelude::*;
use kernel::style::Tone;

use super::style_writer::{ThemeWriter, engine_colour};

/// A style box that draws a fill inside any number of rings, for the `frame` token of a style.
#[derive(GodotClass)]
#[class(init, tool, base = StyleBox)]
pub struct RingFrame {
    /// The boxes, which are drawn in order over the same rectangle.
    #[export]
    layers: Array<Option<Gd<StyleBoxFlat>>>,
}

#[godot_api]
impl IStyleBox for RingFrame {
    fn draw(&self, canvas_item: Rid, rect: Rect2) {
        for layer in self.layers.iter_shared().flatten() {
            layer.draw(canvas_item, rect);
        }
    }
}

impl RingFrame {
    /// Makes the style's frame around a fill, with `padding` inside the innermost ring.
    pub fn around(writer: &ThemeWriter, fill: Tone, padding: f32) -> Gd<Self> {
        let rings = writer
            .style
            .frame
            .iter()
            .map(|ring| (engine_colour(ring.colour), ring.width));
        let mut layers = Array::new();
        let mut inset = 0;
        for (colour, width) in rings.chain([(writer.colour(fill), 0)]) {
            let mut layer = StyleBoxFlat::new_gd();
            layer.set_bg_color(colour);
            layer.set_expand_margin_all(-inset as f32);
            layer.set_corner_radius_all((writer.style.radius - inset).max(0));
            layers.push(Some(&layer));
            inset += width;
        }
        let frame = Gd::from_object(Self { layers });
        frame
            .clone()
            .upcast::<StyleBox>()
            .set_content_margin_all(inset as f32 + padding);
        frame
    }
}
