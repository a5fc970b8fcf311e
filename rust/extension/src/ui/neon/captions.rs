//! Gathers a drawing's captions, so that those of one size share their draw calls.

use std::cell::OnceCell;

use godot::classes::{CanvasItem, Control, Font};
use godot::prelude::*;

const VARIATION: &str = "TitleKicker";

/// Lines of text that are yet to be drawn.
pub struct Captions {
    themed_control: Gd<Control>,
    /// The font, and its size at a scale of 1.
    font: OnceCell<Option<(Gd<Font>, i32)>>,
    waiting: Vec<Caption>,
}

struct Caption {
    text: GString,
    /// Where its baseline starts.
    start: Vector2,
    size: i32,
    colour: Color,
    edge: (i32, Color),
}

impl Captions {
    /// Starts with none. They take their font from the theme of `themed_control`.
    pub fn new(themed_control: Gd<Control>) -> Self {
        Self {
            themed_control,
            font: OnceCell::new(),
            waiting: Vec::new(),
        }
    }

    /// Adds a line that is centred on `centre`. `edge` is the width and the colour of its outline.
    pub fn add(
        &mut self,
        text: &GString,
        centre: Vector2,
        scale: f32,
        colour: Color,
        edge: (i32, Color),
    ) {
        let size = self.size_of(text, scale);
        self.waiting.push(Caption {
            text: text.clone(),
            start: centre + size * Vector2::new(-0.5, 1.0 / 3.0),
            size: size.y as i32,
            colour,
            edge,
        });
    }

    /// Returns the width and the height of a line.
    pub fn size_of(&self, text: &GString, scale: f32) -> Vector2 {
        let Some((font, size)) = self.font() else {
            return Vector2::ZERO;
        };
        let size = (*size as f32 * scale) as i32;
        let width = font.get_string_size_ex(text).font_size(size).done().x;
        Vector2::new(width, size as f32)
    }

    /// Draws every outline and then every line, since each of those has its own texture of letters.
    pub fn drain_into(&mut self, canvas: &mut CanvasItem) {
        let mut captions = std::mem::take(&mut self.waiting);
        let Some((font, _)) = self.font.get().and_then(Option::as_ref) else {
            return;
        };
        captions.sort_by_key(|caption| caption.size);
        for caption in &captions {
            let (width, colour) = caption.edge;
            let outline = canvas.draw_string_outline_ex(font, caption.start, &caption.text);
            outline
                .font_size(caption.size)
                .size(width)
                .modulate(colour)
                .done();
        }
        for caption in &captions {
            let line = canvas.draw_string_ex(font, caption.start, &caption.text);
            line.font_size(caption.size).modulate(caption.colour).done();
        }
    }

    fn font(&self) -> Option<&(Gd<Font>, i32)> {
        let control = &self.themed_control;
        let read = || {
            let font = control.get_theme_font_ex("font").theme_type(VARIATION);
            let size = control
                .get_theme_font_size_ex("font_size")
                .theme_type(VARIATION);
            Some((font.done()?, size.done()))
        };
        self.font.get_or_init(read).as_ref()
    }
}
