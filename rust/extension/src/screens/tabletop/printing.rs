//! What printing needs from the engine: the game's own fonts, and the player's language.

use godot::classes::{Font, FontFile, FontVariation};
use godot::prelude::*;
use tabletop::print::{PaperSize, Printer, Typefaces};

use crate::boundary::{load_if_present, translate};

/// A printer that uses the game's fonts and the player's language.
pub fn printer(paper: PaperSize) -> Printer {
    let typefaces = Typefaces {
        body: files_of("eb-garamond"),
        italic: files_of("eb-garamond-italic"),
        title: files_of("cinzel"),
    };
    Printer {
        paper,
        typefaces,
        translate,
    }
}

/// The font files of a typeface, one for each writing system.
fn files_of(face: &str) -> Vec<Vec<u8>> {
    let chain = load_if_present::<FontVariation>(&format!("res://assets/fonts/{face}.tres"));
    let fonts = chain.iter().flat_map(|variation| {
        variation
            .get_base_font()
            .into_iter()
            .chain(Vec::from_iter(variation.get_fallbacks().iter_shared()))
    });
    fonts
        .filter_map(|font: Gd<Font>| Some(font.try_cast::<FontFile>().ok()?.get_data().to_vec()))
        .collect()
}
