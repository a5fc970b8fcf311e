use godot::classes::{Control, Node2D, Texture2D};
use godot::prelude::*;
use kernel::style::Tone;

use crate::theme::{colour_of, themed_control_of};

/// The width and opacity of each pass over a line, from the halo in to the core.
const GLOW: [(f32, f32); 4] = [(18.0, 0.035), (9.0, 0.08), (4.0, 0.22), (1.3, 1.0)];
const CAPTION_VARIATION: &str = "TitleKicker";
const CAPTION_OUTLINE: i32 = 6;

/// Draws on one node during its `draw`, in the colours of the theme above it.
pub struct NeonDraw<'a> {
    canvas: &'a mut Node2D,
    themed_control: Gd<Control>,
    colour: Color,
}

impl<'a> NeonDraw<'a> {
    /// Starts drawing on `canvas`. Returns `None` if no control above it gives it a theme.
    pub fn on(canvas: &'a mut Node2D) -> Option<Self> {
        let themed_control = themed_control_of(canvas.get_parent()?)?;
        let colour = colour_of(&themed_control, Tone::Text);
        Some(Self {
            canvas,
            themed_control,
            colour,
        })
    }

    /// Sets the colour of all that follows.
    pub fn tone(&mut self, tone: Tone, brightness: f32) -> &mut Self {
        self.colour = colour_of(&self.themed_control, tone).with_alpha(brightness);
        self
    }

    /// Draws a glowing line through `points`. `weight` scales its width.
    pub fn stroke(&mut self, points: &[Vector2], weight: f32) {
        if points.len() < 2 {
            return;
        }
        let points = PackedVector2Array::from(points);
        for (width, opacity) in GLOW {
            let colour = self.faded(opacity);
            self.canvas
                .draw_polyline_ex(&points, colour)
                .width(width * weight)
                .antialiased(true)
                .done();
        }
    }

    /// Hides what lies behind a closed outline, and tints it.
    pub fn body(&mut self, outline: &[Vector2], tint: f32) {
        let Some(corners) = outline.get(1..).filter(|corners| corners.len() >= 3) else {
            return;
        };
        let ground = colour_of(&self.themed_control, Tone::PageColor);
        let colour = ground.lerp(self.colour.with_alpha(1.0), f64::from(tint * self.colour.a));
        self.canvas.draw_colored_polygon(&corners.into(), colour);
    }

    /// Draws a picture, centred on the node.
    pub fn emblem(&mut self, picture: &Gd<Texture2D>, radius: f32) {
        let square = Rect2::new(Vector2::splat(-radius), Vector2::splat(2.0 * radius));
        self.canvas
            .draw_texture_rect_ex(picture, square, false)
            .modulate(self.colour)
            .done();
    }

    /// Draws one line of text, centred on `centre`.
    pub fn caption(&mut self, text: &GString, centre: Vector2, scale: f32) {
        let Some(font) = self
            .themed_control
            .get_theme_font_ex("font")
            .theme_type(CAPTION_VARIATION)
            .done()
        else {
            return;
        };
        let size = self
            .themed_control
            .get_theme_font_size_ex("font_size")
            .theme_type(CAPTION_VARIATION)
            .done();
        let size = (size as f32 * scale) as i32;
        let width = font.get_string_size_ex(text).font_size(size).done().x;
        let start = centre + Vector2::new(-width / 2.0, size as f32 / 3.0);
        let ground = colour_of(&self.themed_control, Tone::PageColor).with_alpha(self.colour.a);
        let outline = self.canvas.draw_string_outline_ex(&font, start, text);
        outline
            .font_size(size)
            .size((CAPTION_OUTLINE as f32 * scale) as i32)
            .modulate(ground)
            .done();
        self.canvas
            .draw_string_ex(&font, start, text)
            .font_size(size)
            .modulate(self.colour)
            .done();
    }

    fn faded(&self, opacity: f32) -> Color {
        self.colour.with_alpha(self.colour.a * opacity)
    }
}
