//! Draws a world's patches of hazard. Each quirk has a pattern, so that none relies on its colour.

use std::f32::consts::TAU;

use campaign::common::motion::UNIT;
use campaign::content::HazardQuirk;
use campaign::worldgen::terrain::Terrain;
use godot::classes::Geometry2D;
use godot::prelude::*;
use kernel::style::Tone;

use super::islands::shores;
use crate::boundary::vector;
use crate::screens::map_common::scatter;
use crate::ui::figure::{deepened, tinted};
use crate::ui::neon::{NeonDraw, NeonMesh, arc};

const RIM: usize = 28;
/// There is one mark for so much of a patch's radius.
const MARK_SPACING: f32 = 6.0;

/// Builds the drawing of the patches.
pub fn paint(
    mesh: &mut NeonMesh,
    neon: &NeonDraw,
    terrain: &Terrain,
    quirk: Option<HazardQuirk>,
    tone: Tone,
) {
    let (colour, night) = (
        deepened(neon.colour_of(tone), 1.5),
        neon.colour_of(Tone::PageColor),
    );
    let shores = Vec::from_iter(shores(terrain).into_iter().map(PackedVector2Array::from));
    let is_on_land = |spot: Vector2| {
        shores
            .iter()
            .any(|shore| Geometry2D::singleton().is_point_in_polygon(spot, shore))
    };
    for &patch in &terrain.hazards {
        let (centre, radius) = (vector(patch.centre), (patch.radius / UNIT) as f32);
        // It stops at the cliff's edge.
        let edge = |index: usize| {
            let way = Vector2::from_angle(TAU * (index % RIM) as f32 / RIM as f32)
                * radius
                * (0.95 + 0.1 * scatter(patch.centre, index % RIM));
            let steps = (1..=20_u8).map(|step| centre + way * f32::from(step) / 20.0);
            steps
                .take_while(|&spot| is_on_land(spot))
                .last()
                .unwrap_or(centre)
        };
        let rim = Vec::from_iter((0..=RIM).map(edge));
        mesh.line(&rim[1..], true, (0.0, 12.0), colour.with_alpha(0.2));
        mesh.radiate(
            centre,
            &rim,
            tinted(night, colour, 0.42).with_alpha(0.9),
            tinted(night, colour, 0.16).with_alpha(0.8),
        );
        mesh.line(&rim[1..], true, (0.8, 1.2), colour.with_alpha(0.8));
        if quirk == Some(HazardQuirk::Portal) {
            let coil = (0..40_u8).map(|step| f32::from(step) / 40.0).map(|along| {
                centre + Vector2::from_angle(2.5 * TAU * along) * radius * 0.85 * along
            });
            let coil = coil.take_while(|&spot| is_on_land(spot));
            mesh.line(&Vec::from_iter(coil), false, (1.2, 3.0), colour);
            continue;
        }
        for index in 0..(radius / MARK_SPACING) as usize {
            let size = 0.7 + 0.6 * scatter(patch.centre, index + 30);
            let reach = 0.78 * radius * ((index as f32 + 0.5) * MARK_SPACING / radius).sqrt();
            let spot = centre + Vector2::from_angle(2.4 * index as f32) * reach;
            let shape = Vec::from_iter(
                pattern(quirk)
                    .into_iter()
                    .map(|corner| spot + corner * size),
            );
            if shape.iter().all(|&corner| is_on_land(corner)) {
                mesh.line(&shape, false, (0.7, 1.3), colour);
            }
        }
    }
}

fn pattern(quirk: Option<HazardQuirk>) -> Vec<Vector2> {
    let corners: &[(f32, f32)] = match quirk {
        Some(HazardQuirk::Hiding) => return arc(Vector2::ZERO, 6.0, 0.0, TAU),
        Some(HazardQuirk::Noisy) => &[
            (-7.0, 4.0),
            (-2.0, -6.0),
            (7.0, -1.0),
            (5.0, 5.0),
            (-7.0, 4.0),
        ],
        Some(HazardQuirk::Cycle(..=1)) => &[
            (-6.0, 5.0),
            (-4.0, -6.0),
            (-1.0, -1.0),
            (2.0, -13.0),
            (6.0, 5.0),
        ],
        Some(HazardQuirk::Cycle(_)) => &[
            (-12.0, 2.0),
            (-6.0, -3.0),
            (0.0, 2.0),
            (6.0, -3.0),
            (12.0, 2.0),
        ],
        Some(HazardQuirk::Portal) | None => &[(-10.0, 6.0), (10.0, -6.0)],
    };
    corners.iter().map(|&(x, y)| Vector2::new(x, y)).collect()
}
