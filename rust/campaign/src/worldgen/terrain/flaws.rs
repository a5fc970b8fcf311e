//! What keeps a hand-laid world from being played, and where.

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;

use super::laid::{
    MAX_ISLANDS, MAX_PATCHES, MAX_PATROLS, MAX_PIECES, MAX_REACH, MAX_ROAD_POINTS, MAX_SITES,
};
use super::{Footing, LANDING_SPOT, SITE_RADIUS, TILE, Terrain, Tile, sides};
use crate::common::motion::Point;
use crate::common::route::points_between;
use crate::common::tables::MAX_FOES;
use crate::content::{Catalogue, Content, LaidSite, Spot, WorldDef};

/// One thing that is wrong with a layout.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// The field of the world that it is in.
    pub field: &'static str,
    /// Where it is, if it is at one place.
    pub at: Option<Spot>,
    pub problem: Text,
}

struct Survey<'a> {
    content: &'a Content,
    world: &'a WorldDef,
    flaws: Vec<Flaw>,
}

/// Lists what is wrong with a world. One that is past a limit is not looked at further.
pub fn flaws(content: &Content, world: &WorldDef) -> Vec<Flaw> {
    let mut survey = Survey {
        content,
        world,
        flaws: Vec::new(),
    };
    survey.limits();
    let kind = content
        .planet_kinds
        .iter()
        .find(|kind| kind.id == world.planet);
    if let Some(kind) = kind.filter(|_| survey.flaws.is_empty()) {
        let terrain = Terrain::laid(world, kind);
        survey.islands();
        survey.keeps();
        survey.sites(&terrain);
        survey.ways(&terrain);
        survey.patrols(&terrain);
    }
    survey.flaws
}

impl Survey<'_> {
    /// `problem` may have `{place}` in it.
    fn add(&mut self, field: &'static str, at: Option<Spot>, problem: Text) {
        let problem = match at {
            Some(Spot(x, y)) => problem.with("place", Text::plain(format!("({x}, {y})"))),
            None => problem,
        };
        self.flaws.push(Flaw { field, at, problem });
    }

    fn name_of(&self, site: &LaidSite) -> Text {
        self.content.sites.name_of(&site.site)
    }

    fn limits(&mut self) {
        let world = self.world;
        let spans = world
            .crossings
            .iter()
            .map(|crossing| crossing.path.len().max(2) - 1);
        for (field, things, count, most) in [
            (
                "islands",
                text!("islands"),
                world.islands.len(),
                MAX_ISLANDS,
            ),
            (
                "crossings",
                text!("spans of crossings"),
                spans.sum(),
                MAX_PIECES,
            ),
            ("roads", text!("roads"), world.roads.len(), MAX_PIECES),
            (
                "roads",
                text!("points in roads"),
                world.roads.iter().map(Vec::len).sum(),
                MAX_ROAD_POINTS,
            ),
            (
                "patches",
                text!("woods, heights and hazards"),
                world.patches.len(),
                MAX_PATCHES,
            ),
            ("ore", text!("rocks and seams"), world.ore.len(), MAX_PIECES),
            ("sites", text!("sites"), world.sites.len(), MAX_SITES),
            (
                "patrols",
                text!("patrols"),
                world.patrols.len(),
                MAX_PATROLS,
            ),
        ] {
            if count > most {
                let problem = text!(
                    "There are {count} {things}, and a world can have {most}.",
                    things = things,
                    count = count,
                    most = most
                );
                return self.add(field, None, problem);
            }
        }
        self.line("landing", &[world.landing], 1);
        for outline in &world.islands {
            self.line("islands", outline, 3);
        }
        for crossing in &world.crossings {
            self.line("crossings", &crossing.path, 2);
        }
        for road in &world.roads {
            self.line("roads", road, 2);
        }
        for patrol in &world.patrols {
            self.line("patrols", &patrol.path, 2);
        }
        let patches = world.patches.iter().map(|patch| ("patches", patch.at));
        let ore = world.ore.iter().map(|ore| ("ore", ore.at));
        let sites = world.sites.iter().map(|site| ("sites", site.at));
        for (field, at) in patches.chain(ore).chain(sites) {
            self.line(field, &[at], 1);
        }
    }

    fn line(&mut self, field: &'static str, spots: &[Spot], least: usize) {
        let is_too_far =
            |Spot(x, y): &Spot| x.unsigned_abs().max(y.unsigned_abs()) > MAX_REACH.unsigned_abs();
        if spots.len() > MAX_PIECES || self.world.points_along(spots).len() < least {
            let problem = text!(
                "The shape at {place} needs {least} to {most} points, each at a place of its own.",
                least = least,
                most = MAX_PIECES
            );
            self.add(
                field,
                Some(spots.first().copied().unwrap_or_default()),
                problem,
            );
        } else if let Some(spot) = spots.iter().copied().find(is_too_far) {
            let problem = text!(
                "The point {place} is too far out. Keep within {most} of the origin.",
                most = Text::plain(MAX_REACH)
            );
            self.add(field, Some(spot), problem);
        }
    }

    fn islands(&mut self) {
        for outline in &self.world.islands {
            let corners = self.world.points_along(outline);
            let mut shores = sides(&corners);
            let knot = shores.find(|&shore| sides(&corners).any(|other| cross(shore, other)));
            if let Some((corner, _)) = knot {
                let problem = text!("The shore of an island crosses itself near {place}.");
                self.add("islands", Some(self.world.spot_at(corner)), problem);
            }
        }
    }

    fn keeps(&mut self) {
        let kinds = &self.content.sites;
        let is_keep = |site: &&LaidSite| kinds.by_id(&site.site).is_some_and(|kind| kind.is_keep);
        let keeps = Vec::from_iter(self.world.sites.iter().filter(is_keep));
        if keeps.is_empty() {
            self.add(
                "sites",
                None,
                text!("The world has no keep. Add one, since taking it wins the world."),
            );
        }
        for spare in keeps.iter().skip(1) {
            let problem = text!("The keep at {place} is a second one, and a world has only one.");
            self.add("sites", Some(spare.at), problem);
        }
    }

    fn sites(&mut self, terrain: &Terrain) {
        for (point, (site, place)) in self.world.sites.iter().zip(&terrain.sites).enumerate() {
            let mut earlier = self.world.sites.iter().zip(&terrain.sites[..point]);
            let crowding =
                earlier.find(|(_, other)| other.gate.is_within(2 * SITE_RADIUS, place.gate));
            let beats = self.world.walking_patrols().zip(&terrain.beats);
            let patrols = beats.filter(|(_, beat)| beat.site == point);
            let arena = self.content.battle.arena(site.arena.as_ref());
            let own = match site.foes.len() {
                0 => arena.map_or(0, |arena| arena.foes.len()),
                named => named,
            };
            let foes = own + patrols.map(|(patrol, _)| patrol.foes.len()).sum::<usize>();
            let problem = if let Some((other, _)) = crowding {
                text!(
                    "The ring of the {site} at {place} overlaps that of the {other}.",
                    other = self.name_of(other)
                )
            } else if !terrain.is_on_land(place.building.centre) || !terrain.is_on_land(place.gate)
            {
                text!("The {site} at {place} hangs over the void. Move it onto an island.")
            } else if foes > MAX_FOES {
                text!(
                    "The {site} at {place} has {foes} foes with its patrols, and a battle holds {most}.",
                    foes = foes,
                    most = MAX_FOES
                )
            } else {
                continue;
            };
            self.add(
                "sites",
                Some(site.at),
                problem.with("site", self.name_of(site)),
            );
        }
    }

    /// Checks that the party can land, and walk to every site and rock.
    fn ways(&mut self, terrain: &Terrain) {
        let (world, grid) = (self.world, &terrain.grid);
        if grid.footing_at(LANDING_SPOT) == Footing::Blocked {
            let problem = text!("The party can't land at {place}. Move the ship onto open ground.");
            return self.add("landing", Some(world.landing), problem);
        }
        let reached: BTreeSet<Tile> = terrain.reachable_tiles();
        let is_cut_off = |at: Spot| !reached.contains(&grid.tile_at(world.point_at(at)));
        for site in world.sites.iter().filter(|site| is_cut_off(site.at)) {
            if self.flaws.iter().all(|flaw| flaw.at != Some(site.at)) {
                let problem = text!(
                    "The party can't walk from the ship to the {site} at {place}. Add a bridge, or move what is in the way.",
                    site = self.name_of(site)
                );
                self.add("sites", Some(site.at), problem);
            }
        }
        for ore in world.ore.iter().filter(|ore| is_cut_off(ore.at)) {
            let problem = if terrain.is_on_land(world.point_at(ore.at)) {
                text!("The party can't walk from the ship to the ore at {place}.")
            } else {
                text!("The ore at {place} hangs over the void. Move it onto an island.")
            };
            self.add("ore", Some(ore.at), problem);
        }
    }

    fn patrols(&mut self, terrain: &Terrain) {
        for beat in &terrain.beats {
            let mut steps =
                sides(&beat.corners).flat_map(|(from, to)| points_between(from, to, TILE / 2));
            // Tiles are coarse, so a patrol may walk on one that the party could not.
            let is_in_the_air = |step: Point| {
                terrain.grid.footing_at(step) == Footing::Blocked && !terrain.is_on_land(step)
            };
            let fault = steps.find_map(|step| {
                if terrain.obstacles().any(|obstacle| obstacle.contains(step)) {
                    Some((
                        step,
                        text!(
                            "A patrol of the {site} walks into a building or a height at {place}."
                        ),
                    ))
                } else {
                    is_in_the_air(step).then(|| {
                        (
                            step,
                            text!("A patrol of the {site} leaves the ground at {place}."),
                        )
                    })
                }
            });
            if let Some((step, problem)) = fault {
                let problem = problem.with("site", self.name_of(&self.world.sites[beat.site]));
                self.add("patrols", Some(self.world.spot_at(step)), problem);
            }
        }
    }
}

/// Whether two lines cross, other than at an end.
fn cross(one: (Point, Point), other: (Point, Point)) -> bool {
    let straddles = |(from, to): (Point, Point), (left, right): (Point, Point)| {
        let side = |point: Point| (to - from).perpendicular().dot(point - from).signum();
        side(left) * side(right) < 0
    };
    straddles(one, other) && straddles(other, one)
}
