//! The sky map's nodes, and keeping them in step with the state.

use campaign::build::works::Works;
use campaign::content::Capability;
use campaign::motion::{Course, LEAGUE, Point, UNIT};
use campaign::pipeline::Command;
use campaign::sky::Chunk;
use campaign::state::Event;
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

use super::build_sheets::{BuildMenu, BuildPopup, BuildRow};
use super::hud::Hud;
use super::planets::{self, Chart, show_works};
use crate::api::BuildController;
use crate::boundary::parts::{free_children, parts};
use crate::boundary::vector;
use crate::screens::map_common::{Bearing, Deck, Voyage};
use crate::sound::{self, Cue};

const NEAREST_ZOOM: f32 = 1.6;
const FARTHEST_ZOOM: f32 = 0.42;
/// Bearings are given to a tenth of a league, so they are worked out that often.
const BEARING_STEP: i64 = LEAGUE / 10;

parts! {
    pub struct Parts {
        pub deck: Deck = ".",
        pub hud: Hud = ".",
        pub controller: Gd<BuildController> = "BuildController",
        pub menu: BuildMenu = "BuildMenu",
        pub popup: BuildPopup = "BuildPopup",
        planets: Gd<Node2D> = "Planets",
        fleet: Gd<Node2D> = "Fleet",
        hull: Gd<Node2D> = "Hull",
        ship_works: Gd<Node2D> = "ShipWorks",
    }
}

pub struct Scene {
    pub parts: Parts,
    pub voyage: Voyage,
    pub rows: Vec<BuildRow>,
    /// The structure that the popup is about.
    pub offered: String,
    chart: Chart,
    bearings: Vec<Bearing>,
    aboard: Vec<Capability>,
    charted_for: Option<(u64, i64, i64)>,
    hud_for: Option<HudKey>,
}

/// The HUD is bound again only when one of these changes.
#[derive(PartialEq)]
struct HudKey {
    revision: u64,
    hours: u64,
    over: Option<Point>,
    is_holding: bool,
}

impl Scene {
    pub fn new(mut parts: Parts, mut voyage: Voyage, took_off: bool) -> Self {
        parts
            .controller
            .bind_mut()
            .set_state(Some(voyage.state.clone()));
        free_children(&parts.planets);
        free_children(&parts.ship_works);

        voyage.lens.swoop_from(if took_off { 2.5 } else { 0.6 });
        Self {
            chart: Chart::new(&parts.planets),
            parts,
            voyage,
            rows: Vec::new(),
            offered: String::new(),
            bearings: Vec::new(),
            aboard: Vec::new(),
            charted_for: None,
            hud_for: None,
        }
    }

    pub fn take_commands(&mut self, delta: f32) -> Vec<Command> {
        let orders = self.parts.deck.helm.bind_mut().take_orders(delta);
        // Never so far out that the edge of the chart shows.
        let charted = (2 * planets::REACH * LEAGUE / UNIT) as f32;
        let screen = self.parts.deck.helm.get_size();
        let farthest = FARTHEST_ZOOM.max(screen.x.max(screen.y) / charted);
        let lens = &mut self.voyage.lens;
        lens.wanted_zoom = (lens.wanted_zoom * orders.zoom.unwrap_or(1.0))
            .min(NEAREST_ZOOM)
            .max(farthest);

        let lens = &self.voyage.lens;
        let course = self.voyage.course(&orders, |pointer| {
            let marked = self
                .parts
                .deck
                .markers
                .tapped(&self.bearings, lens, pointer);
            marked.or(self.chart.planet_at(lens.to_world(pointer)))
        });
        self.voyage.commands(course, delta)
    }

    pub fn react(&mut self, event: &Event) {
        if let Event::OreProduced { site, ore } = event {
            let place = self.site_position(*site);
            // Spread by the hour, so that a quick run of them can be read.
            let lane = self.voyage.state.bind().campaign().clock().hours() as i64 % 5 - 2;
            let above = place - Point::units(lane * 44, if site.is_some() { 130 } else { 10 });
            self.parts.deck.effects.bind_mut().caption(
                above,
                Tone::Loot,
                &text!("+{ore}", ore = *ore),
            );
        }
    }

    pub fn after_confirming(&mut self, is_built: bool) {
        self.hud_for = None;
        if is_built {
            let site = self
                .voyage
                .state
                .bind()
                .campaign()
                .structures()
                .last()
                .and_then(|built| built.site);
            let place = self.site_position(site);
            let mut effects = self.parts.deck.effects.bind_mut();
            sound::play(Cue::Build);
            effects.wave(place, Tone::Accent, 320.0);
            effects.sparks(place, Tone::Accent, 28, 220.0);
        }
    }

    pub fn draw(&mut self, delta: f32) {
        self.bind_what_changed();
        let position = self.voyage.follow(&self.parts.deck, delta);
        let (lens, fleet) = (
            &self.voyage.lens,
            self.voyage.state.bind().campaign().fleet(),
        );
        self.chart.place(lens);
        self.parts.deck.markers.show(&self.bearings, lens);
        lens.place(&self.parts.fleet, position);
        if fleet.velocity.length() > UNIT {
            let turned = self
                .parts
                .hull
                .get_rotation()
                .lerp_angle(vector(fleet.velocity).angle(), (delta * 12.0).min(1.0));
            self.parts.hull.set_rotation(turned);
        }
    }

    fn bind_what_changed(&mut self) {
        let state = self.voyage.state.bind();
        let (fleet, revision) = (state.campaign().fleet(), state.revision());
        let charted_for = (
            revision,
            fleet.position.x.div_euclid(BEARING_STEP),
            fleet.position.y.div_euclid(BEARING_STEP),
        );
        if self.charted_for.replace(charted_for) != Some(charted_for) {
            self.bearings = self.chart.bind(&state);
            let aboard = Works::of(state.content(), state.campaign()).capabilities_at(None);
            if aboard != self.aboard {
                show_works(&self.parts.ship_works, &aboard, 52.0);
                self.aboard = aboard;
            }
        }

        let key = Some(HudKey {
            revision,
            hours: state.campaign().clock().hours(),
            over: self.chart.planet_at(fleet.position),
            is_holding: fleet.course == Course::Hold,
        });
        if key != self.hud_for {
            self.hud_for = key;
            self.parts.deck.bind(&state);
            self.parts
                .hud
                .bind(&state, &self.parts.controller.bind().status());
            for (row, structure) in self.rows.iter().zip(&state.content().structures) {
                row.bind(&state, structure);
            }
        }
    }

    fn site_position(&self, site: Option<Chunk>) -> Point {
        let state = self.voyage.state.bind();
        Works::of(state.content(), state.campaign()).position(site)
    }
}
