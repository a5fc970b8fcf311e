use godot::classes::{ArrayMesh, CanvasItem, Control, Node2D, Texture2D};
use godot::prelude::*;
use kernel::style::Tone;

use super::NeonMesh;
use super::captions::Captions;
use crate::sources::media;
use crate::theme::{colour_of, themed_control_of};

/// The width and opacity of each pass over a line, from the halo in to the core.
const GLOW: [(f32, f32); 4] = [(18.0, 0.035), (9.0, 0.08), (4.0, 0.22), (1.3, 1.0)];
/// How far the edge of a line fades out, which smooths it.
const FEATHER: f32 = 1.25;
const CAPTION_OUTLINE: f32 = 6.0;

/// Draws on one node during its `draw`, in the colours of the theme above it.
///
/// The engine makes several draw calls for each smooth line, so shapes are gathered into one. Captions
/// are gathered too, and go over the shapes. Both are drawn before a mesh or a picture, and at the end.
pub struct NeonDraw<'a> {
    canvas: &'a mut Node2D,
    themed_control: Gd<Control>,
    colour: Color,
    shapes: NeonMesh,
    captions: Captions,
}

impl Drop for NeonDraw<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl<'a> NeonDraw<'a> {
    /// Starts drawing on `canvas`. Returns `None` if no control above it gives it a theme.
    pub fn on(canvas: &'a mut Node2D) -> Option<Self> {
        let themed_control = themed_control_of(canvas.get_parent()?)?;
        let colour = colour_of(&themed_control, Tone::Text);
        Some(Self {
            canvas,
            captions: Captions::new(themed_control.clone()),
            themed_control,
            colour,
            shapes: NeonMesh::default(),
        })
    }

    /// Sets the colour of all that follows.
    pub fn tone(&mut self, tone: Tone, brightness: f32) -> &mut Self {
        self.colour = colour_of(&self.themed_control, tone).with_alpha(brightness);
        self
    }

    /// Draws a glowing line through `points`. `weight` scales its width.
    pub fn stroke(&mut self, points: &[Vector2], weight: f32) {
        for (width, opacity) in GLOW {
            let colour = self.colour.with_alpha(self.colour.a * opacity);
            self.smooth_line(points, width * weight, colour);
        }
    }

    /// Hides what lies behind a closed outline, and tints it.
    pub fn body(&mut self, outline: &[Vector2], tint: f32) {
        let Some(corners) = outline.get(1..).filter(|corners| corners.len() >= 3) else {
            return;
        };
        let ground = colour_of(&self.themed_control, Tone::PageColor);
        let colour = ground.lerp(self.colour.with_alpha(1.0), f64::from(tint * self.colour.a));
        self.shapes.fill(corners, colour);
    }

    /// Returns a token's colour.
    pub fn colour_of(&self, tone: Tone) -> Color {
        colour_of(&self.themed_control, tone)
    }

    /// Draws a plain line through `points`, with no glow.
    pub fn line(&mut self, points: &[Vector2], width: f32) {
        self.smooth_line(points, width, self.colour);
    }

    /// Draws a broken line through `points`.
    pub fn dashes(&mut self, points: &[Vector2], width: f32) {
        for ends in points.windows(2) {
            let along = (ends[1] - ends[0]).normalized_or_zero() * width;
            let (dash, side) = (4.0 * along, along.orthogonal() / 2.0);
            let count = (ends[0].distance_to(ends[1]) / (8.0 * width) + 0.5) as u16;
            for index in 0..count {
                let from = ends[0] + dash * 2.0 * f32::from(index);
                self.wash(&[
                    from + side,
                    from + dash + side,
                    from + dash - side,
                    from - side,
                ]);
            }
        }
    }

    /// Lays the colour over a convex polygon, and lets what is behind it show through.
    pub fn wash(&mut self, corners: &[Vector2]) {
        self.shapes.shade_convex(corners, |_| self.colour);
    }

    /// Fills a rectangle.
    pub fn block(&mut self, rect: Rect2) {
        let (near, far) = (rect.position, rect.end());
        self.wash(&[
            near,
            Vector2::new(far.x, near.y),
            far,
            Vector2::new(near.x, far.y),
        ]);
    }

    /// Draws a mesh that a [`NeonMesh`](super::NeonMesh) built. `brightness` above 1 whitens it.
    pub fn mesh(
        &mut self,
        mesh: &Gd<ArrayMesh>,
        transform: Transform2D,
        brightness: f32,
        opacity: f32,
    ) {
        self.flush();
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
        self.flush();
        draw_picture(self.canvas, picture, square, self.colour);
    }

    /// Draws one line of text, centred on `centre`, with a dark edge that sets it off.
    pub fn caption(&mut self, text: &GString, centre: Vector2, scale: f32) {
        let ground = self.colour_of(Tone::PageColor).with_alpha(self.colour.a);
        let edge = ((CAPTION_OUTLINE * scale) as i32, ground);
        self.captions.add(text, centre, scale, self.colour, edge);
    }

    /// As [`Self::caption`] with no edge, for text on a plate.
    pub fn bare_caption(&mut self, text: &GString, centre: Vector2, scale: f32) {
        self.captions
            .add(text, centre, scale, self.colour, (2, self.colour));
    }

    /// Returns the width and the height of a caption.
    pub fn caption_size(&self, text: &GString, scale: f32) -> Vector2 {
        self.captions.size_of(text, scale)
    }

    /// The feather stands for some of the width, as it does in the engine's own smooth lines.
    fn smooth_line(&mut self, points: &[Vector2], width: f32, colour: Color) {
        let solid = (width - FEATHER).max(width / 2.0);
        let widths = (solid, FEATHER * solid.min(1.0));
        match points {
            [first, _, .., last] if first.distance_squared_to(*last) < 1e-4 => {
                self.shapes.line(&points[1..], true, widths, colour)
            }
            _ => self.shapes.line(points, false, widths, colour),
        }
    }

    fn flush(&mut self) {
        self.shapes.drain_into(self.canvas);
        self.captions.drain_into(self.canvas);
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
