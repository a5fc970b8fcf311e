use godot::prelude::*;
use kernel::content::ContentError;
use kernel::style::{Style, StyleFile, Tone};

use crate::{boundary, theme};

/// Tries out a style that the editor has not written yet.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct StyleReview;

#[godot_api]
impl StyleReview {
    /// Returns the name of every colour token.
    #[func]
    fn colour_tokens() -> VarArray {
        boundary::strings(Tone::all().map(Tone::token))
    }

    /// Returns `{theme, problems}` for a style, given as its file would have it. Each problem is
    /// `{token, message}`. Poor contrast is a problem, but only a worse one makes `theme` null.
    #[func]
    fn of(style: Variant) -> VarDictionary {
        let (theme, problems) = match serde_json::from_value(boundary::to_json(&style)) {
            Ok(file) => {
                let errors = Style::new(StyleFile::clone(&file))
                    .map(|style| style.contrast_errors())
                    .unwrap_or_default();
                match theme::build_from(file) {
                    Ok(theme) => (Some(theme), errors.iter().map(token_problem).collect()),
                    Err(errors) => (None, errors.iter().map(token_problem).collect()),
                }
            }
            Err(cause) => (
                None,
                varray![&problem("", &cause.to_string().as_str().into())],
            ),
        };
        boundary::dictionary([
            ("theme", theme.to_variant()),
            ("problems", VarArray::to_variant(&problems)),
        ])
    }
}

fn token_problem(error: &ContentError) -> Variant {
    let field = error.field.as_deref().unwrap_or_default();
    let token = field.trim_start_matches("tokens.");
    problem(token, &boundary::tr(&error.problem))
}

fn problem(token: &str, message: &GString) -> Variant {
    boundary::dictionary([
        ("token", token.to_variant()),
        ("message", message.to_variant()),
    ])
    .to_variant()
}
