//! Stacks the layers of a face's parts into one SVG, and paints that.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use campaign::content::FacePart;
use campaign::view::face::Face;
use godot::classes::{Image, ImageTexture, Resource};
use godot::global::Error;
use godot::prelude::*;

use super::palette::Palette;
use crate::boundary::load_if_present;
use crate::sources::media;

/// The groups that a part's file may have, from back to front.
const LAYERS: [&str; 14] = [
    "behind",
    "back_hair",
    "neck",
    "clothes",
    "head",
    "skin",
    "features",
    "scars",
    "ear",
    "beard",
    "hair",
    "dressing",
    "headgear",
    "front",
];
const HEAD_AND_SHOULDERS: &str = "10 60 960 960";
const HEAD_ALONE: &str = "90 150 800 800";

thread_local! {
    static SOURCES: RefCell<BTreeMap<String, Rc<str>>> = RefCell::default();
}

/// All that decides how a face's texture looks.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub face: Face,
    pub palette: Palette,
    /// The texture's width and height in pixels.
    pub side: u16,
    /// Whether the shoulders are cropped, which keeps a small face legible.
    pub is_close: bool,
}

impl Picture {
    /// Paints the texture. A part that doesn't exist is left out.
    pub fn paint(&self) -> Option<Gd<ImageTexture>> {
        let mut image = Image::new_gd();
        if image.load_svg_from_string(&self.svg()) != Error::OK {
            return None;
        }
        ImageTexture::create_from_image(&image)
    }

    fn svg(&self) -> String {
        let sources = Vec::from_iter(self.face.parts.iter().filter_map(source));
        let each = |start: &str, end: &str| -> String {
            let found = sources.iter().filter_map(|svg| element(svg, start, end));
            found.collect()
        };
        let mut body = each("<defs>", "</defs>");
        for layer in LAYERS {
            body += &each(&format!("<g id=\"{layer}\""), "</g>");
        }
        let is_unlayered = |svg: &&Rc<str>| {
            LAYERS
                .iter()
                .all(|layer| !svg.contains(&format!("<g id=\"{layer}\"")))
        };
        // A mod's drawing that names no layer goes in front, whole.
        for svg in sources.iter().filter(is_unlayered) {
            let inside = svg
                .split_once('>')
                .map(|(_, rest)| rest.trim_end().trim_end_matches("</svg>"));
            body += inside.unwrap_or_default();
        }
        for (paint, colour) in self.palette.paints {
            body = body.replace(&format!("class=\"{paint}\""), &fill(colour));
        }
        let (side, ground) = (self.side, fill(self.palette.ground));
        let view = if self.is_close {
            HEAD_ALONE
        } else {
            HEAD_AND_SHOULDERS
        };
        format!(
            r#"<svg width="{side}" height="{side}" viewBox="{view}"><rect width="1100" height="1100" {ground}/>{body}</svg>"#
        )
    }
}

fn fill(colour: Color) -> String {
    format!("fill=\"#{}\"", colour.to_html_without_alpha())
}

fn element<'a>(svg: &'a str, start: &str, end: &str) -> Option<&'a str> {
    let rest = &svg[svg.find(start)?..];
    Some(&rest[..rest.find(end)? + end.len()])
}

/// Returns a part's SVG text. Parts are imported as `DPITexture`, which keeps its text in an export.
fn source(FacePart(name): &FacePart) -> Option<Rc<str>> {
    if let Some(own) = media::svg(name) {
        return Some(own.into());
    }
    if let Some(known) = SOURCES.with_borrow(|sources| sources.get(name).cloned()) {
        return Some(known);
    }
    let mut texture = load_if_present::<Resource>(&format!("res://assets/faces/{name}.svg"))?;
    let text = texture.try_call("get_source", &[]).ok()?;
    let text: Rc<str> = text.to_string().into();
    SOURCES.with_borrow_mut(|sources| sources.insert(name.clone(), Rc::clone(&text)));
    Some(text)
}
