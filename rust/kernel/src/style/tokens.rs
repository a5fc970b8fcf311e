//! Reads a style's tokens one by one, collecting an error for each that is missing or wrong.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::colour::ParseColourError;
use super::{Colour, Ring, Tone};
use crate::content::{ContentError, did_you_mean};
use crate::text;
use crate::text::Text;

const MAX_LENGTH: f64 = 256.0;

pub(super) struct TokenReader {
    file: String,
    unread: Map<String, Value>,
    taken: Vec<String>,
    errors: Vec<ContentError>,
}

impl TokenReader {
    pub fn new(file: String, unread: Map<String, Value>) -> Self {
        Self {
            file,
            unread,
            taken: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Takes out one token. A bad one yields a default, and [`TokenReader::finish`] then fails.
    pub fn take<T: Default>(&mut self, name: &str, read: fn(&Value) -> Result<T, Text>) -> T {
        self.taken.push(name.to_owned());
        let value = match self.unread.remove(name) {
            None => Err(text!("is missing")),
            Some(value) if is_empty(&value) => Err(text!("is empty")),
            Some(value) => read(&value),
        };
        value.unwrap_or_else(|problem| {
            self.report(name, problem);
            T::default()
        })
    }

    pub fn finish(mut self) -> Result<(), Vec<ContentError>> {
        for (name, _) in std::mem::take(&mut self.unread) {
            let nearest = did_you_mean(&name, self.taken.iter().map(String::as_str));
            self.report(&name, text!("is not a token{nearest}", nearest = nearest));
        }
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(self.errors)
        }
    }

    fn report(&mut self, name: &str, problem: Text) {
        let error = ContentError::new(&self.file, problem);
        self.errors.push(error.in_field(format!("tokens.{name}")));
    }
}

pub(super) fn schema(_: &mut SchemaGenerator) -> Schema {
    let colour =
        json!({"type": "string", "format": "color", "pattern": "^#([0-9a-fA-F]{2}){3,4}$"});
    let length = json!({"type": "integer", "minimum": 0, "maximum": MAX_LENGTH as u32});
    let mut tokens = Map::from_iter(
        Tone::VARIANTS
            .iter()
            .map(|tone| (tone.token(), colour.clone())),
    );
    tokens.extend(
        ["font", "font-title", "font-accent", "font-mono", "cursor"]
            .map(|token| (token.into(), json!({"type": "string"}))),
    );
    tokens.extend(
        [
            "font-scale",
            "font-title-scale",
            "radius",
            "cursor-w",
            "cursor-h",
        ]
        .map(|token| (token.into(), length.clone())),
    );
    tokens.insert(
        "frame".into(),
        json!({"type": "array", "items": {"properties": {"color": colour, "width": length}}}),
    );
    json_schema!({"type": "object", "properties": tokens, "additionalProperties": false, "x-checked-by-the-rules": true})
}

pub(super) fn colour(value: &Value) -> Result<Colour, Text> {
    let text = value.as_str().unwrap_or_default();
    text.parse()
        .map_err(|error: ParseColourError| Text::join(" ", [Text::plain(value), error.text()]))
}

pub(super) fn length(value: &Value) -> Result<i32, Text> {
    let pixels = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok());
    pixels
        .filter(|pixels| pixels.fract() == 0.0 && (0.0..=MAX_LENGTH).contains(pixels))
        .map(|pixels| pixels as i32)
        .ok_or_else(|| {
            text!(
                "{value} is not a whole number from 0 to {limit}",
                value = Text::plain(value),
                limit = Text::plain(MAX_LENGTH)
            )
        })
}

/// The name of a font or a cursor, which becomes part of a path.
pub(super) fn asset(value: &Value) -> Result<String, Text> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    value
        .as_str()
        .filter(|name| name.chars().all(is_plain))
        .map(str::to_lowercase)
        .ok_or_else(|| {
            text!(
                "{value} is not a name made of letters, digits and hyphens",
                value = Text::plain(value)
            )
        })
}

pub(super) fn rings(value: &Value) -> Result<Vec<Ring>, Text> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct RingJson {
        color: Value,
        width: Value,
    }

    let written = Vec::<RingJson>::deserialize(value).map_err(Text::plain)?;
    let read = |ring: &RingJson| {
        Ok(Ring {
            colour: colour(&ring.color)?,
            width: length(&ring.width)?,
        })
    };
    written.iter().map(read).collect()
}

fn is_empty(value: &Value) -> bool {
    value.is_null()
        || value.as_str().is_some_and(|text| text.trim().is_empty())
        || value.as_array().is_some_and(Vec::is_empty)
}
