//! The planets on the map. A fixed square of slots follows the fleet, so the number of nodes
//! stays the same however far it sails.

use campaign::common::motion::{LEAGUE, Point, UNIT};
use campaign::content::Capability;
use campaign::strategy::chart;
use campaign::view::sky::{ObjectiveView, PlanetView};
use campaign::worldgen::Chunk;
use godot::prelude::*;
use kernel::style::Tone;

use crate::api::GameState;
use crate::boundary::parts::{Part, clear_rows, parts};
use crate::boundary::tr;
use crate::screens::map_common::{MapCamera, MarkerTarget};
use crate::ui::Emblem;
use crate::ui::neon::NeonPiece;

/// How many chunks are shown on each side of the fleet's own.
pub const CHUNK_RADIUS: i64 = 3;
const SIDE: i64 = 2 * CHUNK_RADIUS + 1;
const PLANET_SCENE: &str = "res://scenes/sky/Planet.tscn";
const BADGE_ANGLE: f32 = 0.55;

parts! {
    struct PlanetParts {
        root: Gd<Node2D> = ".",
        globe: Gd<NeonPiece> = "Globe",
        face: Gd<NeonPiece> = "Face",
        orbit: Gd<NeonPiece> = "Orbit",
        points: Gd<NeonPiece> = "Points",
        taken: Gd<NeonPiece> = "Taken",
        works: Gd<Node2D> = "Works",
    }
}

/// One reusable planet node for each chunk around the fleet.
pub struct PlanetSlots {
    slots: Vec<(PlanetParts, Option<ShownPlanet>)>,
}

/// Enough of a view to place a planet and to tell when it must be drawn again.
#[derive(PartialEq)]
struct ShownPlanet {
    position: Point,
    orbit: i64,
    progress: (usize, usize),
    is_stronghold: bool,
    capabilities: Vec<Capability>,
}

impl PlanetSlots {
    /// Makes the planet nodes under `parent`.
    pub fn new(parent: &Gd<Node2D>) -> Self {
        let slot = |_| Some((PlanetParts::spawn(PLANET_SCENE, parent)?, None));
        Self {
            slots: (0..SIDE * SIDE).map_while(slot).collect(),
        }
    }

    /// Shows the planets around the fleet. Returns the marker targets: the objective, the nearest
    /// conquered planet, the leads, and then the nearest unconquered ones.
    pub fn bind(&mut self, state: &GameState) -> Vec<MarkerTarget> {
        let (content, campaign) = (state.content(), state.campaign());
        let fleet = campaign.fleet().position;
        let (known, mut views) = (chart::known_worlds(content, campaign), Vec::new());
        for chunk in Chunk::containing(fleet).around(CHUNK_RADIUS) {
            let index = chunk.x.rem_euclid(SIDE) + chunk.y.rem_euclid(SIDE) * SIDE;
            let Some((parts, shown)) = self.slots.get_mut(index as usize) else {
                continue;
            };
            let is_known = known.binary_search(&chunk).is_ok();
            let view = is_known
                .then(|| PlanetView::at(content, campaign, chunk))
                .flatten();
            let now = view.as_ref().map(ShownPlanet::of);
            parts.root.set_visible(now.is_some());
            if let Some(view) = view.as_ref().filter(|_| now != *shown) {
                parts.bind(view);
            }
            *shown = now;
            views.extend(view);
        }

        views.sort_by_cached_key(|view| view.planet.position.distance(fleet));
        let nearest_held = PlanetView::nearest_held(content, campaign);
        let bearing = |view: &PlanetView| MarkerTarget {
            place: view.planet.position,
            caption: tr(&view.bearing(campaign)),
            tone: if view.is_conquered {
                Tone::Good
            } else if view.errand.is_empty() {
                Tone::TextDim
            } else {
                Tone::Accent
            },
        };
        let objective = ObjectiveView::new(content, campaign)
            .planet
            .map(|planet| planet.chunk);
        let leads = campaign.saga().leads.iter().map(|lead| lead.planet);
        let goal = Vec::from_iter(
            objective
                .into_iter()
                .chain(leads)
                .filter_map(|chunk| PlanetView::at(content, campaign, chunk)),
        );
        views.retain(|view| {
            goal.iter()
                .all(|goal| goal.planet.chunk != view.planet.chunk)
        });
        // From far off the leads lie the same way as home, and would crowd its marker out.
        let (first, leads) = goal.split_at(usize::from(objective.is_some()).min(goal.len()));
        first
            .iter()
            .chain(&nearest_held)
            .chain(leads)
            .chain(views.iter().filter(|view| !view.is_conquered).take(5))
            .map(bearing)
            .collect()
    }

    /// Positions the planets relative to the camera.
    pub fn place(&self, camera: &MapCamera) {
        for (parts, shown) in &self.slots {
            if let Some(shown) = shown {
                camera.place(&parts.root, shown.position);
            }
        }
    }

    /// Returns the centre of the planet whose orbit contains `place`.
    pub fn planet_at(&self, place: Point) -> Option<Point> {
        let mut shown = self.slots.iter().filter_map(|(_, shown)| shown.as_ref());
        shown
            .find(|planet| planet.position.distance(place) <= planet.orbit)
            .map(|planet| planet.position)
    }
}

impl ShownPlanet {
    fn of(view: &PlanetView) -> Self {
        Self {
            position: view.planet.position,
            orbit: view.planet.orbit(),
            progress: (view.captured, view.points),
            is_stronghold: view.stronghold.is_some(),
            capabilities: view.capabilities.clone(),
        }
    }
}

impl PlanetParts {
    fn bind(&self, view: &PlanetView) {
        let planet = &view.planet;
        let (radius, orbit) = (
            (planet.radius / UNIT) as f32,
            (planet.orbit() / UNIT) as f32,
        );
        for piece in [&self.globe, &self.face] {
            NeonPiece::restyle(piece, |piece| {
                piece.radius = radius;
                piece.tone = GString::from(&planet.kind.tone);
                piece.variant = planet.position.x ^ planet.position.y;
            });
        }
        NeonPiece::restyle(&self.face, |face| face.shape = planet.kind.look.into());
        NeonPiece::restyle(&self.globe, |globe| {
            globe.emblem = view
                .stronghold
                .and_then(|stronghold| Emblem::picture(&format!("foes/{}", stronghold.emblem)))
        });
        self.face.clone().set_visible(view.stronghold.is_none());
        NeonPiece::restyle(&self.orbit, |piece| piece.radius = orbit);
        for piece in [&self.points, &self.taken] {
            NeonPiece::restyle(piece, |piece| {
                piece.radius = radius + 14.0;
                piece.count = view.points as u8;
            });
        }
        self.points.clone().set_visible(!view.is_conquered);
        NeonPiece::restyle(&self.taken, |taken| {
            taken.amount = view.captured as f32 / view.points as f32
        });
        show_capabilities(&self.works, &view.capabilities, radius + 42.0);
    }
}

/// Fills `holder` with the component scene of each capability, their badges fanned out above it.
pub fn show_capabilities(holder: &Gd<Node2D>, capabilities: &[Capability], distance: f32) {
    clear_rows(holder);
    for (index, capability) in capabilities.iter().enumerate() {
        let scene = format!("res://scenes/sky/capabilities/{}.tscn", capability.kind());
        let Some(component) = Gd::<Node2D>::spawn(&scene, holder) else {
            continue;
        };
        if let Some(mut badge) = component.try_get_node_as::<Node2D>("%Badge") {
            let turn = index as f32 - (capabilities.len() - 1) as f32 / 2.0;
            badge.set_position(Vector2::UP.rotated(turn * BADGE_ANGLE) * distance);
        }
        if let Some((ring, range)) = component.try_get_node_as("%Range").zip(capability.range()) {
            NeonPiece::restyle(&ring, |ring| {
                ring.radius = f32::from(range) * (LEAGUE / UNIT) as f32
            });
        }
    }
}
