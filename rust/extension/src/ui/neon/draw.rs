use godot::classes::{ArrayMesh, CanvasItem, Control, Font, Node2D, Texture2D};
use godot::prelude::*;
use kernel::style::Tone;

use crate::sources::media;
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

    /// Returns a token's colour.
    pub fn colour_of(&self, tone: Tone) -> Color {
        colour_of(&self.themed_control, tone)
    }

    /// Draws a plain line through `points`, with no glow.
    pub fn line(&mut self, points: &[Vector2], width: f32) {
        if points.len() >= 2 {
            self.canvas
                .draw_polyline_ex(&points.into(), self.colour)
                .width(width)
                .antialiased(true)
                .done();
        }
    }

    /// Draws a broken line through `points`.
    pub fn dashes(&mut self, points: &[Vector2], width: f32) {
        for ends in points.windows(2) {
            self.canvas
                .draw_dashed_line_ex(ends[0], ends[1], self.colour)
                .width(width)
                .dash(4.0 * width)
                .done();
        }
    }

    /// Lays the colour over a convex polygon, and lets what is behind it show through.
    pub fn wash(&mut self, corners: &[Vector2]) {
        self.canvas
            .draw_colored_polygon(&corners.into(), self.colour);
    }

    /// Fills a rectangle.
    pub fn block(&mut self, rect: Rect2) {
        self.canvas.draw_rect(rect, self.colour);
    }

    /// Draws a mesh that a [`NeonMesh`](super::NeonMesh) built. `brightness` above 1 whitens it.
    pub fn mesh(
        &mut self,
        mesh: &Gd<ArrayMesh>,
        transform: Transform2D,
        brightness: f32,
        opacity: f32,
    ) {
        let modulate = Color {
            r: brightness,
            g: brightness,
            b: brightness,
            a: opacity,
        };
        self.canvas
            .draw_mesh_ex(mesh, Gd::<Texture2D>::null_arg())
            .transform(transform)
            .modulate(modulate)
            .done();
    }

    /// Draws a picture.
    pub fn emblem(&mut self, picture: &Gd<Texture2D>, centre: Vector2, radius: f32) {
        let square = Rect2::new(
            centre - Vector2::splat(radius),
            Vector2::splat(2.0 * radius),
        );
        draw_picture(self.canvas, picture, square, self.colour);
    }

    /// Draws one line of text, centred on `centre`, with a dark edge that sets it off.
    pub fn caption(&mut self, text: &GString, centre: Vector2, scale: f32) {
        let Some((font, size, start)) = self.set_out(text, centre, scale) else {
            return;
        };
        let ground = self.colour_of(Tone::PageColor).with_alpha(self.colour.a);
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

    /// As [`Self::caption`] with no edge, for text on a plate.
    pub fn bare_caption(&mut self, text: &GString, centre: Vector2, scale: f32) {
        if let Some((font, size, start)) = self.set_out(text, centre, scale) {
            self.canvas
                .draw_string_outline_ex(&font, start, text)
                .font_size(size)
                .size(2)
                .modulate(self.colour)
                .done();
            self.canvas
                .draw_string_ex(&font, start, text)
                .font_size(size)
                .modulate(self.colour)
                .done();
        }
    }

    /// Returns the width and the height of a caption.
    pub fn caption_size(&self, text: &GString, scale: f32) -> Vector2 {
        let measure =
            |(_, size, start): (_, i32, Vector2)| Vector2::new(-2.0 * start.x, size as f32);
        self.set_out(text, Vector2::ZERO, scale)
            .map(measure)
            .unwrap_or_default()
    }

    /// Returns a caption's font, its size, and where its baseline starts.
    fn set_out(
        &self,
        text: &GString,
        centre: Vector2,
        scale: f32,
    ) -> Option<(Gd<Font>, i32, Vector2)> {
        let font = self
            .themed_control
            .get_theme_font_ex("font")
            .theme_type(CAPTION_VARIATION)
            .done()?;
        let size = self
            .themed_control
            .get_theme_font_size_ex("font_size")
            .theme_type(CAPTION_VARIATION)
            .done();
        let size = (size as f32 * scale) as i32;
        let width = font.get_string_size_ex(text).font_size(size).done().x;
        Some((
            font,
            size,
            centre + Vector2::new(-width / 2.0, size as f32 / 3.0),
        ))
    }

    fn faded(&self, opacity: f32) -> Color {
        self.colour.with_alpha(self.colour.a * opacity)
    }
}

/// Draws a picture as large as it fits in the middle of `area`. It takes the tint, unless it has
/// colours of its own.
pub fn draw_picture(canvas: &mut CanvasItem, picture: &Gd<Texture2D>, area: Rect2, tint: Color) {
    let fit = area.size / picture.get_size();
    let size = picture.get_size() * fit.x.min(fit.y);
    let draw =
        canvas.draw_texture_rect_ex(picture, Rect2::new(area.center() - size / 2.0, size), false);
    match media::is_in_colour(picture) {
        true => draw.done(),
        false => draw.modulate(tint).done(),
    }
}
