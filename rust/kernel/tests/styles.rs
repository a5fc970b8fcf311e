//! The shipped styles, and the token contract that they keep.
#![cfg(test)]

use std::io;

use serde_json::{Value, json};
use starmarch_kernel::content::{self, DiskFiles, Files};
use starmarch_kernel::style::{DEFAULT_STYLE, Style};

fn shipped() -> DiskFiles {
    DiskFiles("../../content".into())
}

/// The default style as a file, to be altered.
struct Altered(Value);

impl Altered {
    fn new() -> Self {
        Self(content::read(&shipped(), "styles/parchment.json").unwrap())
    }

    fn with(token: &str, value: Value) -> Self {
        let mut style = Self::new();
        style.0["tokens"][token] = value;
        style
    }

    fn errors(&self) -> Vec<String> {
        let errors = Style::load(self, DEFAULT_STYLE)
            .map_or_else(|errors| errors, |style| style.contrast_errors());
        errors.iter().map(ToString::to_string).collect()
    }
}

impl Files for Altered {
    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(vec!["parchment.json".into()])
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.to_string().into_bytes())
    }
}

#[test]
fn every_shipped_style_loads_and_is_readable() {
    let ids = Style::ids(&shipped()).unwrap();
    assert_eq!(ids[0], DEFAULT_STYLE);
    for id in ids {
        assert_eq!(Style::load(&shipped(), &id).unwrap().contrast_errors(), []);
    }
}

#[test]
fn every_token_is_required_and_may_not_be_empty() {
    let whole = Altered::new().0;
    for token in whole["tokens"].as_object().unwrap().keys() {
        let place = format!("styles/parchment.json: tokens.{token}");
        let mut without = Altered::new();
        without.0["tokens"].as_object_mut().unwrap().remove(token);
        assert_eq!(without.errors(), [format!("{place}: is missing")]);
        assert_eq!(
            Altered::with(token, json!(" ")).errors(),
            [format!("{place}: is empty")]
        );
    }
}

#[test]
fn a_wrong_token_is_named() {
    for (token, value, cause) in [
        ("ink", json!("black"), "is not a colour"),
        ("radius", json!(2.5), "whole number"),
        ("font", json!("../secret"), "letters, digits and hyphens"),
        (
            "frame",
            json!([{"color": "#000000"}]),
            "missing field `width`",
        ),
        ("inc", json!("#000000"), "is not a token"),
        ("ink-muted", json!("#8a7748"), "text needs 4.5:1"),
    ] {
        let errors = Altered::with(token, value).errors();
        assert!(
            errors[0].contains(token) && errors[0].contains(cause),
            "{errors:?}"
        );
    }
}
