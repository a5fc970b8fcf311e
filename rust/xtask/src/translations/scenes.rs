//! The texts in a scene file.

use anyhow::{Context, Result};

const PROPERTIES: [&str; 7] = [
    "text",
    "placeholder_text",
    "tooltip_text",
    "accessibility_name",
    "accessibility_description",
    "title",
    "caption",
];

/// Returns the values of the properties that a scene shows as text. Fails if a string is not
/// closed.
pub fn texts(_path: &str, scene: &str) -> Result<Vec<String>> {
    let (mut texts, mut rest) = (Vec::new(), scene);
    while let Some((before, after)) = rest.split_once('"') {
        let (string, after) = string_at(after).context("a string is not closed")?;
        let line = before.rsplit('\n').next().unwrap_or_default();
        let property = line.strip_suffix(" = ").unwrap_or_default();
        texts.extend(PROPERTIES.contains(&property).then_some(string));
        rest = after;
    }
    Ok(texts)
}

/// The string whose opening quote has just been read, and what follows it. It may span lines.
fn string_at(text: &str) -> Option<(String, &str)> {
    let (mut string, mut letters) = (String::new(), text.chars());
    loop {
        string.push(match letters.next()? {
            '"' => return Some((string, letters.as_str())),
            '\\' => match letters.next()? {
                'n' => '\n',
                't' => '\t',
                escaped => escaped,
            },
            letter => letter,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translations_take_only_a_scenes_shown_properties() {
        let scene = r#"[node name="Sail" type="Button"]
tone = "accent"
text = "Say \"go\",
then sail"
tooltip_text = "Leave"
"#;
        assert_eq!(
            texts("", scene).unwrap(),
            ["Say \"go\",\nthen sail", "Leave"]
        );
    }
}
