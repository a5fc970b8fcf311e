//! Text for players, kept as template and arguments until it is shown. That lets the rules
//! compose sentences without knowing the language, and keeps what a player typed from ever
//! being read as a template or translated.

use std::borrow::Cow;
use std::fmt;

/// Builds a [`Text`] from a translatable template: `text!("{n} of {all}", n = 1, all = 2)`.
#[macro_export]
macro_rules! text {
    ($template:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Text::phrase($template)$(.with(stringify!($name), $value))*
    };
}

const QUOTE_LIMIT: usize = 40;

/// A message for the player that has not been translated yet. Build one with [`text!`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text(Repr);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Repr {
    Verbatim(String),
    Phrase(Cow<'static, str>, Vec<(Cow<'static, str>, Text)>),
    Joined(&'static str, Vec<Text>),
    Cased(Case, Box<Text>),
    Truncated(usize, Box<Text>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Case {
    Lower,
    Upper,
    Capitalised,
}

impl Text {
    /// Makes translatable text from a template, whose `{name}` markers are filled by
    /// [`Text::with`].
    pub fn phrase(template: impl Into<Cow<'static, str>>) -> Self {
        Self(Repr::Phrase(template.into(), Vec::new()))
    }

    /// Makes text that is shown exactly as given, and never translated.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(Repr::Verbatim(text.into()))
    }

    /// Makes verbatim text from anything printable, such as a number or another program's message.
    pub fn plain(value: impl fmt::Display) -> Self {
        Self::verbatim(value.to_string())
    }

    /// Quotes someone's input for a message. It is shortened, and control characters are escaped.
    pub fn quoted(input: &str) -> Self {
        Self::verbatim(format!("\"{}\"", Self::clipped(input, QUOTE_LIMIT)))
    }

    /// Makes verbatim text from at most `limit` characters of someone's input, with control
    /// characters escaped.
    pub fn clipped(input: &str, limit: usize) -> Self {
        let mut shown = String::new();
        for letter in input.chars().take(limit) {
            if letter.is_control() {
                shown.extend(letter.escape_default());
            } else {
                shown.push(letter);
            }
        }
        if input.chars().nth(limit).is_some() {
            shown.push('…');
        }
        Self::verbatim(shown)
    }

    /// Joins the parts that are not empty, with `separator` between them.
    pub fn join(separator: &'static str, parts: impl IntoIterator<Item = Text>) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        Self(Repr::Joined(separator, parts.collect()))
    }

    /// Fills the `{name}` marker of a template. It does nothing to any other text.
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Text>) -> Self {
        if let Repr::Phrase(_, arguments) = &mut self.0 {
            arguments.push((name.into(), value.into()));
        }
        self
    }

    /// Shortens the text to one line of `limit` characters, after it is translated.
    pub fn truncated(self, limit: usize) -> Self {
        Self(Repr::Truncated(limit, Box::new(self)))
    }

    /// Puts the text in lower case, after it is translated.
    pub fn lower(self) -> Self {
        Self(Repr::Cased(Case::Lower, Box::new(self)))
    }

    /// Puts the text in upper case, after it is translated.
    pub fn upper(self) -> Self {
        Self(Repr::Cased(Case::Upper, Box::new(self)))
    }

    /// Puts the first letter in upper case, after the text is translated.
    pub fn capitalised(self) -> Self {
        Self(Repr::Cased(Case::Capitalised, Box::new(self)))
    }

    /// Whether the text has nothing to show.
    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Repr::Verbatim(text) => text.is_empty(),
            Repr::Phrase(template, _) => template.is_empty(),
            Repr::Joined(_, parts) => parts.is_empty(),
            Repr::Cased(_, inner) | Repr::Truncated(_, inner) => inner.is_empty(),
        }
    }

    /// Returns the finished string, passing each template through `translate`.
    pub fn render(&self, translate: &dyn Fn(&str) -> String) -> String {
        match &self.0 {
            Repr::Verbatim(text) => text.clone(),
            Repr::Phrase(words, arguments) if arguments.is_empty() => {
                translate_name(words, translate)
            }
            Repr::Phrase(template, arguments) => fill(&translate(template), |marker| {
                let (_, value) = arguments.iter().find(|(name, _)| *name == marker)?;
                Some(value.render(translate))
            }),
            Repr::Joined(separator, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.render(translate)).collect();
                parts.join(separator)
            }
            Repr::Truncated(limit, inner) => {
                Self::clipped(&inner.render(translate).replace('\n', " "), *limit).to_string()
            }
            Repr::Cased(case, inner) => case.apply(&inner.render(translate)),
        }
    }
}

/// Translates a name. Entries that share a name are shown as `Name (Source)`, which no translation
/// lists, so for those only the name is looked up.
fn translate_name(words: &str, translate: &dyn Fn(&str) -> String) -> String {
    let whole = translate(words);
    match words
        .rfind(" (")
        .filter(|_| whole == words && words.ends_with(')'))
    {
        Some(end) => translate(&words[..end]) + &words[end..],
        None => whole,
    }
}

/// Replaces each `{marker}` in one pass, so that no value is searched for markers in turn.
/// A marker with no value stays as it is.
fn fill(template: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let replaced = piece
            .split_once('}')
            .and_then(|(marker, rest)| Some(value_of(marker)? + rest));
        filled.push_str(&replaced.unwrap_or_else(|| format!("{{{piece}")));
    }
    filled
}

impl Case {
    fn apply(self, text: &str) -> String {
        match self {
            Self::Lower => text.to_lowercase(),
            Self::Upper => text.to_uppercase(),
            Self::Capitalised => {
                let mut letters = text.chars();
                let first = letters.next().into_iter().flat_map(char::to_uppercase);
                first.chain(letters).collect()
            }
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::verbatim("")
    }
}

/// The untranslated text.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&str::to_owned))
    }
}

macro_rules! text_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Text {
            fn from(number: $integer) -> Self {
                Self::verbatim(number.to_string())
            }
        }
    )*};
}
text_from_integers!(u16, u32, u64, usize, i32, i64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_is_never_a_template() {
        let typed = Text::verbatim("[b]%s {0} {day}");
        let line = text!("{name} on day {day}", name = typed, day = 3);
        assert_eq!(line.to_string(), "[b]%s {0} {day} on day 3");
    }

    #[test]
    fn only_templates_are_translated() {
        let line = text!("{a} and {b}", a = text!("ore"), b = Text::verbatim("ore"));
        let german = |template: &str| template.replace("and", "und").replace("ore", "Erz");
        assert_eq!(line.render(&german), "Erz und ore");
    }

    #[test]
    fn a_namesake_is_translated_without_its_source() {
        let german = |words: &str| if words == "Levy" { "Aufgebot" } else { words }.to_owned();
        let shown = Text::phrase("Levy (Salt Road)").render(&german);
        assert_eq!(shown, "Aufgebot (Salt Road)");
    }

    #[test]
    fn stray_braces_survive() {
        assert_eq!(text!("{{a}} {b} {", a = 1).to_string(), "{1} {b} {");
    }

    #[test]
    fn joins_skip_empty_parts() {
        let parts = [text!("élan").capitalised(), text!(""), text!("b").upper()];
        assert_eq!(Text::join(" · ", parts).to_string(), "Élan · B");
    }

    #[test]
    fn quotes_are_short_and_on_one_line() {
        assert_eq!(Text::quoted("a\nb").to_string(), r#""a\nb""#);
        let long = Text::quoted(&"é".repeat(999)).to_string();
        assert_eq!(long, format!("\"{}…\"", "é".repeat(40)));
    }
}
