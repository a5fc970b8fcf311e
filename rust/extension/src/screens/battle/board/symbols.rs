//! The small drawings that the board's marks are made of.

use std::f32::consts::TAU;

use godot::prelude::*;
use kernel::style::Tone;

use crate::ui::Emblem;
use crate::ui::neon::{NeonDraw, arc};

const SOLID_TEXT: f32 = 1.25;
const HOLLOW_TEXT: f32 = 1.05;

/// Returns the size of the plate that [`plate`] draws.
pub fn plate_size(neon: &NeonDraw, text: &GString, is_solid: bool) -> Vector2 {
    neon.caption_size(text, text_scale(is_solid)) + Vector2::new(9.0, 6.0)
}

fn text_scale(is_solid: bool) -> f32 {
    if is_solid { SOLID_TEXT } else { HOLLOW_TEXT }
}

/// Draws text on a solid or a hollow plate.
pub fn plate(neon: &mut NeonDraw, text: &GString, centre: Vector2, tone: Tone, is_solid: bool) {
    let (scale, size) = (text_scale(is_solid), plate_size(neon, text, is_solid));
    let plate = Rect2::new(centre - size / 2.0, size);
    neon.tone(Tone::PageColor, 0.9).block(plate.grow(2.0));
    neon.tone(tone, 1.0).block(plate);
    if is_solid {
        neon.tone(Tone::PageColor, 1.0)
            .bare_caption(text, centre, scale);
    } else {
        neon.tone(Tone::PageColor, 1.0).block(plate.grow(-1.0));
        neon.tone(tone, 1.0).caption(text, centre, scale);
    }
}

/// Draws a picture on a dark disc.
pub fn emblem(neon: &mut NeonDraw, name: &str, centre: Vector2, radius: f32, tone: Tone) {
    neon.tone(Tone::PageColor, 0.9)
        .wash(&arc(centre, radius + 2.0, 0.0, TAU * 0.97));
    Emblem::picture(name)
        .iter()
        .for_each(|picture| neon.tone(tone, 1.0).emblem(picture, centre, 0.85 * radius));
}

/// Marks a blow that would fell someone.
pub fn skull(neon: &mut NeonDraw, centre: Vector2, tone: Tone) {
    let disc = |x, y, radius| arc(centre + Vector2::new(x, y), radius, 0.0, TAU * 0.97);
    neon.tone(Tone::PageColor, 0.9).wash(&disc(0.0, 0.0, 14.0));
    neon.tone(tone, 1.0).wash(&disc(0.0, -2.0, 9.5));
    for tooth in [-5.0, -1.0, 3.0] {
        neon.block(Rect2::new(
            centre + Vector2::new(tooth, 4.0),
            Vector2::new(3.0, 7.0),
        ));
    }
    for eye in [-4.0, 4.0] {
        neon.tone(Tone::PageColor, 1.0).wash(&disc(eye, -1.0, 3.0));
    }
}

/// Draws an arrow in the present tone.
pub fn arrow(neon: &mut NeonDraw, [from, to]: [Vector2; 2], weight: f32) {
    let way = (to - from).normalized_or_zero();
    let wing = |side: f32| to - way * 15.0 + way.orthogonal() * side * 9.0;
    neon.stroke(&[from, to], weight);
    neon.stroke(&[wing(-1.0), to, wing(1.0)], weight);
}

/// Marks someone whom a blow follows.
pub fn crosshair(neon: &mut NeonDraw, centre: Vector2) {
    let radius = 11.0;
    neon.tone(Tone::Danger, 1.0)
        .stroke(&arc(centre, radius, 0.0, TAU), 1.2);
    for way in [Vector2::UP, Vector2::RIGHT, Vector2::DOWN, Vector2::LEFT] {
        neon.stroke(
            &[centre + way * 0.5 * radius, centre + way * 1.6 * radius],
            1.2,
        );
    }
}
