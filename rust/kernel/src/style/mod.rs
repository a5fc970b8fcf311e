//! A style: the colours, fonts and frames from which a theme is built.

mod colour;
mod shade;
mod tokens;
mod tone;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use strum::{EnumCount, VariantArray};

pub use self::colour::Colour;
pub use self::shade::Shade;
use self::tokens::TokenReader;
pub use self::tone::Tone;
use crate::content::{self, ContentError, Kind, Layout, Library};
use crate::text;
use crate::text::Text;

/// The id of the style that a new player starts with.
pub const DEFAULT_STYLE: &str = "parchment";

const FOLDER: &str = "styles";
const READABLE_CONTRAST: f64 = 4.5;

/// A style whose tokens have all been checked.
#[derive(Clone, Debug)]
pub struct Style {
    pub id: String,
    pub name: String,
    pub font: String,
    pub font_title: String,
    pub font_accent: String,
    pub font_mono: String,
    /// This and the title's scale are percentages, since fonts of one nominal size differ in how
    /// large they look.
    pub font_scale: i32,
    pub font_title_scale: i32,
    /// A window's border, from the outside in.
    pub frame: Vec<Ring>,
    pub radius: i32,
    pub cursor: String,
    pub cursor_size: (i32, i32),
    colours: [Colour; Tone::COUNT],
}

/// One band of a window's border.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub colour: Colour,
    pub width: i32,
}

/// The colours, fonts and frames from which a theme is built.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StyleFile {
    pub id: String,
    pub name: String,
    #[schemars(schema_with = "tokens::schema")]
    tokens: Map<String, Value>,
}

impl StyleFile {
    /// Returns the content kind for styles, for a ruleset to list among its own.
    pub const fn kind() -> Kind {
        Kind::of::<Self>("styles", FOLDER, Layout::Folder)
    }

    /// Returns every style file in the library, starting with the default.
    pub fn all(library: &mut Library) -> Vec<Self> {
        let mut files: Vec<Self> = library.all(FOLDER);
        files.sort_by_key(|file| file.id != DEFAULT_STYLE);
        files
    }
}

impl Style {
    /// Checks a style file's tokens. Fails with an error for each one that is missing, empty,
    /// invalid or unknown.
    pub fn new(file: StyleFile) -> Result<Self, Vec<ContentError>> {
        let mut tokens = TokenReader::new(content::entry_path(FOLDER, &file.id), file.tokens);
        let style = Self {
            id: file.id,
            name: file.name,
            font: tokens.take("font", tokens::asset),
            font_title: tokens.take("font-title", tokens::asset),
            font_accent: tokens.take("font-accent", tokens::asset),
            font_mono: tokens.take("font-mono", tokens::asset),
            font_scale: tokens.take("font-scale", tokens::length),
            font_title_scale: tokens.take("font-title-scale", tokens::length),
            frame: tokens.take("frame", tokens::rings),
            radius: tokens.take("radius", tokens::length),
            cursor: tokens.take("cursor", tokens::asset),
            cursor_size: (
                tokens.take("cursor-w", tokens::length),
                tokens.take("cursor-h", tokens::length),
            ),
            colours: std::array::from_fn(|index| {
                tokens.take(&Tone::VARIANTS[index].token(), tokens::colour)
            }),
        };
        tokens.finish().map(|()| style)
    }

    /// Returns the colour for a role.
    pub fn colour(&self, tone: Tone) -> Colour {
        self.colours[tone as usize]
    }

    /// Lists every role with its colour.
    pub fn colours(&self) -> impl Iterator<Item = (Tone, Colour)> {
        Tone::VARIANTS.iter().copied().zip(self.colours)
    }

    /// Returns an error for each font or cursor that doesn't exist. `known` lists the assets in a
    /// folder.
    pub fn asset_errors(&self, known: impl Fn(&str) -> Vec<String>) -> Vec<ContentError> {
        let named = [
            ("font", "fonts", &self.font),
            ("font-title", "fonts", &self.font_title),
            ("font-accent", "fonts", &self.font_accent),
            ("font-mono", "fonts", &self.font_mono),
            ("cursor", "cursors", &self.cursor),
        ];
        let error = |(token, folder, name): (&str, &str, &String)| {
            let known = Some(known(folder))
                .filter(|assets| !assets.is_empty() && !assets.contains(name))?;
            Some(self.error(
                token,
                text!(
                    "`{name}` is not in assets/{folder}{nearest}",
                    name = Text::plain(name),
                    folder = Text::plain(folder),
                    nearest = content::did_you_mean(name, known.iter().map(String::as_str))
                ),
            ))
        };
        named.into_iter().filter_map(error).collect()
    }

    /// Returns an error for each text colour that is hard to read on one of its backgrounds.
    pub fn contrast_errors(&self) -> Vec<ContentError> {
        let mut errors = Vec::new();
        for (tone, colour) in self.colours() {
            for &ground in tone.backgrounds() {
                let ratio = colour.contrast_on(self.colour(ground));
                if ratio < READABLE_CONTRAST {
                    let ratio = format!("{ratio:.2}");
                    let problem = text!(
                        "reaches {ratio}:1 on {ground}, and text needs {limit}:1",
                        ratio = Text::plain(&ratio),
                        limit = Text::plain(READABLE_CONTRAST),
                        ground = Text::plain(ground.token())
                    );
                    errors.push(self.error(&tone.token(), problem));
                }
            }
        }
        errors
    }

    /// Makes an error that names this style and one of its tokens.
    pub fn error(&self, token: &str, problem: Text) -> ContentError {
        ContentError::new(content::entry_path(FOLDER, &self.id), problem)
            .in_field(format!("tokens.{token}"))
    }
}
