//! The sky map's nodes, and keeping them in step with the state.

use std::rc::Rc;

use campaign::common::motion::{Course, LEAGUE, Point, UNIT};
use campaign::content::Capability;
use campaign::pipeline::Command;
use campaign::state::{ChronicleEntry, Event, SagaEvent, VoyageEvent};
use campaign::strategy::weather::Forecast;
use campaign::strategy::{StructureEffects, chart};
use campaign::view::sky::{PlanetView, ship_looks, ships};
use campaign::worldgen::{Bank, Chunk, ShipKind};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

use super::build_sheets::{BuildMenu, BuildPopup, BuildRow};
use super::chart::{CHART_ZOOM, Chart, SHIP_SCALE, ShipMark, WorldMark};
use super::hud::Hud;
use super::planets::{PlanetSlots, show_capabilities};
use super::weather::WeatherMap;
use crate::api::BuildController;
use crate::boundary::parts::{clear_rows, parts};
use crate::boundary::tr;
use crate::screens::map_common::{
    Lettering, MapCamera, MapDriver, MapLayer, MapParts, MarkerTarget, rest_of,
};
use crate::sound::{self, SoundEffect};
use crate::ui::figure::{FigureCache, Sprite};

const NEAREST_ZOOM: f32 = 1.6;
/// At first the screen is this many units high, as far as the range of first zooms allows.
const FIRST_VIEW: f32 = 1740.0;
const FIRST_ZOOMS: (f32, f32) = (0.48, 0.62);
/// At this zoom the camera goes on out, as far as it takes to show all that is known.
const FARTHEST_ZOOM: f32 = 0.3;
/// A plotted route is sailed this many times faster than one that is steered.
const FAST_FORWARD: f32 = 1.6;
/// A tap this near a world or a ship, in pixels, means that.
const TAP_REACH: f32 = 30.0;
/// The HUD gives times to within this many ticks.
const TICKS_PER_HUD_UPDATE: u64 = 25;
/// Markers give distances to a tenth of a league, so they are updated at that interval.
const MARKER_UPDATE_STEP: i64 = LEAGUE / 10;

parts! {
    /// The nodes of `SkyMap.tscn`.
    pub struct Parts {
        pub map: MapParts = ".",
        pub hud: Hud = ".",
        #[required]
        pub controller: Gd<BuildController> = "BuildController",
        pub menu: BuildMenu = "BuildMenu",
        pub popup: BuildPopup = "BuildPopup",
        planets: Gd<Node2D> = "Planets",
        fleet: Gd<Node2D> = "Fleet",
        weather: Gd<MapLayer> = "Weather",
        chart: Gd<MapLayer> = "Chart",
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
    /// The place whose routes are on offer.
    pub destination: Option<Point>,
    figures: FigureCache,
    own_ship: Vec<Sprite>,
    facing: f32,
    worlds: Rc<[WorldMark]>,
    ships: Rc<[ShipMark]>,
    banks: Rc<[Bank]>,
    weather_anchor: Point,
    weather_drawn_for: Option<(Chunk, usize, u32, bool)>,
    ships_bound_for: Option<(u64, u64)>,
    worlds_bound_for: Option<(u64, u64, Chunk)>,
    chart_drawn_for: Option<(MapCamera, Option<usize>, Option<Point>, Lettering)>,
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
    time: u64,
    over: Option<Point>,
    is_holding: bool,
}

impl Scene {
    /// Sets the nodes up. The camera starts zoomed in if the fleet `took_off` just now.
    pub fn new(mut driver: MapDriver, mut parts: Parts, took_off: bool) -> Self {
        parts
            .controller
            .bind_mut()
            .set_state(Some(driver.state.clone()));
        clear_rows(&parts.planets);
        clear_rows(&parts.ship_structures);

        let screen = parts.map.helm.get_size();
        driver.camera.wanted_zoom =
            (screen.x.min(screen.y) / FIRST_VIEW).clamp(FIRST_ZOOMS.0, FIRST_ZOOMS.1);
        driver
            .camera
            .ease_zoom_from(if took_off { 2.5 } else { 0.5 });
        Self {
            planet_slots: PlanetSlots::new(&parts.planets),
            parts,
            driver,
            rows: Vec::new(),
            destination: None,
            figures: FigureCache::default(),
            own_ship: Vec::new(),
            facing: 1.0,
            worlds: Rc::default(),
            ships: Rc::default(),
            banks: Rc::default(),
            weather_anchor: Point::ZERO,
            weather_drawn_for: None,
            ships_bound_for: None,
            worlds_bound_for: None,
            chart_drawn_for: None,
            popup_structure_id: String::new(),
            marker_targets: Vec::new(),
            ship_capabilities: Vec::new(),
            planets_bound_for: None,
            hud_bound_for: None,
        }
    }

    /// Applies this frame's input to the camera, and returns the commands to send and any place that
    /// was tapped.
    pub fn take_input(&mut self, delta: f32) -> (Vec<Command>, Option<Point>) {
        let input = self.parts.map.helm.bind_mut().take_input(delta);
        let camera = &mut self.driver.camera;
        camera.wanted_zoom =
            (camera.wanted_zoom * input.zoom.unwrap_or(1.0)).clamp(FARTHEST_ZOOM, NEAREST_ZOOM);
        let tapped = input
            .pointer
            .filter(|_| input.is_new_press)
            .map(|pointer| self.place_at(pointer));
        let is_on_a_route = self.driver.state.bind().campaign().route().is_some();
        let course = self.driver.course(&input);
        (
            self.driver.commands(
                course,
                delta * if is_on_a_route { FAST_FORWARD } else { 1.0 },
            ),
            tapped,
        )
    }

    /// Returns the centre of the planet that the fleet is over.
    pub fn planet_below(&self) -> Option<Point> {
        self.planet_slots
            .planet_at(self.driver.state.bind().campaign().fleet().position)
    }

    /// Returns the marked place, the ship or the world under `pointer`, or else the place itself.
    fn place_at(&self, pointer: Vector2) -> Point {
        let camera = &self.driver.camera;
        let things = self
            .worlds
            .iter()
            .map(|world| world.position)
            .chain(self.ships.iter().map(|ship| ship.position));
        let gap = |place: Point| camera.to_screen(place).distance_to(pointer);
        let nearest = things
            .filter(|&place| gap(place) < TAP_REACH)
            .min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        let marked = self
            .parts
            .map
            .markers
            .tapped(self.marker_targets(), camera, pointer);
        let place = camera.to_world(pointer);
        marked
            .or(nearest)
            .or(self.planet_slots.planet_at(place))
            .unwrap_or(place)
    }

    /// The markers would only be in the way of a menu's routes, or of the whole chart.
    fn marker_targets(&self) -> &[MarkerTarget] {
        let is_following =
            !self.driver.menu.is_open() && self.driver.camera.wanted_zoom > FARTHEST_ZOOM;
        if is_following {
            &self.marker_targets
        } else {
            &[]
        }
    }

    /// Shows the visual effect of an event, if it has one.
    pub fn handle_event(&mut self, event: &Event) {
        let news = match event {
            Event::Voyage(VoyageEvent::Reported { .. }) => {
                Some((text!("A patrol has seen you"), Tone::Danger))
            }
            Event::Saga(SagaEvent::Written(
                _,
                entry @ (ChronicleEntry::WentCold(_) | ChronicleEntry::Plundered(_)),
            )) => {
                let state = self.driver.state.bind();
                Some((entry.text(state.content(), state.campaign()), Tone::Text))
            }
            _ => None,
        };
        if let Some((words, tone)) = news {
            let fleet = self.site_position(None);
            let mut effects = self.parts.map.effects.bind_mut();
            effects.wave(fleet, tone, 300.0);
            effects.large_caption(fleet - Point::units(0, 130), tone, &words);
        }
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
        let is_charting = self.driver.camera.wanted_zoom <= FARTHEST_ZOOM;
        let overview = self
            .worlds
            .iter()
            .filter(|_| is_charting)
            .map(|world| world.position);
        // What a menu offers is weighed against the hunters that are near.
        let fleet = self.site_position(None);
        let hunters = self.ships.iter().filter(|ship| {
            self.driver.menu.is_open()
                && ship.kind == ShipKind::Hunter
                && ship.position.is_within(2 * LEAGUE, fleet)
        });
        let overview = Vec::from_iter(overview.chain(hunters.map(|hunter| hunter.position)));
        let position = self.driver.follow(&self.parts.map, overview, delta);
        let (camera, velocity) = (
            &self.driver.camera,
            self.driver.state.bind().campaign().fleet().velocity,
        );
        // The planets' nodes reach only so far, and beyond that the chart draws them.
        self.parts.planets.set_visible(camera.zoom() >= CHART_ZOOM);
        self.planet_slots.place(camera);
        self.parts.map.markers.show(self.marker_targets(), camera);
        camera.place(&self.parts.fleet, position);
        camera.place(&self.parts.weather, self.weather_anchor);
        if velocity.length() > UNIT {
            self.parts.map.effects.bind_mut().trail_to(position);
        }
        if velocity.x.abs() > 2 * UNIT {
            self.facing = velocity.x.signum() as f32;
        }
        let overlay = &mut self.parts.map.overlay;
        overlay.clear_under_menu();
        let mut room = overlay.room();
        overlay.reserve_markers(&mut room);
        let drawn_for = Some((
            camera.clone(),
            self.driver.menu.pointed(),
            self.destination,
            room.clone(),
        ));
        if drawn_for != self.chart_drawn_for {
            self.chart_drawn_for = drawn_for;
            self.draw_chart(position, room);
        }
    }

    fn draw_chart(&self, fleet: Point, room: Lettering) {
        let state = self.driver.state.bind();
        let (campaign, mut routes) = (state.campaign(), self.driver.menu.routes());
        if routes.is_empty() {
            routes.extend(campaign.route().map(|route| (route.clone(), true)));
        }
        let chart = Chart {
            camera: self.driver.camera.clone(),
            screen: self.parts.map.helm.get_rect(),
            room,
            banks: self.banks.clone(),
            worlds: self.worlds.clone(),
            ships: self.ships.clone(),
            routes: routes
                .iter()
                .map(|(route, is_chosen)| {
                    (
                        rest_of(route, campaign.clock().ticks()).collect(),
                        *is_chosen,
                    )
                })
                .collect(),
            fleet,
            facing: self.facing,
            own_ship: self.own_ship.clone(),
        };
        MapLayer::paint(&self.parts.chart, move |neon| chart.draw(neon));
    }

    /// Reads the ships and the weather again, if time has passed or anything has happened.
    fn bind_sky(&mut self) {
        let state = self.driver.state.bind();
        let (content, campaign) = (state.content(), state.campaign());
        let bound_for = Some((state.revision(), campaign.clock().ticks()));
        if std::mem::replace(&mut self.ships_bound_for, bound_for) == bound_for {
            return;
        }
        self.chart_drawn_for = None;
        let marks = ships(content, campaign).into_iter().map(|ship| ShipMark {
            kind: ship.kind,
            position: ship.position,
            bound_for: ship.bound_for,
            sight: ship.sight,
            sprite: self.figures.sprite(content, &ship.look, SHIP_SCALE),
            tone: ship.look.tone,
            name: tr(&ship.name),
            note: tr(&ship.note),
        });
        self.ships = marks.collect();
        self.own_ship = ship_looks(content, campaign)
            .map(|look| self.figures.sprite(content, &look, SHIP_SCALE))
            .into();
        let drawn_for = Some((
            Chunk::containing(campaign.fleet().position),
            campaign.voyage().explored.len(),
            campaign.strongholds_fallen(),
            Forecast::of(content, campaign).smoke().is_some(),
        ));
        if std::mem::replace(&mut self.weather_drawn_for, drawn_for) != drawn_for {
            let weather = WeatherMap::new(content, campaign);
            self.weather_anchor = weather.anchor;
            self.banks = weather.banks.as_slice().into();
            MapLayer::paint_mesh(&self.parts.weather, move |mesh, neon| {
                weather.paint(mesh, neon)
            });
        }
    }

    fn bind_what_changed(&mut self) {
        self.bind_sky();
        let state = self.driver.state.bind();
        let (fleet, revision) = (state.campaign().fleet(), state.revision());
        let planets_bound_for = (
            revision,
            fleet.position.x.div_euclid(MARKER_UPDATE_STEP),
            fleet.position.y.div_euclid(MARKER_UPDATE_STEP),
        );
        if self.planets_bound_for.replace(planets_bound_for) != Some(planets_bound_for) {
            let hunters = self
                .ships
                .iter()
                .filter(|ship| ship.kind == ShipKind::Hunter)
                .map(|hunter| MarkerTarget {
                    place: hunter.position,
                    caption: hunter.name.clone(),
                    tone: hunter.tone,
                });
            self.marker_targets = hunters.chain(self.planet_slots.bind(&state)).collect();
            let ship_capabilities =
                StructureEffects::of(state.content(), state.campaign()).capabilities_at(None);
            if ship_capabilities != self.ship_capabilities {
                show_capabilities(&self.parts.ship_structures, &ship_capabilities, 150.0);
                self.ship_capabilities = ship_capabilities;
            }
        }

        let key = Some(HudKey {
            revision,
            time: state.campaign().clock().ticks() / TICKS_PER_HUD_UPDATE,
            over: self.planet_slots.planet_at(fleet.position),
            is_holding: fleet.course == Course::Hold,
        });
        if key != self.hud_bound_for {
            self.hud_bound_for = key;
            let worlds_bound_for = Some((
                revision,
                state.campaign().clock().hours(),
                Chunk::containing(fleet.position),
            ));
            if std::mem::replace(&mut self.worlds_bound_for, worlds_bound_for) != worlds_bound_for {
                let known = chart::known_worlds(state.content(), state.campaign()).into_iter();
                let views = known
                    .filter_map(|chunk| PlanetView::at(state.content(), state.campaign(), chunk));
                self.worlds = views.map(|view| WorldMark::new(&view)).collect();
            }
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
