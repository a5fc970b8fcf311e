//! Draws what lies behind a world: a glow in its colours, and far-off rocks.

use std::f32::consts::TAU;

use campaign::common::motion::{Circle, Point, UNIT};
use campaign::worldgen::terrain::Terrain;
use godot::prelude::*;
use kernel::style::Tone;

use super::palette::Palette;
use super::rock::Rock;
use crate::boundary::{point, vector};
use crate::screens::map_common::scatter;
use crate::ui::figure::{deepened, tinted};
use crate::ui::neon::{NeonDraw, NeonMesh, arc};

const ROCKS_PER_ISLAND: usize = 9;
/// Far rocks keep this far from the middle of any island, so that none looks like a way across.
const CLEARANCE: i64 = 520 * UNIT;

/// Builds the drawing.
pub fn paint(mesh: &mut NeonMesh, neon: &NeonDraw, terrain: &Terrain, palette: Palette) {
    let night = neon.colour_of(Tone::PageColor);
    let glow = deepened(neon.colour_of(palette.land), 2.5);
    for island in &terrain.islands {
        let centre = vector(island.centre) + Vector2::DOWN * 160.0;
        for radius in [1300.0, 650.0] {
            mesh.radiate(
                centre,
                &arc(centre, radius, 0.0, TAU),
                glow.with_alpha(0.035),
                glow.with_alpha(0.0),
            );
        }
    }
    let rock = Rock {
        night: tinted(night, glow, 0.04),
        land: tinted(night, glow, 0.4),
    };
    let mut taken = Vec::new();
    for island in &terrain.islands {
        for index in 0..ROCKS_PER_ISLAND {
            let [angle, reach, size] =
                [700, 800, 900].map(|count| scatter(island.centre, index + count));
            let way = Vector2::from_angle(TAU * angle) * Vector2::new(1.5, 0.9);
            let centre = island.centre + point(way * (420.0 + 700.0 * reach));
            let is_clear = terrain.islands.iter().all(|other| {
                !other
                    .centre
                    .is_within(CLEARANCE + other.radius - 300 * UNIT, centre)
            }) && taken
                .iter()
                .all(|other: &Point| !other.is_within(CLEARANCE / 2, centre));
            if is_clear {
                taken.push(centre);
                let radius = (12.0 + 60.0 * size.powi(3)) as i64 * UNIT;
                rock.boulder(mesh, Circle { centre, radius });
            }
        }
    }
}
