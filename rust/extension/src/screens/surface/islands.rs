//! Draws the ground of a world: its islands, and the roads, links and heights.

use campaign::common::motion::{Circle, UNIT};
use campaign::common::route::points_between;
use campaign::content::PlanetLook;
use campaign::worldgen::terrain::{Island, Link, LinkKind, Terrain, sides};
use godot::prelude::*;
use kernel::style::Tone;

use super::palette::Palette;
use super::rock::{Rock, closed, ragged};
use super::{bridges, grain};
use crate::boundary::{point, vector};
use crate::screens::map_common::scatter;
use crate::ui::figure::{deepened, tinted};
use crate::ui::neon::{NeonDraw, NeonMesh};

const CLIFF_HEIGHT: f32 = 46.0;
const SHORE_STEP: i64 = 50 * UNIT;
const TUFT: [(f32, f32); 5] = [
    (-4.0, -5.0),
    (0.0, 0.0),
    (1.0, -7.0),
    (2.0, 0.0),
    (6.0, -4.0),
];

/// Builds the drawing of `terrain`.
pub fn paint(mesh: &mut NeonMesh, neon: &NeonDraw, terrain: &Terrain, palette: Palette) {
    let [night, land, growth, timber] =
        [Tone::PageColor, palette.land, palette.growth, Tone::HueSand]
            .map(|tone| neon.colour_of(tone));
    let rock = Rock {
        night,
        land: deepened(land, 1.6),
    };
    let mut islands = Vec::from_iter(&terrain.islands);
    islands.sort_by_key(|island| island.centre.y);
    for island in &islands {
        underside(mesh, rock, island);
    }
    let links = |kind| terrain.links.iter().filter(move |link| link.kind == kind);
    for link in links(LinkKind::Causeway) {
        rock.cliffs(mesh, &causeway(link), link.ends[0], 0.7 * CLIFF_HEIGHT, 0.9);
    }
    // All the edges go under all the tops, so that a causeway is one piece with its islands.
    let shores = shores(terrain);
    for shore in &shores {
        mesh.line(shore, true, (0.0, 16.0), rock.land.with_alpha(0.16));
        mesh.line(shore, true, (2.2, 2.2), rock.lit(0.9));
    }
    let soil = rock.lit(palette.soil + 0.03);
    for link in links(LinkKind::Causeway) {
        mesh.fill(&causeway(link), soil);
    }
    for island in &islands {
        top(mesh, island, soil);
    }
    for island in &islands {
        cover(mesh, rock, (growth, palette.look), island);
    }
    for wood in &terrain.woods {
        let (floor, shade) = (
            closed(&ragged(*wood, 12, 0.85)),
            tinted(night, growth, 0.06),
        );
        mesh.radiate(vector(wood.centre), &floor, shade, shade.with_alpha(0.0));
    }
    for points in &terrain.roads {
        road(
            mesh,
            tinted(rock.lit(palette.soil), deepened(timber, 2.0), 0.24),
            timber,
            points.map(vector),
        );
    }
    links(LinkKind::Bridge)
        .for_each(|link| bridges::paint(mesh, link, night, deepened(timber, 1.6)));
    links(LinkKind::Stones).for_each(|link| stones(mesh, rock, link));
    terrain
        .heights
        .iter()
        .for_each(|&height| rock.crag(mesh, height));
}

/// Lists the outline of each island as it is drawn, and then of each causeway.
pub fn shores(terrain: &Terrain) -> Vec<Vec<Vector2>> {
    let causeways = terrain
        .links
        .iter()
        .filter(|link| link.kind == LinkKind::Causeway);
    terrain
        .islands
        .iter()
        .map(shore)
        .chain(causeways.map(causeway))
        .collect()
}

fn shore(island: &Island) -> Vec<Vector2> {
    verge(island).into_iter().map(|(_, outer)| outer).collect()
}

/// Lists points along an island's true outline, each with the point of the drawn shore beyond it.
/// The shore only ever bulges outward, so that nobody walks on air.
fn verge(island: &Island) -> Vec<(Vector2, Vector2)> {
    let rim = sides(&island.outline).flat_map(|(from, to)| points_between(from, to, SHORE_STEP));
    let rim = Vec::from_iter(rim.map(vector));
    let size = (island.radius / UNIT).min(200) as f32;
    let corner = |index: usize| {
        let [before, after] = [rim.len() - 1, 1].map(|step| rim[(index + step) % rim.len()]);
        let outward = (after - before).normalized_or_zero().orthogonal();
        let headland = scatter(island.centre, index / 4 + 300).powi(2);
        let bulge = 0.02 + 0.11 * headland + 0.04 * scatter(island.centre, index + 400);
        (rim[index], rim[index] + outward * size * bulge)
    };
    (0..rim.len()).map(corner).collect()
}

/// Fills the outline and the verge apart, as the shore may cross itself in a narrow bay.
fn top(mesh: &mut NeonMesh, island: &Island, soil: Color) {
    mesh.fill(
        &Vec::from_iter(island.outline.iter().copied().map(vector)),
        soil,
    );
    let verge = verge(island);
    for (&(inner, outer), &(next, beyond)) in verge.iter().zip(verge.iter().cycle().skip(1)) {
        mesh.radiate(inner, &[outer, beyond, next], soil, soil);
    }
}

fn causeway(link: &Link) -> Vec<Vector2> {
    let [from, to] = link.ends.map(vector);
    let across = (to - from).normalized_or_zero().orthogonal();
    let side = |step: u8, sign: f32| {
        let along = f32::from(step) / 6.0;
        let rough = scatter(link.ends[usize::from(sign > 0.0)], step.into());
        from.lerp(to, along) + across * sign * (34.0 + 110.0 * (along - 0.5).powi(2) + 9.0 * rough)
    };
    (0..=6)
        .map(|step| side(step, 1.0))
        .chain((0..=6).rev().map(|step| side(step, -1.0)))
        .collect()
}

/// Draws the cliffs, with a darker root of rock behind them.
fn underside(mesh: &mut NeonMesh, rock: Rock, island: &Island) {
    let (shore, centre) = (shore(island), vector(island.centre));
    // Beside a bay, the root would stand out into it.
    let inset = |(corner, _): (Vector2, Vector2)| {
        let inner = centre + (corner - centre) * Vector2::new(0.84, 0.98);
        if island.contains(point(inner)) {
            inner
        } else {
            corner
        }
    };
    let root = verge(island).into_iter().step_by(3).map(inset);
    let far = Rock {
        land: rock.lit(0.6),
        ..rock
    };
    far.cliffs(
        mesh,
        &Vec::from_iter(root),
        island.outline[0],
        1.5 * CLIFF_HEIGHT,
        1.2,
    );
    rock.cliffs(mesh, &shore, island.centre, CLIFF_HEIGHT, 1.0);
}

/// Mottles an island, and scatters markings and tufts over it.
fn cover(mesh: &mut NeonMesh, rock: Rock, (growth, look): (Color, PlanetLook), island: &Island) {
    let width = island.radius;
    let is_on_it = |spot: &Vector2| island.contains(point(*spot));
    let spot = |index: usize, percent: f32| {
        let [angle, reach] = [200, 1200].map(|count| scatter(island.centre, index + count));
        let place = island.point_at((24.0 * angle) as i64, (percent * reach.sqrt()) as i64);
        vector(place) + Vector2::splat(20.0 * scatter(place, index) - 10.0)
    };
    for index in 0..12 {
        let centre = point(spot(index + 500, 72.0));
        let patch = ragged(
            Circle {
                centre,
                radius: width * (12 + index as i64) / 100,
            },
            11,
            0.5,
        );
        if patch.iter().all(is_on_it) {
            mesh.fill(
                &patch,
                [rock.night.with_alpha(0.16), growth.with_alpha(0.04)][index % 2],
            );
        }
    }
    let count = width / (22 * UNIT);
    for index in 0..count {
        let place = island.point_at(index * 9 % 24, 40 + 42 * index / count);
        if island.contains(place) {
            grain::mark(mesh, rock, look, vector(place));
        }
    }
    let roots = (0..(width / (7 * UNIT)) as usize).map(|index| spot(index, 92.0));
    for root in roots.filter(is_on_it) {
        let blades = TUFT.map(|(x, y)| root + Vector2::new(x, y));
        mesh.line(&blades, false, (0.2, 1.0), growth.with_alpha(0.28));
    }
}

fn road(mesh: &mut NeonMesh, earth: Color, pebble: Color, [from, bend, to]: [Vector2; 3]) {
    let at = |along: f32| from.lerp(bend, along).lerp(bend.lerp(to, along), along);
    let curve = Vec::from_iter((0..=14_u8).map(|step| at(f32::from(step) / 14.0)));
    mesh.line(&curve, false, (22.0, 5.0), earth);
    for end in [from, to] {
        mesh.fill(
            &ragged(
                Circle {
                    centre: point(end),
                    radius: 17 * UNIT,
                },
                10,
                0.85,
            ),
            earth,
        );
    }
    for (index, &middle) in curve.iter().enumerate() {
        let [x, y] = [0, 20].map(|count| 16.0 * scatter(point(from), index + count) - 8.0);
        let spot = middle + Vector2::new(x, y);
        mesh.line(
            &[spot, spot + Vector2::RIGHT * 5.0],
            false,
            (1.4, 1.0),
            pebble.with_alpha(0.25),
        );
    }
}

fn stones(mesh: &mut NeonMesh, rock: Rock, link: &Link) {
    let [from, to] = link.ends;
    let count = (from.distance(to) / (44 * UNIT)).max(2);
    let mut centres =
        Vec::from_iter((1..count).map(|index| from + (to - from).scaled(index, count)));
    centres.sort_by_key(|centre| centre.y);
    for centre in centres {
        rock.boulder(
            mesh,
            Circle {
                centre,
                radius: 20 * UNIT,
            },
        );
    }
}
