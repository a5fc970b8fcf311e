//! Draws floating rock: a top, and the cliffs that hang under it.

use std::f32::consts::TAU;

use campaign::common::motion::{Circle, Point, UNIT};
use godot::prelude::*;

use crate::boundary::vector;
use crate::screens::map_common::scatter;
use crate::ui::figure::tinted;
use crate::ui::neon::NeonMesh;

/// The colours that rock is drawn in.
#[derive(Clone, Copy)]
pub struct Rock {
    pub night: Color,
    pub land: Color,
}

/// Returns an outline that is nearly a circle, with its depth flattened to `slant`.
pub fn ragged(circle: Circle, corners: usize, slant: f32) -> Vec<Vector2> {
    let corner = |index: usize| {
        let reach = (circle.radius / UNIT) as f32 * (0.85 + 0.3 * scatter(circle.centre, index));
        let turn = index as f32 + 0.5 * scatter(circle.centre, index + 50);
        let way = Vector2::from_angle(TAU * turn / corners as f32);
        vector(circle.centre) + way * Vector2::new(1.0, slant) * reach
    };
    (0..corners).map(corner).collect()
}

/// Returns an outline with its first corner again at its end.
pub fn closed(outline: &[Vector2]) -> Vec<Vector2> {
    outline.iter().chain(outline.first()).copied().collect()
}

impl Rock {
    /// Returns the land's colour, at a share of its strength.
    pub fn lit(self, share: f32) -> Color {
        tinted(self.night, self.land, share)
    }

    /// Draws a level top. `light` brightens it.
    pub fn top(self, mesh: &mut NeonMesh, outline: &[Vector2], light: f32) {
        let centre = outline.iter().copied().sum::<Vector2>() / outline.len() as f32;
        mesh.line(outline, true, (0.0, 14.0), self.land.with_alpha(0.14));
        mesh.radiate(
            centre,
            &closed(outline),
            self.lit(0.17 + light),
            self.lit(0.22 + light),
        );
        mesh.line(outline, true, (0.7, 1.7), self.lit(0.9));
    }

    /// Hangs a face under each edge that looks toward the viewer. `jaggedness` is how far its point
    /// hangs below `height`, for its width.
    pub fn cliffs(
        self,
        mesh: &mut NeonMesh,
        outline: &[Vector2],
        seed: Point,
        height: f32,
        jaggedness: f32,
    ) {
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        for (index, (&from, &to)) in edges.enumerate().filter(|(_, (from, to))| to.x < from.x) {
            let drop = |corner: usize| {
                let vary = scatter(seed, corner % outline.len() + 120) - 0.5;
                Vector2::DOWN * height * (1.0 + 0.7 * vary * jaggedness.min(1.0))
            };
            let (from_foot, to_foot) = (from + drop(index), to + drop(index + 1));
            let length = (from.x - to.x) * jaggedness * (0.3 + 1.4 * scatter(seed, index));
            let along = 0.3 + 0.4 * scatter(seed, index + 40);
            let point = from_foot.lerp(to_foot, along) + Vector2::DOWN * (length + 1.0);
            let ridge = from.lerp(to, along);
            // The light is from the left.
            let light = 0.15 + 0.12 * scatter(seed, index + 80);
            for (facet, light) in [
                ([from, ridge, point, from_foot], 0.55 * light),
                ([to, ridge, point, to_foot], light),
            ] {
                mesh.shade(&facet, |corner| {
                    self.lit(if corner == point { 0.4 * light } else { light })
                });
            }
            mesh.line(
                &[to, to_foot, point, from_foot, from],
                false,
                (0.2, 1.5),
                self.lit(0.4),
            );
        }
    }

    /// Draws a small rock that floats by itself.
    pub fn boulder(self, mesh: &mut NeonMesh, circle: Circle) {
        let outline = ragged(circle, 7, 0.62);
        self.cliffs(
            mesh,
            &outline,
            circle.centre,
            0.3 * (circle.radius / UNIT) as f32,
            1.1,
        );
        self.top(mesh, &outline, 0.02);
    }

    /// Draws a crag that stands on `circle`, as ledges that grow smaller.
    pub fn crag(self, mesh: &mut NeonMesh, circle: Circle) {
        let (mut foot, lean) = (
            circle.centre,
            (40.0 * scatter(circle.centre, 9)) as i64 - 20,
        );
        for (percent, height, light) in [(125, 26, 0.05), (82, 32, 0.1), (42, 24, 0.16)] {
            let centre = foot - Point::units(0, height);
            let outline = ragged(
                Circle {
                    centre,
                    radius: circle.radius * percent / 100,
                },
                9,
                0.62,
            );
            let walls = Self {
                night: self.lit(0.04),
                ..self
            };
            walls.cliffs(mesh, &outline, centre, height as f32, 0.0);
            self.top(mesh, &outline, light);
            foot = centre + Point::units(lean / 2, -4);
        }
    }
}
