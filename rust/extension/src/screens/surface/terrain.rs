//! The ground of a planet, with its rocks, hazards and capture points.

use campaign::common::motion::UNIT;
use campaign::common::tables::MAX_FOES;
use campaign::state::{Task, TaskProgress};
use campaign::surface::{Circle, Ground};
use campaign::view::surface::SurfaceView;
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::parts::{Part, free_children, parts};
use crate::boundary::vector;
use crate::ui::Emblem;
use crate::ui::neon::{NeonPiece, Shape};

const ROCK_SCENE: &str = "res://scenes/surface/Rock.tscn";
const HAZARD_SCENE: &str = "res://scenes/surface/Hazard.tscn";
const POINT_SCENE: &str = "res://scenes/surface/CapturePoint.tscn";

parts! {
    /// The nodes of the ground.
    pub struct TerrainParts {
        pub root: Gd<Node2D> = ".",
        disc: Gd<NeonPiece> = "Disc",
        face: Gd<NeonPiece> = "Face",
        border: Gd<NeonPiece> = "Border",
        props: Gd<Node2D> = "Things",
    }
}

parts! {
    struct PointParts {
        root: Gd<Node2D> = ".",
        ring: Gd<NeonPiece> = "Ring",
        progress: Gd<NeonPiece> = "Progress",
        flag: Gd<NeonPiece> = "Flag",
        guards: [Gd<NeonPiece>; MAX_FOES] = "Guard",
    }
}

/// Draws the ground and everything on it.
pub struct Terrain {
    parts: TerrainParts,
    rocks: Vec<(Circle, Gd<NeonPiece>)>,
    points: Vec<(Circle, PointParts)>,
    whole_rock: f32,
    pub tone: Tone,
}

impl Terrain {
    /// Colours the ground, and makes a node for each hazard, capture point and rock.
    pub fn new(parts: TerrainParts, ground: &Ground) -> Self {
        let kind = ground.planet.kind;
        let tone = kind.tone.parse().unwrap_or(Tone::Text);
        NeonPiece::restyle(&parts.disc, |disc| disc.tone = tone.name().into());
        NeonPiece::restyle(&parts.face, |face| {
            face.tone = tone.name().into();
            face.shape = kind.look.into();
            face.variant = ground.planet.position.x ^ ground.planet.position.y;
        });

        free_children(&parts.props);
        let piece = |scene, spot: &Circle| {
            let mut piece = Gd::<NeonPiece>::spawn(scene, &parts.props)?;
            piece.set_position(vector(spot.centre));
            NeonPiece::restyle(&piece, |piece| {
                piece.radius = (spot.radius / UNIT) as f32;
                piece.variant = spot.centre.x + spot.centre.y;
            });
            Some((*spot, piece))
        };
        ground
            .hazards
            .iter()
            .for_each(|spot| drop(piece(HAZARD_SCENE, spot)));
        let point = |spot: &Circle| {
            let mut point = PointParts::spawn(POINT_SCENE, &parts.props)?;
            point.root.set_position(vector(spot.centre));
            Some((*spot, point))
        };
        Self {
            points: ground.points.iter().map_while(point).collect(),
            rocks: ground
                .rocks
                .iter()
                .map_while(|spot| piece(ROCK_SCENE, spot))
                .collect(),
            whole_rock: kind.ore.strikes.max(1).into(),
            parts,
            tone,
        }
    }

    /// Returns the node that holds the whole terrain.
    pub fn root(&self) -> &Gd<Node2D> {
        &self.parts.root
    }

    /// Shows how worn each rock is, and who holds each point.
    pub fn bind(&self, view: &SurfaceView) {
        let standing = |is_ours| if is_ours { Tone::Good } else { Tone::Danger }.name();
        NeonPiece::restyle(&self.parts.border, |border| {
            border.tone = standing(view.is_conquered).into()
        });
        for ((_, rock), &left) in self.rocks.iter().zip(&view.strikes_left) {
            rock.clone().set_visible(left > 0);
            NeonPiece::restyle(rock, |rock| {
                rock.amount = left as f32 / self.whole_rock;
                rock.tone = self.tone.name().into();
            });
        }
        for ((_, point), guards) in self.points.iter().zip(&view.guards) {
            for (place, piece) in point.guards.iter().enumerate() {
                piece.clone().set_visible(place < guards.len());
                let emblem = guards
                    .get(place)
                    .and_then(|guard| Emblem::picture(&format!("foes/{guard}")));
                NeonPiece::restyle(piece, |piece| piece.emblem = emblem);
            }
        }
        for ((_, point), &is_ours) in self.points.iter().zip(&view.captured) {
            // In a monochrome style the shape is all that tells a point taken from one that isn't.
            NeonPiece::restyle(&point.ring, |ring| {
                ring.shape = if is_ours { Shape::Ring } else { Shape::Dashes }
            });
            for piece in [&point.ring, &point.flag] {
                NeonPiece::restyle(piece, |piece| piece.tone = standing(is_ours).into());
            }
        }
    }

    /// Shows the progress ring of the point that is being captured.
    pub fn show_effort(&self, effort: Option<TaskProgress>) {
        for (index, (_, point)) in self.points.iter().enumerate() {
            let held = effort.filter(|effort| effort.task == Task::Hold { point: index });
            let amount = held.map_or(0.0, |effort| effort.ticks as f32 / effort.needed as f32);
            if point.progress.bind().amount != amount {
                NeonPiece::restyle(&point.progress, |progress| progress.amount = amount);
            }
        }
    }

    /// Returns the position and node of a rock.
    pub fn rock(&self, index: usize) -> Option<&(Circle, Gd<NeonPiece>)> {
        self.rocks.get(index)
    }

    /// Returns the position of a capture point.
    pub fn point(&self, index: usize) -> Option<Circle> {
        self.points.get(index).map(|&(spot, _)| spot)
    }

    /// Returns everything that the player can tap: each standing rock and each capture point.
    pub fn targets(&self) -> impl Iterator<Item = Circle> {
        let rocks = self
            .rocks
            .iter()
            .filter(|(_, rock)| rock.is_visible())
            .map(|&(spot, _)| spot);
        rocks.chain(self.points.iter().map(|&(spot, _)| spot))
    }
}
