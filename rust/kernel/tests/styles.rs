//! The shipped styles, and the token contract that they keep.
#![cfg(test)]

use std::collections::BTreeSet;
use std::io;

use serde_json::{Value, json};
use starmarch_kernel::content::{self, ContentError, ContentSource, DiskFiles, Files, Library};
use starmarch_kernel::style::{DEFAULT_STYLE, Shade, Style, StyleFile, Tone};

fn shipped() -> DiskFiles {
    DiskFiles("../../content".into())
}

fn styles(files: &dyn Files) -> Vec<Result<Style, Vec<ContentError>>> {
    let kinds = [StyleFile::kind()];
    let source = ContentSource::base(Default::default(), files, &kinds);
    let mut library = Library::read(&kinds, &[&source]);
    let styles = StyleFile::all(&mut library);
    assert_eq!(library.errors(), []);
    styles.into_iter().map(Style::new).collect()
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
        let errors = styles(self)
            .remove(0)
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
    assert_eq!(all()[0].id, DEFAULT_STYLE);
    for style in all() {
        assert_eq!(style.contrast_errors(), []);
    }
}

fn all() -> Vec<Style> {
    styles(&shipped()).into_iter().map(Result::unwrap).collect()
}

#[test]
fn ten_styles_differ_in_frame_and_cursor_as_well_as_colour() {
    let distinct = |of: fn(&Style) -> String| all().iter().map(of).collect::<BTreeSet<_>>().len();
    assert_eq!(
        distinct(|style| format!(
            "{:?}",
            Vec::from_iter(style.frame.iter().map(|ring| ring.width))
        )),
        10
    );
    assert_eq!(distinct(|style| style.cursor.clone()), 10);
    assert_eq!(
        distinct(|style| format!("{:?}", style.colour(Tone::WindowColor))),
        10
    );
    assert!(distinct(|style| format!("{} {}", style.font, style.font_title)) >= 8);
}

#[test]
fn three_are_monochrome_one_is_plum_in_four_rings_and_loot_is_always_gold() {
    let styles = all();
    assert_eq!(
        styles
            .iter()
            .filter(|style| style.colour(Tone::Good) == style.colour(Tone::Danger))
            .count(),
        3
    );
    let plum = "#280828".parse().unwrap();
    assert!(
        styles
            .iter()
            .any(|style| style.colour(Tone::WindowColor) == plum && style.frame.len() == 4)
    );
    for style in styles {
        let [red, green, blue, _] = style.colour(Tone::Loot).rgba;
        assert!(
            red > 220 && (160..220).contains(&green) && blue < 110,
            "{}",
            style.id
        );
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

#[test]
fn every_style_can_be_read_on_light_paper_and_on_dark() {
    let all = Vec::from_iter(styles(&shipped()).into_iter().map(Result::unwrap));
    for style in &all {
        for shade in [Shade::Light, Shade::Dark] {
            let shaded = style.clone().shaded(shade, &all[0]);
            assert_eq!(shaded.colour(Tone::Paper).is_dark(), shade == Shade::Dark);
            assert_eq!(shaded.contrast_errors(), []);
        }
    }
}
