//! Draws all that moves on the sky map, and its words: the ships, their courses, and what is known of
//! each world. It is drawn on the screen, so that it stays legible at any zoom.

use std::f32::consts::TAU;
use std::rc::Rc;

use campaign::common::motion::{LEAGUE, Point, UNIT};
use campaign::view::sky::PlanetView;
use campaign::worldgen::{Bank, BankKind, ShipKind};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

use crate::boundary::tr;
use crate::screens::map_common::{Lettering, MapCamera, draw_route};
use crate::ui::figure::Sprite;
use crate::ui::neon::{NeonDraw, arc};

/// Below this zoom the worlds are drawn as the chart's plain discs.
pub const CHART_ZOOM: f32 = 0.41;
/// The scale of a ship's figure at a zoom of 1.
pub const SHIP_SCALE: f32 = 0.32;
/// With so many pixels to a league, there is room for each world's whole label.
const ROOMY: f32 = 80.0;

/// A known world.
pub struct WorldMark {
    pub position: Point,
    radius: f32,
    tone: Tone,
    name: GString,
    summary: GString,
    errand: GString,
    danger: GString,
    is_conquered: bool,
}

/// Another ship.
pub struct ShipMark {
    pub kind: ShipKind,
    pub position: Point,
    pub bound_for: Point,
    pub sight: i64,
    pub sprite: Sprite,
    pub tone: Tone,
    pub name: GString,
    pub note: GString,
}

/// One frame of the chart.
pub struct Chart {
    pub camera: MapCamera,
    pub screen: Rect2,
    pub room: Lettering,
    pub banks: Rc<[Bank]>,
    pub worlds: Rc<[WorldMark]>,
    pub ships: Rc<[ShipMark]>,
    /// Each route, with whether it is the chosen one.
    pub routes: Vec<(Vec<Point>, bool)>,
    pub fleet: Point,
    /// 1 if the company's ship faces right, and -1 if left.
    pub facing: f32,
    pub own_ship: Vec<Sprite>,
}

impl WorldMark {
    /// Takes what the chart shows from a planet's view.
    pub fn new(view: &PlanetView) -> Self {
        Self {
            position: view.planet.position,
            radius: (view.planet.radius / UNIT) as f32,
            tone: view.planet.kind.tone.parse().unwrap_or(Tone::Text),
            name: tr(&view.planet.title().upper()),
            summary: tr(&view.summary()),
            errand: tr(&view.errand),
            danger: view.danger.to_string().as_str().into(),
            is_conquered: view.is_conquered,
        }
    }
}

impl Chart {
    /// Draws the frame.
    pub fn draw(&self, neon: &mut NeonDraw) {
        let is_in_view = |place: Point| {
            self.screen
                .grow(200.0)
                .contains_point(self.camera.to_screen(place))
        };
        let worlds = Vec::from_iter(
            self.worlds
                .iter()
                .filter(|world| is_in_view(world.position)),
        );
        self.ships
            .iter()
            .for_each(|ship| self.draw_course(neon, ship));
        for (route, is_chosen) in &self.routes {
            draw_route(
                neon,
                &Vec::from_iter(route.iter().map(|&place| self.camera.to_screen(place))),
                *is_chosen,
                1.0,
            );
        }
        let ships = Vec::from_iter(self.ships.iter().filter(|ship| is_in_view(ship.position)));
        for ship in &ships {
            let size = self.size_of(ship);
            let facing = if ship.bound_for.x < ship.position.x {
                -1.0
            } else {
                1.0
            };
            self.draw_ship(
                neon,
                &ship.sprite,
                ship.position,
                Vector2::new(facing, 1.0) * size,
            );
        }
        worlds.iter().for_each(|world| self.draw_world(neon, world));
        for sprite in &self.own_ship {
            self.draw_ship(neon, sprite, self.fleet, Vector2::new(self.facing, 1.0));
        }
        self.write_names(neon, &worlds, &ships);
    }

    /// What matters most is written first, and the rest only where there is room.
    fn write_names(&self, neon: &mut NeonDraw, worlds: &[&WorldMark], ships: &[&ShipMark]) {
        let (mut room, is_near) = (self.room.clone(), self.camera.zoom() >= CHART_ZOOM);
        let hull = |ship: &ShipMark| self.hull_at(ship.position, self.size_of(ship));
        let (hunters, others): (Vec<&ShipMark>, _) =
            ships.iter().partition(|ship| ship.kind == ShipKind::Hunter);
        room.reserve(self.hull_at(self.fleet, 1.0));
        worlds
            .iter()
            .for_each(|world| room.reserve(self.disc_of(world)));
        let shown = hunters.iter().chain(others.iter().filter(|_| is_near));
        shown.for_each(|ship| room.reserve(hull(ship)));
        for ship in hunters {
            room.write(
                neon,
                hull(ship),
                &[(&ship.name, ship.tone), (&ship.note, Tone::Text)],
            );
        }
        let mut worlds = worlds.to_vec();
        worlds.sort_by_key(|world| (world.errand.is_empty(), world.is_conquered));
        worlds
            .iter()
            .for_each(|world| self.label_world(neon, &mut room, world));
        if !is_near {
            return;
        }
        for ship in others {
            room.write(neon, hull(ship), &[(&ship.name, ship.tone)]);
        }
        for bank in self.banks.iter() {
            let middle = Rect2::new(self.camera.to_screen(bank.area.centre), Vector2::ZERO);
            if self.screen.contains_point(middle.position) {
                let (words, tone) = match bank.kind {
                    BankKind::Cloud => (text!("cloud · hides you"), Tone::TextDim),
                    BankKind::Storm => (text!("storm · hurts"), Tone::HueDusk),
                    BankKind::Frost => (text!("pale storm · hurts"), Tone::HueFrost),
                };
                room.write(neon, middle, &[(&tr(&words), tone)]);
            }
        }
    }

    fn ship_size(&self) -> f32 {
        self.camera.zoom().clamp(0.36, 1.6)
    }

    fn size_of(&self, ship: &ShipMark) -> f32 {
        match ship.kind {
            ShipKind::Hunter => 1.0,
            _ if self.camera.zoom() < CHART_ZOOM => 0.5,
            _ => 0.65,
        }
    }

    fn hull_at(&self, place: Point, size: f32) -> Rect2 {
        let size = size * self.ship_size();
        let corner = self.camera.to_screen(place) - Vector2::new(80.0, 105.0) * size;
        Rect2::new(corner, Vector2::new(160.0, 150.0) * size)
    }

    /// Returns what a world covers, with its rings and any pointer over it.
    fn disc_of(&self, world: &WorldMark) -> Rect2 {
        let reach = self.radius_of(world) + 2.0 + 20.0 * self.camera.zoom();
        let pointer = if world.errand.is_empty() { 0.0 } else { 26.0 };
        Rect2::new(self.camera.to_screen(world.position), Vector2::ZERO).grow_individual(
            reach,
            reach + pointer,
            reach,
            reach,
        )
    }

    fn draw_ship(&self, neon: &mut NeonDraw, sprite: &Sprite, place: Point, stretch: Vector2) {
        let keel =
            self.camera.to_screen(place) + Vector2::DOWN * 32.0 * self.ship_size() * stretch.y;
        sprite.draw(neon, keel, stretch * self.ship_size(), None);
    }

    fn radius_of(&self, world: &WorldMark) -> f32 {
        (world.radius * self.camera.zoom()).max(if world.is_conquered { 5.0 } else { 9.0 })
    }

    fn draw_world(&self, neon: &mut NeonDraw, world: &WorldMark) {
        let (centre, radius) = (self.camera.to_screen(world.position), self.radius_of(world));
        if self.camera.zoom() < CHART_ZOOM {
            let disc = arc(centre, radius, 0.0, TAU);
            neon.tone(world.tone, 1.0).body(&disc, 0.35);
            neon.line(&disc, 1.5);
            if world.is_conquered {
                neon.tone(Tone::Good, 1.0)
                    .line(&arc(centre, radius + 3.0, 0.0, TAU), 2.0);
            } else {
                // Its danger shows even where there is no room for a label.
                neon.tone(Tone::Text, 1.0)
                    .caption(&world.danger, centre, 0.95);
            }
        }
        if !world.errand.is_empty() {
            let tip = centre + Vector2::UP * (radius + 8.0 + 16.0 * self.camera.zoom());
            let pointer = [
                Vector2::ZERO,
                Vector2::new(-9.0, -15.0),
                Vector2::new(0.0, -22.0),
                Vector2::new(9.0, -15.0),
            ];
            neon.tone(Tone::Accent, 1.0)
                .wash(&pointer.map(|corner| tip + corner));
        }
    }

    fn label_world(&self, neon: &mut NeonDraw, room: &mut Lettering, world: &WorldMark) {
        let tone = if world.is_conquered {
            Tone::Good
        } else {
            Tone::Text
        };
        let (name, errand) = ((&world.name, tone), (&world.errand, Tone::Accent));
        let halves = world.summary.split(" · ");
        let mut narrow = vec![name, errand];
        narrow.extend(halves.as_slice().iter().map(|half| (half, Tone::TextDim)));
        let wide = [name, errand, (&world.summary, Tone::TextDim)];
        let brief = [name, errand, narrow[narrow.len() - 1]];
        let forms: [&[_]; 5] = [&wide, &narrow, &brief, &wide[..2], &wide[..1]];
        let room_each = (LEAGUE / UNIT) as f32 * self.camera.zoom();
        // The whole chart is crowded, and there a green ring is enough to mark a held world.
        let skipped = match (self.camera.zoom() < CHART_ZOOM, world.is_conquered) {
            (false, _) => 0,
            (true, false) if room_each > ROOMY => 1,
            (true, false) => 2,
            (true, true) => 3,
        };
        // A lead must be named, however crowded the chart is.
        if !world.errand.is_empty()
            && self.camera.zoom() < CHART_ZOOM
            && room.insist(neon, self.disc_of(world), forms[skipped])
        {
            return;
        }
        _ = forms[skipped..]
            .iter()
            .any(|lines| room.write(neon, self.disc_of(world), lines));
    }

    fn draw_course(&self, neon: &mut NeonDraw, ship: &ShipMark) {
        let (from, to) = (
            self.camera.to_screen(ship.position),
            self.camera.to_screen(ship.bound_for),
        );
        let sight = (ship.sight / UNIT) as f32 * self.camera.zoom();
        if sight > 0.0 && self.screen.grow(sight).contains_point(from) {
            let rim = arc(from, sight, 0.0, TAU);
            neon.tone(ship.tone, 0.04).wash(&rim[1..]);
            neon.tone(ship.tone, 0.4);
            rim.chunks(2).for_each(|dash| neon.line(dash, 1.0));
        }
        // A line that is dashed for many screens would take long to draw.
        let from = to + (from - to).limit_length(Some(3.0 * self.screen.size.length()));
        if ship.kind != ShipKind::Hunter {
            return neon.tone(ship.tone, 0.25).dashes(&[from, to], 1.5);
        }
        if from.distance_to(to) > 12.0 {
            neon.tone(ship.tone, 0.85).dashes(&[from, to], 2.5);
            for corner in [Vector2::new(7.0, 7.0), Vector2::new(7.0, -7.0)] {
                neon.line(&[to - corner, to + corner], 2.5);
            }
        }
    }
}
