//! Builders that write a `Theme` in terms of one style's colour tokens and fonts.

use godot::builtin::Side;
use godot::classes::{Font, StyleBox, StyleBoxFlat, Texture2D, Theme};
use godot::prelude::*;
use kernel::content::ContentError;
use kernel::style::{Colour, Style, Tone};
use kernel::text;
use kernel::text::Text;

use super::TOKENS_TYPE;
use crate::boundary::load_if_present;

/// The size of body text, before the style scales it.
pub const BODY_SIZE: i32 = 20;
const SMALLEST_SIZE: i32 = 12;

/// Which of a style's four fonts to use.
#[derive(Clone, Copy)]
pub enum FontRole {
    Body,
    Title,
    Accent,
    Mono,
}

/// Builds the `Theme` for one style.
pub struct ThemeWriter {
    pub style: Style,
    theme: Gd<Theme>,
    fonts: [Gd<Font>; 4],
}

/// Sets the items of one theme type.
pub struct TypeWriter<'a> {
    writer: &'a mut ThemeWriter,
    name: &'static str,
}

/// A `StyleBoxFlat`, described in tones.
#[derive(Clone, Copy, Default)]
pub struct FlatBox {
    fill: Option<Tone>,
    border: Option<(Tone, [i32; 4])>,
    glow: Option<(Tone, i32)>,
    padding: (f32, f32),
    outset: f32,
    radius: Option<i32>,
}

impl FontRole {
    fn size_in(self, style: &Style, size: i32) -> i32 {
        let percent = match self {
            Self::Body | Self::Accent => style.font_scale,
            Self::Title => style.font_title_scale,
            Self::Mono => 100,
        };
        SMALLEST_SIZE.max(size * percent / 100)
    }
}

impl ThemeWriter {
    /// Starts a theme that holds only the style's tokens. It fails if a font or the cursor is
    /// missing.
    pub fn new(style: Style) -> Result<Self, Vec<ContentError>> {
        let font = |token, name| asset(&style, token, format!("fonts/{name}.tres"));
        let fonts = [
            font("font", &style.font)?,
            font("font-title", &style.font_title)?,
            font("font-accent", &style.font_accent)?,
            font("font-mono", &style.font_mono)?,
        ];
        let cursor: Gd<Texture2D> =
            asset(&style, "cursor", format!("cursors/{}.svg", style.cursor))?;

        let mut theme = Theme::new_gd();
        theme.set_name(&style.name);
        theme.set_default_font(&fonts[FontRole::Body as usize]);
        theme.set_default_font_size(FontRole::Body.size_in(&style, BODY_SIZE));
        for (tone, colour) in style.colours() {
            theme.set_color(tone.name(), TOKENS_TYPE, engine_colour(colour));
        }
        theme.set_font("font", TOKENS_TYPE, &fonts[FontRole::Body as usize]);
        theme.set_font("font_title", TOKENS_TYPE, &fonts[FontRole::Title as usize]);
        theme.set_icon("cursor", TOKENS_TYPE, &cursor);
        theme.set_constant("cursor_w", TOKENS_TYPE, style.cursor_size.0);
        theme.set_constant("cursor_h", TOKENS_TYPE, style.cursor_size.1);
        theme.set_constant("radius", TOKENS_TYPE, style.radius);
        Ok(Self {
            style,
            theme,
            fonts,
        })
    }

    /// Starts writing the items of a theme type, such as a built-in control's.
    pub fn theme_type(&mut self, name: &'static str) -> TypeWriter<'_> {
        TypeWriter { writer: self, name }
    }

    /// Declares a variation of `base`, and starts writing its items.
    pub fn variation(&mut self, name: &'static str, base: &str) -> TypeWriter<'_> {
        self.theme.set_type_variation(name, base);
        self.theme_type(name)
    }

    /// Returns the style's colour for a token.
    pub fn colour(&self, tone: Tone) -> Color {
        engine_colour(self.style.colour(tone))
    }

    /// Returns the finished theme.
    pub fn into_theme(self) -> Gd<Theme> {
        self.theme
    }
}

impl TypeWriter<'_> {
    /// Sets the font and its size. The style may scale the size.
    pub fn font(self, role: FontRole, size: i32) -> Self {
        self.writer
            .theme
            .set_font("font", self.name, &self.writer.fonts[role as usize]);
        let size = role.size_in(&self.writer.style, size);
        self.writer
            .theme
            .set_font_size("font_size", self.name, size);
        self
    }

    /// Sets each of these colour items to one token's colour.
    pub fn colours(self, items: &[&str], tone: Tone) -> Self {
        let colour = self.writer.colour(tone);
        for &item in items {
            self.writer.theme.set_color(item, self.name, colour);
        }
        self
    }

    /// Sets a constant item.
    pub fn constant(self, item: &str, value: i32) -> Self {
        self.writer.theme.set_constant(item, self.name, value);
        self
    }

    /// Sets each of these style box items to one flat box.
    pub fn boxes(self, items: &[&str], flat: FlatBox) -> Self {
        let stylebox = flat.build(self.writer).upcast();
        items.iter().fold(self, |type_writer, item| {
            type_writer.stylebox(item, &stylebox)
        })
    }

    /// Sets a style box item to a box that is already built.
    pub fn stylebox(self, item: &str, stylebox: &Gd<StyleBox>) -> Self {
        self.writer.theme.set_stylebox(item, self.name, stylebox);
        self
    }
}

impl FlatBox {
    /// Starts a box with no fill and no border.
    pub fn clear() -> Self {
        Self::default()
    }

    /// Starts a box with a fill and no border.
    pub fn filled(tone: Tone) -> Self {
        Self::clear().fill(tone)
    }

    /// Replaces the fill.
    pub fn fill(self, tone: Tone) -> Self {
        Self {
            fill: Some(tone),
            ..self
        }
    }

    /// Sets a border of one width on all sides.
    pub fn ring(self, tone: Tone, width: i32) -> Self {
        self.edges(tone, [width; 4])
    }

    /// Sets a border whose widths are in the order left, top, right, bottom.
    pub fn edges(self, tone: Tone, widths: [i32; 4]) -> Self {
        Self {
            border: Some((tone, widths)),
            ..self
        }
    }

    /// Adds a soft shadow of this colour and size.
    pub fn glow(self, tone: Tone, size: i32) -> Self {
        Self {
            glow: Some((tone, size)),
            ..self
        }
    }

    /// Sets the horizontal and vertical content margins.
    pub fn padding(self, across: f32, down: f32) -> Self {
        Self {
            padding: (across, down),
            ..self
        }
    }

    /// Draws this far outside the control.
    pub fn outset(self, outset: f32) -> Self {
        Self { outset, ..self }
    }

    /// Replaces the style's corner radius.
    pub fn radius(self, radius: i32) -> Self {
        Self {
            radius: Some(radius),
            ..self
        }
    }

    fn build(self, writer: &ThemeWriter) -> Gd<StyleBoxFlat> {
        let mut flat = StyleBoxFlat::new_gd();
        match self.fill {
            Some(tone) => flat.set_bg_color(writer.colour(tone)),
            None => flat.set_draw_center(false),
        }
        if let Some((tone, widths)) = self.border {
            flat.set_border_color(writer.colour(tone));
            for (side, width) in [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM]
                .into_iter()
                .zip(widths)
            {
                flat.set_border_width(side, width);
            }
        }
        if let Some((tone, size)) = self.glow {
            flat.set_shadow_color(writer.colour(tone));
            flat.set_shadow_size(size);
        }
        flat.set_content_margin_all(self.padding.1);
        flat.set_content_margin(Side::LEFT, self.padding.0);
        flat.set_content_margin(Side::RIGHT, self.padding.0);
        flat.set_expand_margin_all(self.outset);
        flat.set_corner_radius_all(self.radius.unwrap_or(writer.style.radius));
        flat
    }
}

/// Converts a style's colour to the engine's type.
pub fn engine_colour(colour: Colour) -> Color {
    let [red, green, blue, alpha] = colour.rgba;
    Color::from_rgba8(red, green, blue, alpha)
}

fn asset<T: Inherits<Resource>>(
    style: &Style,
    token: &str,
    file: String,
) -> Result<Gd<T>, Vec<ContentError>> {
    let path = format!("res://assets/{file}");
    load_if_present(&path).ok_or_else(|| {
        vec![style.error(
            token,
            text!("there is no {path}", path = Text::plain(&path)),
        )]
    })
}
