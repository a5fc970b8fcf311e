//! Draws a bank of cloud or a storm, as a heap of puffs that are lit from above.

use std::f32::consts::TAU;

use campaign::common::motion::{Point, UNIT};
use campaign::worldgen::{Bank, BankKind};
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::vector;
use crate::screens::map_common::scatter;
use crate::ui::figure::{deepened, tinted};
use crate::ui::neon::{NeonDraw, NeonMesh};

/// The middle of each heap, and half of its width, in radii of the bank. The farthest is first.
const HEAPS: [(f32, f32, f32); 5] = [
    (0.05, -0.5, 0.58),
    (-0.42, -0.05, 0.55),
    (0.45, 0.05, 0.52),
    (-0.2, 0.48, 0.6),
    (0.3, 0.76, 0.36),
];
/// The middle and the radius of each puff along the top of a heap, in half widths.
const PUFFS: [(f32, f32, f32); 5] = [
    (-0.76, -0.04, 0.22),
    (-0.44, -0.2, 0.3),
    (0.0, -0.34, 0.38),
    (0.44, -0.17, 0.3),
    (0.78, -0.02, 0.2),
];
const BOLT: [(f32, f32); 6] = [
    (0.02, 0.0),
    (-0.07, 0.17),
    (0.0, 0.16),
    (-0.07, 0.38),
    (0.08, 0.1),
    (0.02, 0.11),
];

/// Builds the drawing, relative to `anchor`.
pub fn paint(mesh: &mut NeonMesh, neon: &NeonDraw, bank: &Bank, anchor: Point) {
    let (seed, is_storm) = (bank.area.centre, bank.kind != BankKind::Cloud);
    let (centre, radius) = (vector(seed - anchor), (bank.area.radius / UNIT) as f32);
    let [night, white, frost, dusk] = [Tone::PageColor, Tone::Text, Tone::HueFrost, Tone::HueDusk]
        .map(|tone| neon.colour_of(tone));
    let colour = match bank.kind {
        BankKind::Cloud => tinted(white, deepened(frost, 1.4), 0.6),
        BankKind::Storm => deepened(dusk, 1.7),
        BankKind::Frost => deepened(frost, 1.7),
    };
    // The haze shows how far it truly reaches.
    let on_rim = |step: u8| centre + Vector2::from_angle(TAU * f32::from(step) / 32.0) * radius;
    let rim = Vec::from_iter((0..=32).map(on_rim));
    let haze = if is_storm { 0.3 } else { 0.14 };
    mesh.radiate(
        centre,
        &rim,
        colour.with_alpha(haze),
        colour.with_alpha(0.2 * haze),
    );
    let flip = if scatter(seed, 0) < 0.5 { -1.0 } else { 1.0 };
    let mut bolts = Vec::new();
    for (index, (x, y, half)) in HEAPS.into_iter().enumerate() {
        let vary = |count: usize| scatter(seed, 10 * index + count) - 0.5;
        let middle = centre + Vector2::new(flip * x + 0.16 * vary(1), y + 0.12 * vary(2)) * radius;
        let half = half * radius * (1.0 + 0.2 * vary(3));
        let outline = heap(middle, half, |puff| 1.0 + 0.3 * vary(4 + puff));
        mesh.shade(&outline, |corner| {
            let height = ((middle.y - corner.y) / half + 0.2).clamp(0.0, 1.0);
            tinted(night, colour, 0.1 + 0.27 * height).with_alpha(0.35 + 0.65 * height.sqrt())
        });
        mesh.line(&outline, false, (0.6, 2.6), colour.with_alpha(0.55));
        if is_storm && index < 3 {
            bolts.push(BOLT.map(|(x, y)| middle + Vector2::new(x, y) * 0.62 * radius));
        }
    }
    for bolt in bolts {
        mesh.line(&bolt, true, (0.0, 14.0), colour.with_alpha(0.35));
        mesh.fill(&bolt, tinted(colour, white, 0.7));
        mesh.line(&bolt, true, (0.0, 2.0), tinted(colour, white, 0.7));
    }
}

/// Returns the billowing top of a heap, from left to right. Its bottom is flat.
fn heap(middle: Vector2, half: f32, swell: impl Fn(usize) -> f32) -> Vec<Vector2> {
    let puffs = Vec::from_iter(
        PUFFS
            .iter()
            .enumerate()
            .map(|(index, &(x, y, radius))| (Vector2::new(x, y), radius * swell(index))),
    );
    let top = |step: u8| {
        let x = -(TAU / 2.0 * f32::from(step) / 48.0).cos();
        let over = puffs
            .iter()
            .filter(|(centre, radius)| (x - centre.x).abs() < *radius);
        let y = over
            .map(|(centre, radius)| centre.y - (radius.powi(2) - (x - centre.x).powi(2)).sqrt())
            .reduce(f32::min)?;
        Some(Vector2::new(x, y))
    };
    let tops = Vec::from_iter((0..=48).filter_map(top));
    let foot = |end: Option<&Vector2>| end.map(|end| Vector2::new(0.94 * end.x, 0.16));
    let outline = foot(tops.first())
        .into_iter()
        .chain(tops.iter().copied())
        .chain(foot(tops.last()));
    outline.map(|corner| middle + corner * half).collect()
}
