//! Draws routes.

use std::f32::consts::TAU;

use campaign::common::motion::Point;
use campaign::common::route::Route;
use godot::prelude::*;
use kernel::style::Tone;

use crate::ui::neon::{NeonDraw, arc};

/// The most dots on one straight line.
const LONGEST_DOTTED: f32 = 300.0;

/// Draws a route as a line of dots through `points`, with a ring at its end.
pub fn draw_route(neon: &mut NeonDraw, points: &[Vector2], is_chosen: bool, size: f32) {
    let (tone, opacity) = if is_chosen {
        (Tone::Accent, 1.0)
    } else {
        (Tone::TextDim, 0.8)
    };
    neon.tone(tone, 0.16 * opacity).line(points, 7.0 * size);
    neon.tone(tone, opacity);
    let (spacing, mut until_next) = (13.0 * size, 0.0);
    // From the end backward, so that the dots stay put while the start moves.
    for ends in points.windows(2).rev() {
        let length = ends[0].distance_to(ends[1]);
        while until_next < length.min(LONGEST_DOTTED * spacing) {
            let dot = ends[1].lerp(ends[0], until_next / length);
            neon.block(Rect2::new(
                dot - Vector2::splat(2.0 * size),
                Vector2::splat(4.0 * size),
            ));
            until_next += spacing;
        }
        until_next = (until_next - length).max(0.0);
    }
    if let Some(&end) = points.last() {
        neon.line(&arc(end, 10.0 * size, 0.0, TAU), 2.0 * size);
    }
}

/// Lists the places of a route that are still to come at `tick`, from where the traveller then is.
pub fn rest_of(route: &Route, tick: u64) -> impl Iterator<Item = Point> {
    let ahead = route.stops().filter(move |stop| stop.tick > tick);
    [route.position_at(tick)]
        .into_iter()
        .chain(ahead.map(|stop| stop.position))
}
