//! Reads a style's tokens one by one, collecting an error for each that is missing or wrong.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Colour, Ring};
use crate::content::ContentError;

const LARGEST_LENGTH: f64 = 256.0;

pub struct Tokens {
    file: String,
    unread: Map<String, Value>,
    errors: Vec<ContentError>,
}

impl Tokens {
    pub fn new(file: String, unread: Map<String, Value>) -> Self {
        let errors = Vec::new();
        Self {
            file,
            unread,
            errors,
        }
    }

    /// Takes out one token. A bad one yields a default, and [`Tokens::finish`] then fails.
    pub fn take<T: Default>(&mut self, name: &str, read: fn(&Value) -> Result<T, String>) -> T {
        let value = match self.unread.remove(name) {
            None => Err("is missing".into()),
            Some(value) if is_empty(&value) => Err("is empty".into()),
            Some(value) => read(&value),
        };
        value.unwrap_or_else(|problem| {
            self.report(name, problem);
            T::default()
        })
    }

    pub fn finish(mut self) -> Result<(), Vec<ContentError>> {
        for (name, _) in std::mem::take(&mut self.unread) {
            self.report(&name, "is not a token".into());
        }
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(self.errors)
        }
    }

    fn report(&mut self, name: &str, problem: String) {
        let error = ContentError::new(&self.file, problem);
        self.errors.push(error.in_field(format!("tokens.{name}")));
    }
}

pub fn colour(value: &Value) -> Result<Colour, String> {
    let text = value.as_str().unwrap_or_default();
    text.parse().map_err(|error| format!("{value} {error}"))
}

pub fn length(value: &Value) -> Result<i32, String> {
    let pixels = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok());
    pixels
        .filter(|pixels| pixels.fract() == 0.0 && (0.0..=LARGEST_LENGTH).contains(pixels))
        .map(|pixels| pixels as i32)
        .ok_or_else(|| format!("{value} is not a whole number from 0 to {LARGEST_LENGTH}"))
}

/// The name of a font or a cursor, which becomes part of a path.
pub fn asset(value: &Value) -> Result<String, String> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    value
        .as_str()
        .filter(|name| name.chars().all(is_plain))
        .map(str::to_lowercase)
        .ok_or_else(|| format!("{value} is not a name made of letters, digits and hyphens"))
}

pub fn rings(value: &Value) -> Result<Vec<Ring>, String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Written {
        color: Value,
        width: Value,
    }

    let written = Vec::<Written>::deserialize(value).map_err(|error| error.to_string())?;
    let read = |ring: &Written| {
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
