//! Reads JSON values and numbers leniently, since other programs and people write them in many
//! ways.

use html5gum::{Token, Tokenizer};
use serde_json::Value;

/// Reads a whole number, also when it is written as `"+3"`, `"3.0"`, `"6,500"` or `"30 ft."`.
pub(crate) fn parse_number(written: &str) -> Option<i64> {
    let written = written.trim().replace('−', "-").replace([',', ' '], "");
    let written = written.trim_start_matches('+');
    let end = written
        .char_indices()
        .find(|&(place, letter)| !(letter.is_ascii_digit() || place == 0 && letter == '-'))
        .map_or(written.len(), |(place, _)| place);
    written[..end].parse::<i32>().ok().map(i64::from)
}

pub(super) fn number(value: &Value) -> Option<i64> {
    value
        .as_f64()
        .map(|number| i64::from(number as i32))
        .or_else(|| parse_number(value.as_str()?))
}

/// A decimal number from a number or a string, or else 0.
pub(crate) fn weight(value: &Value) -> f64 {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .unwrap_or_default()
}

/// Whether the value is `true`, or the string "true".
pub(crate) fn is_true(value: &Value) -> bool {
    value == true
        || value
            .as_str()
            .is_some_and(|text| text.trim().eq_ignore_ascii_case("true"))
}

/// Whether the value is this string, ignoring case.
pub(crate) fn matches_key(value: &Value, key: &str) -> bool {
    value
        .as_str()
        .is_some_and(|text| text.trim().eq_ignore_ascii_case(key))
}

/// The items of a list, or the values of an object.
pub(crate) fn children(value: &Value) -> impl Iterator<Item = &Value> + Clone {
    value.as_array().into_iter().flatten().chain(
        value
            .as_object()
            .into_iter()
            .flat_map(|object| object.values()),
    )
}

/// A trimmed string, a number as text, or else an empty string.
pub(crate) fn string_of(value: &Value) -> String {
    value.as_str().map_or_else(
        || {
            number(value)
                .map(|number| number.to_string())
                .unwrap_or_default()
        },
        |text| text.trim().to_owned(),
    )
}

/// A string's text without its HTML. Each paragraph and list item ends a line.
pub(crate) fn html_as_text(value: &Value) -> String {
    let mut text = String::new();
    for Ok(token) in Tokenizer::new(&string_of(value)) {
        match token {
            Token::String(piece) => text += &String::from_utf8_lossy(&piece),
            Token::StartTag(tag) if tag.name == b"br" => text.push('\n'),
            Token::EndTag(tag) if tag.name == b"p" || tag.name == b"li" => text.push('\n'),
            _ => {}
        }
    }
    text.replace('\u{a0}', " ").trim().to_owned()
}

/// Converts a distance to feet. The rules count a metre and a half as five feet.
pub(crate) fn to_feet(distance: f64, is_metric: bool) -> i64 {
    (distance * if is_metric { 10.0 / 3.0 } else { 1.0 }).round() as i64
}
