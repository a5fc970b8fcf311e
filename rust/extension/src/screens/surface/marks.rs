//! The marks on the ground: each site's ring, and each patrol's round and sight.

use std::f32::consts::TAU;

use campaign::common::motion::UNIT;
use campaign::common::route::points_between;
use campaign::surface::patrols::{Patrol, SIGHT};
use campaign::worldgen::terrain::{SITE_RADIUS, SiteGround, Terrain, sides};
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::{point, vector};
use crate::ui::neon::{NeonDraw, arc};

const DOT_SPACING: i64 = 20 * UNIT;
const RAYS: u8 = 16;
const STEPS_ALONG_A_RAY: u8 = 8;

/// Draws the ring in front of a site. It is broken while he holds it, and whole once it is taken.
pub fn draw_ring(neon: &mut NeonDraw, site: &SiteGround, is_taken: bool) {
    let radius = Vector2::new(1.1, 0.72) * (SITE_RADIUS / UNIT) as f32;
    let ring = Vec::from_iter(
        arc(Vector2::ZERO, 1.0, 0.0, TAU)
            .into_iter()
            .map(|corner| vector(site.gate) + corner * radius),
    );
    let tone = if is_taken { Tone::Loot } else { Tone::Danger };
    neon.tone(tone, 0.08).wash(&ring[1..]);
    neon.tone(tone, 0.9);
    if is_taken {
        neon.line(&ring, 2.0);
    } else {
        ring.chunks(4)
            .for_each(|dash| neon.line(&dash[..dash.len().min(3)], 2.0));
    }
}

/// Draws a patrol's round, and the fan that it sees as far as nothing blocks that.
pub fn draw_sight(neon: &mut NeonDraw, terrain: &Terrain, patrol: Patrol) {
    neon.tone(Tone::Danger, 0.4);
    for (from, to) in sides(&terrain.beats[patrol.beat].corners) {
        for dot in points_between(from, to, DOT_SPACING).map(vector) {
            neon.block(Rect2::new(dot - Vector2::ONE, Vector2::splat(2.5)));
        }
    }
    let (eye, facing) = (vector(patrol.position), vector(patrol.facing).angle());
    let end_of = |ray: u8| {
        let way =
            Vector2::from_angle(facing + TAU / 3.0 * (f32::from(ray) / f32::from(RAYS) - 0.5));
        let at = |step: u8| {
            eye + way * (SIGHT / UNIT) as f32 * f32::from(step) / f32::from(STEPS_ALONG_A_RAY)
        };
        let mut ends = (2..=STEPS_ALONG_A_RAY).rev().map(at);
        ends.find(|&end| !terrain.blocks_sight(patrol.position, point(end)))
            .unwrap_or(at(1))
    };
    let fan = Vec::from_iter([eye].into_iter().chain((0..=RAYS).map(end_of)).chain([eye]));
    // Three washes, so that it is strongest at the eye.
    neon.tone(Tone::Danger, 0.12);
    for share in [1.0, 0.7, 0.4] {
        neon.wash(&Vec::from_iter(
            fan[1..].iter().map(|&end| eye.lerp(end, share)),
        ));
    }
    neon.tone(Tone::Danger, 0.75).line(&fan, 1.4);
}
