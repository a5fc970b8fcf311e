//! Colours, and the contrast between them.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::text;
use crate::text::Text;

/// An sRGB colour, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct Colour {
    pub rgba: [u8; 4],
}

/// The error for text that is neither `#rrggbb` nor `#rrggbbaa`.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
pub struct ParseColourError;

impl ParseColourError {
    /// Returns the translatable message for a style's author.
    pub fn text(&self) -> Text {
        text!("is not a colour; write #rrggbb or #rrggbbaa")
    }
}

impl Colour {
    /// Returns the WCAG contrast ratio of this colour on an opaque background, from 1 to 21.
    pub fn contrast_on(self, background: Colour) -> f64 {
        let foreground = self.over(background).luminance() + 0.05;
        let background = background.luminance() + 0.05;
        foreground.max(background) / foreground.min(background)
    }

    /// Whether white would read better on it than black.
    pub fn is_dark(self) -> bool {
        self.luminance() < 0.179
    }

    fn over(self, background: Colour) -> Colour {
        let alpha = u32::from(self.rgba[3]);
        let rgba = std::array::from_fn(|channel| {
            let (top, bottom) = (self.rgba[channel], background.rgba[channel]);
            ((u32::from(top) * alpha + u32::from(bottom) * (255 - alpha)) / 255) as u8
        });
        Colour { rgba }
    }

    fn luminance(self) -> f64 {
        let [red, green, blue, _] = self.rgba.map(|channel| match f64::from(channel) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl TryFrom<String> for Colour {
    type Error = ParseColourError;

    fn try_from(text: String) -> Result<Self, ParseColourError> {
        text.parse()
    }
}

impl FromStr for Colour {
    type Err = ParseColourError;

    fn from_str(text: &str) -> Result<Self, ParseColourError> {
        let digits = text.trim().strip_prefix('#').ok_or(ParseColourError)?;
        let all_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let rgba = match (u32::from_str_radix(digits, 16), digits.len()) {
            (Ok(rgb), 6) if all_hex => (rgb << 8 | 0xff).to_be_bytes(),
            (Ok(rgba), 8) if all_hex => rgba.to_be_bytes(),
            _ => return Err(ParseColourError),
        };
        Ok(Self { rgba })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(foreground: &str, background: &str) -> f64 {
        let ratio = Colour::from_str(foreground)
            .unwrap()
            .contrast_on(background.parse().unwrap());
        (ratio * 100.0).round() / 100.0
    }

    #[test]
    fn contrast_matches_the_published_ratios() {
        assert_eq!(contrast("#000000", "#FFFFFF"), 21.0);
        assert_eq!(contrast("#767676", "#ffffff"), 4.54);
        assert_eq!(contrast("#00000000", "#ffffff"), 1.0);
    }

    #[test]
    fn other_spellings_are_refused() {
        for text in ["", "red", "#fff", "123456", "#+12345", "#12345g"] {
            assert!(Colour::from_str(text).is_err(), "{text}");
        }
    }
}
