//! Everything that stands on the ground, drawn from the back to the front.

use std::f32::consts::TAU;

use campaign::common::motion::{Point, UNIT};
use campaign::content::{Content, FigureId, PoseKind};
use campaign::surface::Ground;
use campaign::surface::patrols::Patrol;
use campaign::view::battle::Look;
use campaign::view::surface::SurfaceView;
use campaign::worldgen::terrain::Footing;
use godot::prelude::*;
use kernel::style::Tone;

use super::palette::Palette;
use crate::boundary::{point, vector};
use crate::screens::map_common::scatter;
use crate::ui::figure::{FigureCache, Sprite};
use crate::ui::neon::{NeonDraw, arc};

/// The scale of people, of buildings and the ship, and of trees and rocks.
pub const PERSON_SCALE: f32 = 0.3;
const BUILDING_SCALE: f32 = 0.46;
const SMALL_SCALE: f32 = 0.34;
/// Figures are built this much larger than they are drawn, which makes their lines finer.
pub const FINENESS: f32 = 1.2;
/// Scenery is dimmed, so that people and sites stand out from it.
const SCENERY_BRIGHTNESS: f32 = 0.78;
/// A tree takes up this much ground.
const TREE_AREA: f32 = 2500.0;
const DECOR_PER_ISLAND: usize = 5;
/// Each member of a patrol walks this many ticks behind the one in front.
const TICKS_IN_FILE: u64 = 13;

/// One figure at one place.
#[derive(Clone)]
pub struct Prop {
    pub sprite: Sprite,
    pub feet: Vector2,
    /// It multiplies the sprite's scale. A negative x has it face left.
    pub stretch: Vector2,
    pub pose: Option<(PoseKind, f32)>,
    /// How high it floats, and how wide its shadow is.
    lift: f32,
    shadow: f32,
}

impl Prop {
    fn scenery(self, size: f32) -> Self {
        Self {
            sprite: self.sprite.dimmed(SCENERY_BRIGHTNESS),
            stretch: Vector2::splat(size),
            ..self
        }
    }

    /// Returns a figure that stands at `feet`, and faces right.
    pub fn new(sprite: Sprite, feet: Vector2, shadow: f32) -> Self {
        Self {
            sprite,
            feet,
            stretch: Vector2::ONE,
            pose: None,
            lift: 0.0,
            shadow,
        }
    }

    /// Has it face the way that it moves, and stride by how far it has come.
    pub fn walking(self, facing: f32, walked: Option<f32>) -> Self {
        Self {
            stretch: Vector2::new(facing, 1.0),
            pose: walked.map(|walked| (PoseKind::Step, (walked / 11.0).sin())),
            ..self
        }
    }
}

/// Lists all that stands still: woods, sites, sentries, rocks, structures and the ship.
pub fn standing(
    content: &Content,
    figures: &mut FigureCache,
    ground: &Ground,
    view: &SurfaceView,
) -> Vec<Prop> {
    let (terrain, kind) = (&ground.terrain, ground.planet.kind);
    let palette = Palette::of(kind);
    let mut prop = |look: &Look, scale: f32, feet, shadow| {
        Prop::new(
            figures.sprite(content, look, scale * FINENESS),
            feet,
            shadow,
        )
    };
    let mut props = Vec::new();
    let one_of = |ids: &[FigureId], index: usize, tone| {
        Some(Look::of_figure(
            ids.get(index % ids.len().max(1))?.clone(),
            tone,
        ))
    };
    for wood in &terrain.woods {
        let radius = (wood.radius / UNIT) as f32;
        let count = (TAU * radius * radius / 2.0 / TREE_AREA).ceil();
        for index in 0..count as usize {
            let turn = 2.4 * index as f32 + TAU * scatter(wood.centre, 0);
            let feet = vector(wood.centre)
                + Vector2::from_angle(turn) * 0.9 * radius * ((index as f32 + 0.4) / count).sqrt();
            let size = 0.75 + 0.5 * scatter(wood.centre, index + 1);
            let tree = one_of(&kind.trees, index, palette.growth)
                .filter(|_| terrain.grid.footing_at(point(feet)) == Footing::Wood);
            props.extend(tree.map(|tree| prop(&tree, SMALL_SCALE, feet, 20.0).scenery(size)));
        }
    }
    for (island, index) in terrain
        .islands
        .iter()
        .flat_map(|island| (0..DECOR_PER_ISLAND).map(move |index| (island, index)))
    {
        let [angle, reach] = [500, 600].map(|count| scatter(island.centre, index + count));
        let spot = island.point_at((24.0 * angle) as i64, 62 + (26.0 * reach) as i64);
        let decor = one_of(&kind.decor, index, palette.land)
            .filter(|_| terrain.grid.footing_at(spot) == Footing::Open);
        props.extend(decor.map(|decor| prop(&decor, SMALL_SCALE, vector(spot), 0.0).scenery(1.0)));
    }
    for (site, place) in view.sites.iter().zip(&terrain.sites) {
        let feet = vector(place.building.centre + Point::units(0, 36));
        props.push(prop(&site.look, BUILDING_SCALE, feet, 95.0));
        let post = vector(place.gate + Point::units(88, 6));
        props.extend(
            site.sentry
                .iter()
                .map(|sentry| prop(sentry, PERSON_SCALE, post, 18.0).walking(-1.0, None)),
        );
    }
    for deposit in &view.deposits {
        let (figure, shadow) = if deposit.rock.is_seam {
            ("ore_seam", 45.0)
        } else {
            ("ore_rock", 24.0)
        };
        let feet = vector(deposit.rock.position) + Vector2::new(18.0, -8.0);
        props.push(prop(
            &Look::of_figure(figure.into(), Tone::Loot),
            BUILDING_SCALE,
            feet,
            shadow,
        ));
    }
    props.extend(
        view.structures
            .iter()
            .map(|(plot, look)| prop(look, BUILDING_SCALE, vector(*plot), 50.0)),
    );
    for (layer, look) in view.ship.iter().enumerate() {
        let shadow = if layer == 0 { 100.0 } else { 0.0 };
        props.push(Prop {
            lift: 60.0,
            ..prop(look, BUILDING_SCALE, Vector2::new(0.0, 20.0), shadow)
        });
    }
    props
}

/// Lists each beat that has a patrol out, with those who walk it.
pub fn patrol_sprites(
    content: &Content,
    figures: &mut FigureCache,
    view: &SurfaceView,
) -> Vec<(usize, Vec<Sprite>)> {
    let mut person = |look| figures.sprite(content, look, PERSON_SCALE * FINENESS);
    let patrols = view.patrols.iter();
    Vec::from_iter(patrols.map(|(beat, looks)| (*beat, looks.iter().map(&mut person).collect())))
}

/// Lists the members of a patrol, who walk in file, as they are at `tick`.
pub fn patrol(ground: &Ground, beat: usize, sprites: &[Sprite], tick: u64) -> Vec<Prop> {
    let round = ground.terrain.beats[beat].ticks();
    let member = |(sprite, behind): (&Sprite, u64)| {
        let patrol = Patrol::of(ground, beat, tick + round - behind * TICKS_IN_FILE % round);
        let facing = if patrol.facing.x < 0 { -1.0 } else { 1.0 };
        Prop::new(sprite.clone(), vector(patrol.position), 18.0)
            .walking(facing, Some(2.5 * tick as f32))
    };
    sprites.iter().zip(0..).map(member).collect()
}

/// Draws the props, with the nearer over the farther.
pub fn draw(neon: &mut NeonDraw, props: &mut [Prop]) {
    props.sort_by(|a, b| a.feet.y.total_cmp(&b.feet.y));
    let disc = Vec::from_iter(
        arc(Vector2::ZERO, 1.0, 0.0, TAU)
            .into_iter()
            .skip(1)
            .step_by(4),
    );
    neon.tone(Tone::PageColor, 0.5);
    for prop in props.iter().filter(|prop| prop.shadow > 0.0) {
        neon.wash(&Vec::from_iter(disc.iter().map(|&corner| {
            prop.feet + corner * Vector2::new(1.0, 0.25) * prop.shadow
        })));
    }
    for prop in props {
        prop.sprite.draw(
            neon,
            prop.feet + Vector2::UP * prop.lift,
            prop.stretch / FINENESS,
            prop.pose,
        );
    }
}
