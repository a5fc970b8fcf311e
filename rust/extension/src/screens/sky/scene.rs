//! The sky map's nodes, and keeping them in step with the state.

use campaign::common::motion::{Course, LEAGUE, Point, UNIT};
use campaign::content::Capability;
use campaign::pipeline::Command;
use campaign::state::Event;
use campaign::strategy::StructureEffects;
use campaign::worldgen::Chunk;
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

use super::build_sheets::{BuildMenu, BuildPopup, BuildRow};
use super::hud::Hud;
use super::planets::{self, PlanetSlots, show_capabilities};
use crate::api::BuildController;
use crate::boundary::parts::{free_children, parts};
use crate::boundary::vector;
use crate::screens::map_common::{MapDriver, MapParts, MarkerTarget};
use crate::sound::{self, SoundEffect};

const NEAREST_ZOOM: f32 = 1.6;
const FARTHEST_ZOOM: f32 = 0.42;
/// Markers give distances to a tenth of a league, so they are updated at that interval.
const MARKER_UPDATE_STEP: i64 = LEAGUE / 10;

parts! {
    /// The nodes of `SkyMap.tscn`.
    pub struct Parts {
        pub map: MapParts = ".",
        pub hud: Hud = ".",
        pub controller: Gd<BuildController> = "BuildController",
        pub menu: BuildMenu = "BuildMenu",
        pub popup: BuildPopup = "BuildPopup",
        planets: Gd<Node2D> = "Planets",
        fleet: Gd<Node2D> = "Fleet",
        hull: Gd<Node2D> = "Hull",
        ship_structures: Gd<Node2D> = "ShipWorks",
    }
}

/// The state of the sky map once its nodes are ready.
pub struct Scene {
    pub parts: Parts,
    pub driver: MapDriver,
    pub rows: Vec<BuildRow>,
    /// The structure that the popup is about.
    pub popup_structure_id: String,
    planet_slots: PlanetSlots,
    marker_targets: Vec<MarkerTarget>,
    ship_capabilities: Vec<Capability>,
    planets_bound_for: Option<(u64, i64, i64)>,
    hud_bound_for: Option<HudKey>,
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
    /// Sets the nodes up. The camera starts zoomed in if the fleet `took_off` just now.
    pub fn new(mut parts: Parts, mut driver: MapDriver, took_off: bool) -> Self {
        parts
            .controller
            .bind_mut()
            .set_state(Some(driver.state.clone()));
        free_children(&parts.planets);
        free_children(&parts.ship_structures);

        driver
            .camera
            .ease_zoom_from(if took_off { 2.5 } else { 0.6 });
        Self {
            planet_slots: PlanetSlots::new(&parts.planets),
            parts,
            driver,
            rows: Vec::new(),
            popup_structure_id: String::new(),
            marker_targets: Vec::new(),
            ship_capabilities: Vec::new(),
            planets_bound_for: None,
            hud_bound_for: None,
        }
    }

    /// Applies this frame's input to the camera, and returns the commands to send.
    pub fn take_commands(&mut self, delta: f32) -> Vec<Command> {
        let input = self.parts.map.helm.bind_mut().take_input(delta);
        // Never zoom out so far that the edge of the shown chunks comes into view.
        let loaded_width = (2 * planets::CHUNK_RADIUS * LEAGUE / UNIT) as f32;
        let screen = self.parts.map.helm.get_size();
        let farthest = FARTHEST_ZOOM.max(screen.x.max(screen.y) / loaded_width);
        let camera = &mut self.driver.camera;
        camera.wanted_zoom = (camera.wanted_zoom * input.zoom.unwrap_or(1.0))
            .min(NEAREST_ZOOM)
            .max(farthest);

        let camera = &self.driver.camera;
        let course = self.driver.course(&input, |pointer| {
            let marked = self
                .parts
                .map
                .markers
                .tapped(&self.marker_targets, camera, pointer);
            marked.or(self.planet_slots.planet_at(camera.to_world(pointer)))
        });
        self.driver.commands(course, delta)
    }

    /// Shows the visual effect of an event, if it has one.
    pub fn handle_event(&mut self, event: &Event) {
        if let Event::OreProduced { site, ore } = event {
            let place = self.site_position(*site);
            // Each hour's caption gets its own column, so that several in a row can be read.
            let lane = self.driver.state.bind().campaign().clock().hours() as i64 % 5 - 2;
            let above = place - Point::units(lane * 44, if site.is_some() { 130 } else { 10 });
            self.parts.map.effects.bind_mut().caption(
                above,
                Tone::Loot,
                &text!("+{ore}", ore = *ore),
            );
        }
    }

    /// Has the HUD refreshed after a confirmation, and plays the effects if something was built.
    pub fn on_build_confirmed(&mut self, is_built: bool) {
        self.hud_bound_for = None;
        if is_built {
            let site = self
                .driver
                .state
                .bind()
                .campaign()
                .structures()
                .last()
                .and_then(|built| built.site);
            let place = self.site_position(site);
            let mut effects = self.parts.map.effects.bind_mut();
            sound::play(SoundEffect::Build);
            effects.wave(place, Tone::Accent, 320.0);
            effects.sparks(place, Tone::Accent, 28, 220.0);
        }
    }

    /// Refreshes whatever has changed, and positions everything for this frame.
    pub fn draw(&mut self, delta: f32) {
        self.bind_what_changed();
        let position = self.driver.follow(&self.parts.map, delta);
        let (camera, fleet) = (
            &self.driver.camera,
            self.driver.state.bind().campaign().fleet(),
        );
        self.planet_slots.place(camera);
        self.parts.map.markers.show(&self.marker_targets, camera);
        camera.place(&self.parts.fleet, position);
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
        let state = self.driver.state.bind();
        let (fleet, revision) = (state.campaign().fleet(), state.revision());
        let planets_bound_for = (
            revision,
            fleet.position.x.div_euclid(MARKER_UPDATE_STEP),
            fleet.position.y.div_euclid(MARKER_UPDATE_STEP),
        );
        if self.planets_bound_for.replace(planets_bound_for) != Some(planets_bound_for) {
            self.marker_targets = self.planet_slots.bind(&state);
            let ship_capabilities =
                StructureEffects::of(state.content(), state.campaign()).capabilities_at(None);
            if ship_capabilities != self.ship_capabilities {
                show_capabilities(&self.parts.ship_structures, &ship_capabilities, 52.0);
                self.ship_capabilities = ship_capabilities;
            }
        }

        let key = Some(HudKey {
            revision,
            hours: state.campaign().clock().hours(),
            over: self.planet_slots.planet_at(fleet.position),
            is_holding: fleet.course == Course::Hold,
        });
        if key != self.hud_bound_for {
            self.hud_bound_for = key;
            self.parts.map.bind(&state);
            self.parts
                .hud
                .bind(&state, &self.parts.controller.bind().status());
            for (row, structure) in self.rows.iter().zip(&state.content().structures) {
                row.bind(&state, structure);
            }
        }
    }

    fn site_position(&self, site: Option<Chunk>) -> Point {
        let state = self.driver.state.bind();
        StructureEffects::of(state.content(), state.campaign()).position(site)
    }
}
