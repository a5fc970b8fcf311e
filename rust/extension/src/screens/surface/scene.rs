//! The surface's nodes, and keeping them in step with the state.

use std::sync::Arc;

use campaign::common::motion::{Point, UNIT};
use campaign::pipeline::Command;
use campaign::surface::Ground;
use campaign::surface::patrols::Patrol;
use campaign::view::surface::SurfaceView;
use campaign::worldgen::terrain::{Footing, Terrain};
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::palette::Palette;
use super::party::Party;
use super::props::{self, FINENESS, PERSON_SCALE, Prop};
use super::{backdrop, hazards, islands, labels, marks};
use crate::boundary::parts::parts;
use crate::boundary::{tr, vector};
use crate::screens::map_common::{
    Lettering, MapCamera, MapDriver, MapLayer, MapParts, MarkerTarget, VitalsPanel, draw_route,
    rest_of,
};
use crate::ui::figure::{FigureCache, Sprite};
use crate::ui::{bind, motion};

/// At the farthest zoom the camera goes on out, as far as it takes to show the whole world.
const ZOOM_RANGE: (f32, f32) = (0.5, 1.8);
/// At first the screen is this many units high.
const FIRST_VIEW: f32 = 900.0;
const BANNER_SECONDS: f32 = 4.5;
/// Mining, and pauses on a path, go by this many times faster.
const FAST_FORWARD: f32 = 2.5;
/// The HUD gives times to within this many ticks.
const TICKS_PER_HUD_UPDATE: u64 = 25;
/// How much of a hazard shows while it is gone.
const DORMANT_OPACITY: f32 = 0.4;

parts! {
    /// The nodes of `Surface.tscn`.
    pub struct Parts {
        pub map: MapParts = ".",
        terrain: Gd<MapLayer> = "Terrain",
        hazard: Gd<MapLayer> = "Hazard",
        figures: Gd<MapLayer> = "Figures",
        labels: Gd<MapLayer> = "Labels",
        name: Gd<Label> = "PlanetName",
        points: Gd<Label> = "Points",
        rocks: Gd<Label> = "Rocks",
        prompt: Gd<Label> = "Status",
        banner: Gd<Control> = "Banner",
        banner_title: Gd<Label> = "BannerTitle",
        banner_kicker: Gd<Label> = "BannerKicker",
        banner_story: Gd<Label> = "BannerStory",
        vitals: VitalsPanel = "Vitals",
        pub company: Gd<Button> = "Company",
        pub menu: Gd<Button> = "Menu",
        pub places: Gd<Button> = "Places",
        pub lurk: Gd<Button> = "Lurk",
        #[required]
        pub take_off: Gd<Button> = "TakeOff",
    }
}

/// The state of the surface screen once its nodes are ready.
pub struct Scene {
    pub driver: MapDriver,
    pub parts: Parts,
    pub terrain: Arc<Terrain>,
    pub view: SurfaceView,
    /// Whether the whole world is shown, as it is on landing and while choosing where to go.
    pub is_surveying: bool,
    /// Where the party last stood when it was offered the ways to take a site.
    pub offered_at: Option<Point>,
    /// The place whose paths are on offer.
    pub destination: Option<Point>,
    figures: FigureCache,
    standing: Vec<Prop>,
    party_sprites: Vec<Sprite>,
    patrol_sprites: Vec<(usize, Vec<Sprite>)>,
    party: Party,
    hazard_label: (GString, Tone),
    marker_targets: Vec<MarkerTarget>,
    lettered_for: Option<(MapCamera, u64, Lettering)>,
    panels_bound_for: Option<(u64, u64)>,
    view_built_for: Option<(u64, bool, Footing)>,
    drawn_for: Option<(MapCamera, u64, u64, Option<usize>)>,
    banner_seconds: f32,
}

impl Scene {
    /// Sets the nodes up. Returns `None` if the leader is not on a planet.
    pub fn new(mut driver: MapDriver, parts: Parts) -> Option<Self> {
        let state = driver.state.clone();
        let state = state.bind();
        let ground = Ground::current(state.content(), state.campaign())?;
        bind::visible(&parts.banner, false);
        // Don't focus Take off: pressing Accept while mining shouldn't leave the planet.
        bind::focus(&parts.places);
        let screen = parts.map.helm.get_size();
        driver.camera.wanted_zoom = (screen.x.min(screen.y) / FIRST_VIEW).clamp(0.8, ZOOM_RANGE.1);
        driver.camera.ease_zoom_from(0.25);
        let (kind, terrain) = (ground.planet.kind, ground.terrain.clone());
        let (palette, quirk, beneath) = (Palette::of(kind), kind.hazard.quirk, terrain.clone());
        MapLayer::paint_mesh(&parts.terrain, move |mesh, neon| {
            backdrop::paint(mesh, neon, &terrain, palette);
            islands::paint(mesh, neon, &terrain, palette);
        });
        MapLayer::paint_mesh(&parts.hazard, move |mesh, neon| {
            hazards::paint(mesh, neon, &beneath, quirk, palette.hazard)
        });
        let leader = state.campaign().player_motion().position;
        let mut scene = Self {
            view: SurfaceView::new(state.content(), state.campaign(), &ground),
            is_surveying: ground.terrain.site_at(leader).is_none(),
            terrain: ground.terrain,
            offered_at: None,
            destination: None,
            party: Party::new(leader),
            driver,
            parts,
            figures: FigureCache::default(),
            standing: Vec::new(),
            party_sprites: Vec::new(),
            patrol_sprites: Vec::new(),
            marker_targets: Vec::new(),
            lettered_for: None,
            hazard_label: (tr(&Text::phrase(kind.hazard.name.clone())), palette.hazard),
            panels_bound_for: None,
            view_built_for: None,
            drawn_for: None,
            banner_seconds: 0.0,
        };
        scene.draw(0.0);
        if scene.view.is_conquered && !scene.is_surveying {
            scene.celebrate_conquest();
        }
        Some(scene)
    }

    /// Applies this frame's input to the camera, and returns the commands to send and any place that
    /// was tapped.
    pub fn take_input(&mut self, delta: f32) -> (Vec<Command>, Option<Point>) {
        let input = self.parts.map.helm.bind_mut().take_input(delta);
        let camera = &mut self.driver.camera;
        camera.wanted_zoom =
            (camera.wanted_zoom * input.zoom.unwrap_or(1.0)).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        let tapped = input
            .pointer
            .filter(|_| input.is_new_press)
            .map(|pointer| self.place_at(pointer));
        let leader = self.driver.state.bind().campaign().player_motion();
        self.is_surveying &=
            input.zoom.is_none() && (leader.is_at_rest() || self.driver.menu.is_open());
        let course = self.driver.course(&input);
        let speed = if leader.velocity == Point::ZERO {
            FAST_FORWARD
        } else {
            1.0
        };
        (self.driver.commands(course, delta * speed), tapped)
    }

    /// Returns the ring of the site, the rock or the marked place under `pointer`, or else the place
    /// itself.
    fn place_at(&self, pointer: Vector2) -> Point {
        let camera = &self.driver.camera;
        let (place, slack) = (camera.to_world(pointer), (16.0 / camera.zoom()) as i64);
        let is_on = |thing: Point, up: i64, reach: i64| {
            (thing - Point::units(0, up)).is_within((reach + slack) * UNIT, place)
        };
        let mut rocks = self
            .view
            .deposits
            .iter()
            .map(|deposit| deposit.rock.position);
        let mut sites = self.terrain.sites.iter();
        let site =
            sites.find(|site| is_on(site.gate, 0, 45) || is_on(site.building.centre, 40, 75));
        let marked = || {
            self.parts
                .map
                .markers
                .tapped(self.marker_targets(), camera, pointer)
        };
        rocks
            .find(|&rock| is_on(rock, 18, 34))
            .or(site.map(|site| site.gate))
            .or_else(marked)
            .unwrap_or(place)
    }

    fn is_showing_all(&self) -> bool {
        self.is_surveying || self.driver.camera.wanted_zoom <= ZOOM_RANGE.0
    }

    fn marker_targets(&self) -> &[MarkerTarget] {
        if self.is_showing_all() || self.driver.menu.is_open() {
            &[]
        } else {
            &self.marker_targets
        }
    }

    /// Refreshes whatever has changed, and positions everything for this frame.
    pub fn draw(&mut self, delta: f32) {
        self.bind_what_changed();
        let islands = self
            .terrain
            .islands
            .iter()
            .filter(|_| self.is_showing_all());
        // Towers rise above an island, and its rock hangs below.
        let overview = islands
            .flat_map(|island| &island.outline)
            .flat_map(|&corner| [corner, corner + Point::units(0, 70)])
            .collect();
        let position = self.driver.follow(&self.parts.map, overview, delta);
        let camera = &self.driver.camera;
        camera.place(&self.parts.terrain, Point::ZERO);
        self.parts.map.markers.show(self.marker_targets(), camera);
        let state = self.driver.state.clone();
        let (tick, revision) = (
            state.bind().campaign().clock().ticks(),
            state.bind().revision(),
        );
        let drawn_for = Some((camera.clone(), tick, revision, self.driver.menu.pointed()));
        if drawn_for != self.drawn_for {
            self.drawn_for = drawn_for;
            self.draw_figures(position);
        }
        self.parts.map.overlay.clear_under_menu();
        self.draw_labels(revision);
        self.advance_banner(delta);
    }

    fn draw_figures(&mut self, leader: Point) {
        let state = self.driver.state.bind();
        let campaign = state.campaign();
        let Some((ground, landing)) =
            Ground::current(state.content(), campaign).zip(campaign.landing())
        else {
            return;
        };
        let tick = campaign.clock().ticks();
        let opacity = if ground.is_hazard_active(tick) {
            1.0
        } else {
            DORMANT_OPACITY
        };
        let modulate = self.parts.hazard.get_self_modulate().with_alpha(opacity);
        self.parts.hazard.set_self_modulate(modulate);
        let mut props = self.standing.clone();
        let mut party = self.party.follow(
            &self.party_sprites,
            leader,
            landing.leader.velocity != Point::ZERO,
            landing.effort,
        );
        let patrols = Vec::from_iter(self.patrol_sprites.iter().map(|(beat, sprites)| {
            props.extend(props::patrol(&ground, *beat, sprites, tick));
            Patrol::of(&ground, *beat, tick)
        }));
        let mut routes = self.driver.menu.routes();
        if routes.is_empty() {
            routes.extend(campaign.route().map(|route| (route.clone(), true)));
        }
        let (terrain, size) = (
            self.terrain.clone(),
            1.0 / self.driver.camera.zoom().clamp(0.4, 1.0),
        );
        let taken = Vec::from_iter(self.view.sites.iter().map(|site| site.is_taken));
        MapLayer::paint(&self.parts.figures, move |neon| {
            terrain
                .sites
                .iter()
                .zip(&taken)
                .for_each(|(site, &is_taken)| marks::draw_ring(neon, site, is_taken));
            patrols
                .iter()
                .for_each(|&patrol| marks::draw_sight(neon, &terrain, patrol));
            for (route, is_chosen) in &routes {
                draw_route(
                    neon,
                    &Vec::from_iter(rest_of(route, tick).map(vector)),
                    *is_chosen,
                    size,
                );
            }
            props::draw(neon, &mut props);
            // The party is never lost behind a tree or the ship.
            props::draw(neon, &mut party);
        });
    }

    fn draw_labels(&mut self, revision: u64) {
        let (camera, overlay) = (&self.driver.camera, &self.parts.map.overlay);
        let mut room = overlay.room();
        overlay.reserve_markers(&mut room);
        let lettered_for = Some((camera.clone(), revision, room.clone()));
        if lettered_for != self.lettered_for {
            self.lettered_for = lettered_for;
            let labels = labels::list(&self.terrain, &self.view, camera, &self.hazard_label);
            MapLayer::paint(&self.parts.labels, move |neon| {
                labels::draw(neon, room.clone(), &labels)
            });
        }
    }

    /// Counts down the banner's time, and returns whether it still shows.
    pub fn advance_banner(&mut self, delta: f32) -> bool {
        self.banner_seconds = (self.banner_seconds - delta).max(0.0);
        bind::visible(&self.parts.banner, self.banner_seconds > 0.0);
        self.banner_seconds > 0.0
    }

    /// Shows a banner for a few seconds. Any of its three lines may be empty.
    pub fn show_banner(&mut self, kicker: &Text, title: &Text, story: &Text) {
        bind::optional(&self.parts.banner_kicker, kicker);
        bind::optional(&self.parts.banner_title, title);
        bind::optional(&self.parts.banner_story, story);
        self.banner_seconds = BANNER_SECONDS * if story.is_empty() { 1.0 } else { 1.6 };
        motion::fade_in(&self.parts.banner);
    }

    fn bind_what_changed(&mut self) {
        let state = self.driver.state.clone();
        let state = state.bind();
        let (content, campaign) = (state.content(), state.campaign());
        let panels_bound_for = (
            campaign.clock().ticks() / TICKS_PER_HUD_UPDATE,
            state.revision(),
        );
        if self.panels_bound_for.replace(panels_bound_for) != Some(panels_bound_for) {
            self.parts.map.bind(&state);
            self.parts.vitals.bind(&state);
        }
        let Some(landing) = campaign.landing() else {
            return;
        };
        // Building the view rolls every site's guards, so it is done only when something has changed.
        let view_built_for = Some((
            state.revision(),
            landing.effort.is_some(),
            self.terrain.grid.footing_at(landing.leader.position),
        ));
        if std::mem::replace(&mut self.view_built_for, view_built_for) == view_built_for {
            return;
        }
        let Some(ground) = Ground::current(content, campaign) else {
            return;
        };
        let view = SurfaceView::new(content, campaign, &ground);
        self.standing = props::standing(content, &mut self.figures, &ground, &view);
        let mut person = |look| self.figures.sprite(content, look, PERSON_SCALE * FINENESS);
        self.party_sprites = view.party.iter().map(&mut person).collect();
        self.patrol_sprites = props::patrol_sprites(content, &mut self.figures, &view);
        let was_conquered = std::mem::replace(&mut self.view, view).is_conquered;
        self.bind_view();
        if self.view.is_conquered && !was_conquered {
            self.celebrate_conquest();
        }
    }

    fn bind_view(&mut self) {
        let (parts, view) = (&self.parts, &self.view);
        bind::label(&parts.name, &view.name);
        bind::label(&parts.points, &view.points);
        bind::label(&parts.rocks, &view.rocks);
        bind::label(&parts.prompt, &view.prompt);
        bind::variation(
            &parts.take_off,
            if view.is_conquered { "DarkCTA" } else { "" },
        );
        let open = view
            .sites
            .iter()
            .zip(&self.terrain.sites)
            .rev()
            .filter(|(site, _)| !site.is_taken);
        let sites = open.map(|(site, place)| (place.gate, site.name.clone(), Tone::Danger));
        let seams = view.deposits.iter().filter(|deposit| deposit.rock.is_seam);
        let seams = seams.map(|seam| (seam.rock.position, text!("Rich seam"), Tone::Loot));
        let marker = |(place, caption, tone): (Point, Text, Tone)| MarkerTarget {
            place,
            caption: tr(&caption),
            tone,
        };
        self.marker_targets = sites.chain(seams).map(marker).collect();
    }
}
