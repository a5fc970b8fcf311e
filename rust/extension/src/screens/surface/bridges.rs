//! Draws rope bridges.

use std::f32::consts::TAU;

use campaign::worldgen::terrain::Link;
use godot::prelude::*;

use crate::boundary::vector;
use crate::screens::map_common::scatter;
use crate::ui::figure::tinted;
use crate::ui::neon::{NeonMesh, arc};

const PLANK_WIDTH: f32 = 13.0;

/// Draws a bridge in the colour of `timber`.
pub fn paint(mesh: &mut NeonMesh, link: &Link, night: Color, timber: Color) {
    let [from, to] = link.ends.map(vector);
    let (count, across) = (
        (from.distance_to(to) / PLANK_WIDTH).floor(),
        (to - from).normalized_or_zero().orthogonal() * 21.0,
    );
    let at = |along: f32| from.lerp(to, along) + Vector2::DOWN * 36.0 * along * (1.0 - along);
    for plank in 0..count as usize {
        let [near, far] = [0.0, 0.8].map(|part| at((plank as f32 + part) / count));
        let corners = [near - across, near + across, far + across, far - across];
        mesh.fill(
            &corners,
            tinted(night, timber, 0.2 + 0.14 * scatter(link.ends[0], plank)),
        );
        mesh.line(&corners, true, (0.4, 1.0), timber.with_alpha(0.65));
    }
    let post = Vector2::UP * 26.0;
    for side in [across, -across] {
        let rope = (0..=8_u8).map(|step| at(f32::from(step) / 8.0) + side + post);
        mesh.line(&Vec::from_iter(rope), false, (0.6, 1.1), timber);
        for spot in (1..8_u8).map(|step| at(f32::from(step) / 8.0) + side) {
            mesh.line(
                &[spot, spot + post],
                false,
                (0.2, 1.0),
                timber.with_alpha(0.5),
            );
        }
        for end in [from, to] {
            mesh.line(
                &[end + side, end + side + 1.2 * post],
                false,
                (3.0, 1.0),
                timber,
            );
            let lamp = end + side + 1.3 * post;
            mesh.radiate(
                lamp,
                &arc(lamp, 16.0, 0.0, TAU),
                timber.with_alpha(0.6),
                timber.with_alpha(0.0),
            );
        }
    }
}
