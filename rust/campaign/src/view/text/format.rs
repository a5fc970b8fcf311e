//! The small pieces that every view writes with: rows, separators, and numbers as they are shown.

use kernel::text;
use kernel::text::Text;

pub(crate) const DOT: &str = " · ";

/// One row of a detail or a preview: a label, and a value at the right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub label: Text,
    pub value: Text,
}

impl Line {
    /// Makes a row from a label and a value.
    pub fn new(label: Text, value: impl Into<Text>) -> Self {
        Self {
            label,
            value: value.into(),
        }
    }

    /// Makes a row that is all words, with no value.
    pub fn sentence(words: Text) -> Self {
        Self::new(words, Text::default())
    }
}

/// Joins rows into one short line.
pub fn summarise(lines: &[Line]) -> Text {
    let brief = |line: &Line| {
        if line.value.is_empty() {
            return line.label.clone();
        }
        text!(
            "{label} {value}",
            label = line.label.clone(),
            value = line.value.clone()
        )
    };
    Text::join(DOT, lines.iter().map(brief))
}

/// Writes `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = Text>) -> Text {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    text!(
        "{first} and {last}",
        first = Text::join(", ", items),
        last = last
    )
}

pub(crate) fn signed(amount: i64) -> Text {
    Text::verbatim(format!("{amount:+}").replace('-', "−"))
}

/// Writes a percentage as a multiplier, such as `×1.25`.
pub(crate) fn multiplier(percent: i64) -> Text {
    let sign = if percent < 0 { "−" } else { "" };
    Text::verbatim(format!(
        "×{sign}{}.{:02}",
        percent.unsigned_abs() / 100,
        percent.unsigned_abs() % 100
    ))
}

pub(crate) fn out_of(current: i64, maximum: i64) -> Text {
    text!(
        "{current} / {maximum}",
        current = current,
        maximum = maximum
    )
}

/// Turns an id from content, such as a tag or a unit, into translatable words.
pub(crate) fn content_words(words: &str) -> Text {
    Text::phrase(words.replace('_', " "))
}
