//! Turns a figure from content into meshes, and poses them.

use std::f32::consts::TAU;

use campaign::common::tables::Table;
use campaign::content::{Figure, FigurePart, Paint, PoseKind};
use godot::classes::ArrayMesh;
use godot::prelude::*;
use kernel::style::Tone;

use super::palette::{deepened, tinted, vector};
use crate::ui::neon::{NeonDraw, NeonMesh, arc};

pub const POSES: usize = PoseKind::ALL.len();
/// The joints that sway while a figure idles, each with its reach in degrees.
const SWAYING: [(&str, f32); 6] = [
    ("chest", 1.2),
    ("head", -1.6),
    ("near_arm", 2.5),
    ("far_arm", -2.5),
    ("cloak", 3.0),
    ("tail", 7.0),
];

/// A figure that is ready to be drawn.
pub struct FigureArt {
    /// Parents come before their children.
    joints: Vec<JointArt>,
    /// From back to front, each with the joint that it moves with.
    pieces: Vec<(Option<usize>, Gd<ArrayMesh>)>,
    shifts: [Vector2; POSES],
    pub size: f32,
}

struct JointArt {
    parent: Option<usize>,
    at: Vector2,
    /// In degrees, as are the rest.
    turn: f32,
    pose_turns: [f32; POSES],
    sway: f32,
}

struct Paints {
    ground: Color,
    colour: Color,
    white: Color,
    /// One pixel, in the figure's own units.
    pixel: f32,
}

impl FigureArt {
    /// Builds the meshes. `scale` is that at which they will be drawn, so that lines stay crisp.
    pub fn new(figure: &Figure, tone: Tone, scale: f32, neon: &NeonDraw) -> Self {
        let mut names = Vec::from_iter(figure.joints.keys());
        names.sort_by_cached_key(|name| figure.chain_of(name).count());
        let index_of =
            |name: &Option<String>| names.iter().position(|&known| Some(known) == name.as_ref());
        let pose = |index: usize| figure.poses.get(PoseKind::ALL[index].id());
        let joints = names
            .iter()
            .map(|&name| (name, &figure.joints[name]))
            .map(|(name, joint)| JointArt {
                parent: index_of(&joint.parent),
                at: vector(joint.at),
                turn: joint.turn.into(),
                pose_turns: std::array::from_fn(|index| {
                    pose(index)
                        .and_then(|pose| pose.turns.get(name))
                        .map_or(0.0, |&turn| turn.into())
                }),
                sway: SWAYING
                    .iter()
                    .find(|(swaying, _)| swaying == name)
                    .map_or(0.0, |&(_, reach)| reach),
            });
        let size = figure.size as f32 / 100.0;
        let paints = Paints {
            ground: neon.colour_of(Tone::PageColor),
            colour: deepened(neon.colour_of(tone), 1.5),
            white: neon.colour_of(Tone::Text),
            pixel: 1.0 / (scale * size).max(0.05),
        };
        let pieces = figure
            .parts
            .chunk_by(|part, next| part.joint == next.joint)
            .filter_map(|parts| {
                let mut mesh = NeonMesh::default();
                parts.iter().for_each(|part| paints.paint(&mut mesh, part));
                Some((index_of(&parts.first()?.joint), mesh.build()?))
            });
        Self {
            joints: joints.collect(),
            pieces: pieces.collect(),
            shifts: std::array::from_fn(|index| {
                pose(index)
                    .and_then(|pose| pose.shift)
                    .map(vector)
                    .unwrap_or_default()
            }),
            size,
        }
    }

    /// Draws the figure with its feet at the origin of `ground`. `weights` says how much of each
    /// pose it takes, and `sway` is its idling, from -1 to 1.
    pub fn draw(
        &self,
        neon: &mut NeonDraw,
        ground: Transform2D,
        (weights, sway): (&[f32; POSES], f32),
        brightness: f32,
        opacity: f32,
    ) {
        let shift: Vector2 = self
            .shifts
            .iter()
            .zip(weights)
            .map(|(&shift, &weight)| shift * weight)
            .sum();
        let root = ground
            .scaled_local(Vector2::new(1.0, 1.0 + 0.008 * sway) * self.size)
            .translated_local(shift);
        let mut posed: Vec<Transform2D> = Vec::with_capacity(self.joints.len());
        let of = |posed: &[Transform2D], joint: Option<usize>| {
            joint
                .and_then(|joint| posed.get(joint))
                .copied()
                .unwrap_or(root)
        };
        for joint in &self.joints {
            let turn: f32 = joint
                .pose_turns
                .iter()
                .zip(weights)
                .map(|(turn, weight)| turn * weight)
                .sum();
            let turn = (joint.turn + turn + joint.sway * sway).to_radians();
            posed.push(of(&posed, joint.parent) * Transform2D::from_angle_origin(turn, joint.at));
        }
        for (joint, mesh) in &self.pieces {
            neon.mesh(mesh, of(&posed, *joint), brightness, opacity);
        }
    }
}

impl Paints {
    fn paint(&self, mesh: &mut NeonMesh, part: &FigurePart) {
        let Self {
            ground,
            colour,
            white,
            pixel,
        } = *self;
        let points = Vec::from_iter(part.points.0.iter().copied().map(vector));
        let (edge, halo) = ((0.9 * pixel, 1.1 * pixel), (0.0, 9.0 * pixel));
        let (fill, edge_colour) = match part.paint {
            Paint::Body => (tinted(ground, colour, 0.17), colour),
            Paint::Far => (tinted(ground, colour, 0.08), tinted(ground, colour, 0.58)),
            Paint::Cloth => (tinted(ground, deepened(colour, 1.6), 0.42), colour),
            Paint::Bright => (tinted(ground, white, 0.55), white),
            Paint::Facet => return mesh.fill(&points, colour.with_alpha(0.2)),
            Paint::Line => {
                return mesh.line(
                    &points,
                    false,
                    (0.4 * pixel, pixel),
                    colour.with_alpha(0.85),
                );
            }
            Paint::Glow => {
                let centre = points.iter().copied().sum::<Vector2>() / points.len() as f32;
                let radius = points
                    .iter()
                    .map(|point| point.distance_to(centre))
                    .fold(0.0, f32::max);
                let light = tinted(colour, white, 0.4);
                mesh.radiate(
                    centre,
                    &arc(centre, radius + 13.0, 0.0, TAU),
                    light.with_alpha(0.6),
                    light.with_alpha(0.0),
                );
                (white, white)
            }
        };
        mesh.line(&points, true, halo, edge_colour.with_alpha(0.13));
        mesh.fill(&points, fill);
        mesh.line(&points, true, edge, edge_colour);
    }
}
