//! The paints that a face's parts name, mixed from the theme's tones.

use campaign::view::face::{COMPLEXIONS, Face, HAIR_COLOURS, WASHES};
use godot::classes::Control;
use godot::prelude::*;
use kernel::style::Tone;

use crate::theme::colour_of;

const TANS: [f64; COMPLEXIONS] = [0.05, 0.17, 0.32, 0.52, 0.74];
const HUES: [Tone; WASHES] = [
    Tone::HueSand,
    Tone::HueFrost,
    Tone::HueMoss,
    Tone::HueEmber,
    Tone::HueTide,
    Tone::HueDusk,
];
/// On hair darker than this, strands are drawn lighter than the hair.
const DARK_HAIR: f64 = 0.3;

/// The colours of one face in one style.
#[derive(Clone, PartialEq)]
pub struct Palette {
    pub ink: Color,
    pub ground: Color,
    /// Each paint's name in a part's file, and its colour.
    pub paints: [(&'static str, Color); 13],
}

impl Palette {
    /// Mixes the paints of `face` from the theme of `control`.
    pub fn new(control: &Control, face: &Face) -> Self {
        let tone = |tone| colour_of(control, tone);
        // Some styles write in light ink on dark paper, which would draw a face as a negative.
        let mut ends = [tone(Tone::Ink), tone(Tone::PaperCard)];
        ends.sort_by(|a, b| a.luminance().total_cmp(&b.luminance()));
        let [dark, paper] = ends;
        // A dark paper alone is too pale for fine lines.
        let ink = dark.lerp(tone(Tone::PageColor), 0.45);
        let grey = |lightness| ink.lerp(paper, lightness);
        let (ember, sand) = (tone(Tone::HueEmber), tone(Tone::HueSand));
        let tan = ember.lerp(sand, 0.3).lerp(ink, 0.52);
        let hairs: [Color; HAIR_COLOURS] = [
            grey(0.05),
            tan.lerp(ink, 0.55),
            ember.lerp(ink, 0.5),
            sand.lerp(tan, 0.3),
            grey(0.55),
            grey(0.92),
        ];
        let hair = hairs[usize::from(face.hair) % HAIR_COLOURS];
        let strand = if hair.luminance() < DARK_HAIR {
            grey(0.4)
        } else {
            ink.lerp(hair, 0.25)
        };
        let skin = paper.lerp(tan, TANS[usize::from(face.complexion) % COMPLEXIONS]);
        let wash = |step| tone(HUES[(usize::from(face.wash) + step) % WASHES]);
        // The danger tone is pale, for text on dark grounds. Multiplying deepens it to blood.
        let danger = tone(Tone::Danger);
        Self {
            ink,
            ground: paper.lerp(wash(0), 0.2).lerp(ink, 0.2),
            paints: [
                ("ink", ink),
                ("paper", paper),
                ("skin", skin),
                ("hair", hair),
                ("strand", strand),
                ("cloth", wash(2).lerp(sand, 0.5).lerp(ink, 0.5)),
                ("leather", tan.lerp(grey(0.4), 0.5)),
                ("metal", grey(0.72)),
                ("dark", grey(0.14)),
                ("gilt", tone(Tone::Loot).lerp(tan, 0.22)),
                ("wound", (danger * danger * danger).lerp(ink, 0.35)),
                ("frost", tone(Tone::HueFrost)),
                ("bile", tone(Tone::HueMoss).lerp(ink, 0.2)),
            ],
        }
    }
}
