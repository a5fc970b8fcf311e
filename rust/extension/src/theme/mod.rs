//! Turns a style into a `Theme`. Every variation that a scene may name is defined here.

mod battle;
mod builtin_controls;
mod buttons;
mod items;
mod labels;
pub mod overrides;
mod panels;
mod ring_frame;
mod style_writer;
mod switcher;

use godot::classes::{Control, Font, Texture2D, Theme};
use godot::prelude::*;
use kernel::content::{ContentError, ContentSource, Library, entry_path};
use kernel::style::{DEFAULT_STYLE, Style, StyleFile, Tone};

use self::style_writer::ThemeWriter;
pub use self::style_writer::engine_colour;
pub use self::switcher::ThemeSwitcher;
use crate::boundary::GodotFiles;

/// The theme type under which tokens can be read.
const TOKENS_TYPE: &str = "Style";
const TEXT_SIZE: &str = "text_size";
const THEME_FOLDER: &str = "res://assets/theme";

/// Returns a token's colour in `control`'s theme.
pub fn colour_of(control: &Control, tone: Tone) -> Color {
    control
        .get_theme_color_ex(tone.name())
        .theme_type(TOKENS_TYPE)
        .done()
}

/// Returns the menu cursor of `control`'s theme.
pub fn cursor_of(control: &Control) -> Option<Gd<Texture2D>> {
    control
        .get_theme_icon_ex("cursor")
        .theme_type(TOKENS_TYPE)
        .done()
}

/// Returns the title font of `control`'s theme.
pub fn title_font_of(control: &Control) -> Option<Gd<Font>> {
    control
        .get_theme_font_ex("font_title")
        .theme_type(TOKENS_TYPE)
        .done()
}

/// Returns the size of the menu cursor in `control`'s theme.
pub fn cursor_size_of(control: &Control) -> Vector2 {
    let side = |name| {
        control
            .get_theme_constant_ex(name)
            .theme_type(TOKENS_TYPE)
            .done() as f32
    };
    Vector2::new(side("cursor_w"), side("cursor_h"))
}

/// Returns the factor by which the player has enlarged text, which is 1 or more.
pub fn text_scale_of(control: &Control) -> f32 {
    control
        .get_theme_constant_ex(TEXT_SIZE)
        .theme_type(TOKENS_TYPE)
        .done()
        .max(100) as f32
        / 100.0
}

/// Returns whether `control`'s theme uses one colour for both good and danger.
pub fn is_monochrome(control: &Control) -> bool {
    colour_of(control, Tone::Good) == colour_of(control, Tone::Danger)
}

/// Returns the nearest control at or above `node`. A 2D drawing takes its colours from that one's
/// theme.
pub fn themed_control_of(node: Gd<Node>) -> Option<Gd<Control>> {
    std::iter::successors(Some(node), |node| node.get_parent())
        .find_map(|node| node.try_cast().ok())
}

/// Returns the file that `cargo xtask theme` writes a style's theme to.
pub fn theme_path(style_id: &str) -> String {
    let name = if style_id == DEFAULT_STYLE {
        "game"
    } else {
        style_id
    };
    format!("{THEME_FOLDER}/{name}_theme.tres")
}

/// Builds the theme of a built-in style. It fails if the style doesn't exist or has errors.
pub fn build(style_id: &str) -> Result<Gd<Theme>, Vec<ContentError>> {
    let (styles, mut errors) = read_styles();
    let file = entry_path("styles", style_id);
    errors.retain(|error| error.file == file);
    match styles.into_iter().find(|style| style.id == style_id) {
        Some(style) => build_from(style),
        None if errors.is_empty() => Err(vec![ContentError::new(
            file,
            kernel::text!("does not exist"),
        )]),
        None => Err(errors),
    }
}

/// Reads the built-in styles, with the default first.
pub fn shipped_styles() -> Vec<StyleFile> {
    read_styles().0
}

fn read_styles() -> (Vec<StyleFile>, Vec<ContentError>) {
    let kinds = [StyleFile::kind()];
    let source = ContentSource::base(Default::default(), &GodotFiles::shipped(), &kinds);
    let mut library = Library::read(&kinds, &[&source]);
    (StyleFile::all(&mut library), library.errors())
}

/// Builds a theme from a style file. It fails if a token is invalid or names a missing asset.
pub fn build_from(style: StyleFile) -> Result<Gd<Theme>, Vec<ContentError>> {
    theme_from_style(Style::new(style)?)
}

fn theme_from_style(style: Style) -> Result<Gd<Theme>, Vec<ContentError>> {
    let style_id = style.id.clone();
    let mut writer = ThemeWriter::new(style)?;
    labels::add(&mut writer);
    buttons::add(&mut writer);
    panels::add(&mut writer);
    builtin_controls::add(&mut writer);
    battle::add(&mut writer);
    let mut theme = writer.into_theme();
    overrides::apply(&mut theme, &style_id);
    Ok(theme)
}
