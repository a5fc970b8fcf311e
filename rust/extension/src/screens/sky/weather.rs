//! Draws the sky's own ground: currents, cloud, storms, and the fog over what is not charted.

use std::collections::BTreeSet;

use campaign::common::motion::{LEAGUE, Point, UNIT};
use campaign::content::Content;
use campaign::state::Campaign;
use campaign::strategy::chart::{self, CHART_REACH};
use campaign::strategy::weather::Forecast;
use campaign::worldgen::{Bank, BankKind, CURRENT_REACH, Chunk};
use godot::prelude::*;
use kernel::style::Tone;

use super::clouds;
use crate::boundary::vector;
use crate::screens::map_common::scatter;
use crate::ui::figure::{deepened, tinted};
use crate::ui::neon::{NeonDraw, NeonMesh};

/// The points along a current in each chunk.
const CURRENT_POINTS: i64 = 8;
/// How many chunks of fog are hatched around what is known.
const FOG_REACH: i64 = 9;
const FOG_OPACITY: f32 = 0.95;
const SIDE: f32 = (LEAGUE / UNIT) as f32;

/// All the weather that the company knows of.
pub struct WeatherMap {
    /// The place that it is drawn relative to.
    pub anchor: Point,
    known: BTreeSet<Chunk>,
    pub banks: Vec<Bank>,
    /// Stretches of current, each a line along its middle.
    currents: Vec<Vec<Point>>,
}

impl WeatherMap {
    /// Reads the weather of every charted chunk.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let (here, forecast) = (
            Chunk::containing(campaign.fleet().position),
            Forecast::of(content, campaign),
        );
        let is_near = |chunk: &Chunk| {
            chunk.x.abs_diff(here.x).max(chunk.y.abs_diff(here.y)) <= 3 * CHART_REACH as u64
        };
        let charted = chart::known_worlds(content, campaign)
            .into_iter()
            .filter(is_near);
        let known = BTreeSet::from_iter(charted.filter(|&chunk| chart::is_known(campaign, chunk)));
        let corners = BTreeSet::from_iter(known.iter().flat_map(|&chunk| corners_of(chunk)));
        let smoke = forecast.smoke().map(|area| Bank {
            kind: BankKind::Cloud,
            area,
        });
        let stretches = |chunk: Chunk| {
            let (corner, middle) = (
                chunk.corner(),
                chunk.corner()
                    + Point {
                        x: LEAGUE / 2,
                        y: LEAGUE / 2,
                    },
            );
            let along = |step: i64| {
                corner
                    + Point {
                        x: LEAGUE,
                        y: LEAGUE,
                    }
                    .scaled(step, CURRENT_POINTS)
            };
            let currents = campaign.sky(content).currents_near(middle).into_iter();
            currents
                .filter(|current| Chunk::containing(current.middle_beside(middle)) == chunk)
                .map(|current| {
                    Vec::from_iter(
                        (0..=CURRENT_POINTS).map(|step| current.middle_beside(along(step))),
                    )
                })
                .collect::<Vec<_>>()
        };
        Self {
            anchor: here.corner(),
            banks: corners
                .into_iter()
                .filter_map(|corner| forecast.bank(corner))
                .chain(smoke)
                .collect(),
            currents: known.iter().flat_map(|&chunk| stretches(chunk)).collect(),
            known,
        }
    }

    /// Builds the drawing.
    pub fn paint(&self, mesh: &mut NeonMesh, neon: &NeonDraw) {
        self.paint_fog(mesh, neon);
        for stretch in &self.currents {
            self.paint_current(mesh, deepened(neon.colour_of(Tone::HueTide), 1.4), stretch);
        }
        for bank in &self.banks {
            clouds::paint(mesh, neon, bank, self.anchor);
        }
    }

    /// Veils and hatches each unknown chunk, and fades toward those that are known.
    fn paint_fog(&self, mesh: &mut NeonMesh, neon: &NeonDraw) {
        let (veil, hatch) = (
            tinted(
                neon.colour_of(Tone::PageColor),
                neon.colour_of(Tone::TextDim),
                0.07,
            ),
            neon.colour_of(Tone::TextDim).with_alpha(0.1),
        );
        let (xs, ys) = (
            self.known.iter().map(|chunk| chunk.x),
            self.known.iter().map(|chunk| chunk.y),
        );
        let span = |low: Option<i64>, high: Option<i64>| {
            low.unwrap_or(0) - FOG_REACH..high.unwrap_or(0) + FOG_REACH
        };
        let (xs, ys) = (
            span(xs.clone().min(), xs.max()),
            span(ys.clone().min(), ys.max()),
        );
        // Beyond the hatching it is plain, as far as any screen reaches.
        let bounds = [
            (xs.start, ys.start),
            (xs.end, ys.start),
            (xs.end, ys.end),
            (xs.start, ys.end),
        ]
        .map(|(x, y)| vector(Chunk { x, y }.corner() - self.anchor));
        let middle = bounds[0].lerp(bounds[2], 0.5);
        for side in 0..4 {
            let [from, to] = [bounds[side], bounds[(side + 1) % 4]];
            mesh.fill(
                &[from, to, middle.lerp(to, 6.0), middle.lerp(from, 6.0)],
                veil.with_alpha(FOG_OPACITY),
            );
        }
        let chunks = xs.flat_map(|x| ys.clone().map(move |y| Chunk { x, y }));
        for chunk in chunks.filter(|chunk| !self.known.contains(chunk)) {
            let corners = corners_of(chunk);
            let points = corners.map(|corner| vector(corner.corner() - self.anchor));
            let is_by_known = |corner: Chunk| {
                corners_of(Chunk {
                    x: corner.x - 1,
                    y: corner.y - 1,
                })
                .iter()
                .any(|chunk| self.known.contains(chunk))
            };
            let opacity = |point| {
                corners
                    .iter()
                    .zip(points)
                    .find(|&(_, other)| other == point)
                    .map_or(0.0, |(&corner, _)| {
                        if is_by_known(corner) {
                            0.3
                        } else {
                            FOG_OPACITY
                        }
                    })
            };
            mesh.shade_convex(&points, |point| veil.with_alpha(opacity(point)));
            for line in 1..8_u8 {
                let reach = f32::from(line) * SIDE / 4.0;
                let [near, far] = [(reach - SIDE).max(0.0), reach.min(SIDE)];
                mesh.line(
                    &[
                        points[0] + Vector2::new(near, far),
                        points[0] + Vector2::new(far, near),
                    ],
                    false,
                    (4.0, 7.0),
                    hatch,
                );
            }
        }
    }

    fn paint_current(&self, mesh: &mut NeonMesh, colour: Color, stretch: &[Point]) {
        let points = Vec::from_iter(stretch.iter().map(|&point| vector(point - self.anchor)));
        let reach = (CURRENT_REACH / UNIT) as f32;
        let run = points[points.len() - 1] - points[0];
        let across = if run.x.abs() > run.y.abs() {
            Vector2::DOWN
        } else {
            Vector2::RIGHT
        } * reach;
        for (index, ends) in points.windows(2).enumerate() {
            for side in [across, -across] {
                let strip = [ends[0], ends[1], ends[1] + side, ends[0] + side];
                mesh.shade_convex(&strip, |point| {
                    colour.with_alpha(if ends.contains(&point) { 0.2 } else { 0.05 })
                });
                mesh.line(&strip[2..], false, (0.5, 2.0), colour.with_alpha(0.2));
            }
            for streak in 0..3 {
                let [offset, length] = [0, 3].map(|count| scatter(stretch[index], streak + count));
                let shift = across * (1.7 * offset - 0.85);
                let (from, to) = (
                    ends[0] + shift,
                    ends[0].lerp(ends[1], 0.5 + 0.7 * length) + shift,
                );
                let (middle, swell) = (from.lerp(to, 0.5), across * 2.5 / reach);
                mesh.shade_convex(&[from, middle + swell, to, middle - swell], |point| {
                    colour.with_alpha(if [from, to].contains(&point) {
                        0.0
                    } else {
                        0.7
                    })
                });
            }
        }
    }
}

/// Returns the chunks whose top left corners are the corners of `chunk`, clockwise.
fn corners_of(chunk: Chunk) -> [Chunk; 4] {
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Chunk {
        x: chunk.x + x,
        y: chunk.y + y,
    })
}
