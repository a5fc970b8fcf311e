//! The surface's nodes, and keeping them in step with the state.

use campaign::common::motion::{Point, UNIT};
use campaign::pipeline::Command;
use campaign::state::{Event, HistoryEntry, PersonEvent, PersonId, Task};
use campaign::surface::{Circle, GROUND_RADIUS, Ground};
use campaign::view::surface::SurfaceView;
use godot::classes::tween::TransitionType;
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::party::{self, Party, PartyParts};
use super::terrain::{Terrain, TerrainParts};
use crate::boundary::parts::parts;
use crate::boundary::{tr, vector};
use crate::screens::map_common::{MapDriver, MapParts, MarkerTarget, VitalsPanel};
use crate::sound::{self, SoundEffect};
use crate::ui::{HintLine, bind, motion};

/// A tap this near a rock or a point means that rock or point.
const TAP_TOLERANCE: i64 = 22 * UNIT;
const ZOOM_RANGE: (f32, f32) = (0.5, 1.6);
const BANNER_SECONDS: f32 = 3.5;

parts! {
    /// The nodes of `Surface.tscn`.
    pub struct Parts {
        map: MapParts = ".",
        terrain: TerrainParts = "Terrain",
        party: PartyParts = ".",
        pick: Gd<Node2D> = "Pick",
        tally: Gd<Control> = "Tally",
        name: Gd<Label> = "PlanetName",
        points: Gd<Label> = "Points",
        rocks: Gd<Label> = "Rocks",
        prompt: Gd<Label> = "Status",
        banner: Gd<Control> = "Banner",
        banner_title: Gd<Label> = "BannerTitle",
        banner_kicker: Gd<Label> = "BannerKicker",
        vitals: VitalsPanel = "Vitals",
        pub company: Gd<Button> = "Company",
        pub menu: Gd<Button> = "Menu",
        pub take_off: Gd<Button> = "TakeOff",
    }
}

/// The state of the surface screen once its nodes are ready.
pub struct Scene {
    pub driver: MapDriver,
    parts: Parts,
    terrain: Terrain,
    view: SurfaceView,
    marker_targets: Vec<MarkerTarget>,
    /// The hour and the state's revision that the HUD panels show.
    panels_bound_for: Option<(u64, u64)>,
    view_built_for: Option<(u64, Option<Task>, bool)>,
    banner_seconds: f32,
    party: Party,
}

impl Scene {
    /// Sets the nodes up. Returns `None` if the leader is not on a planet.
    pub fn new(parts: Parts, mut driver: MapDriver) -> Option<Self> {
        let state = driver.state.clone();
        let state = state.bind();
        let ground = Ground::current(state.content(), state.campaign())?;
        bind::visible(&parts.banner, false);
        // Don't focus Take off: pressing Accept while mining shouldn't leave the planet.
        bind::focus(&parts.tally);
        driver.camera.ease_zoom_from(0.25);

        let mut scene = Self {
            terrain: Terrain::new(parts.terrain.clone(), &ground),
            party: Party::new(
                parts.party.clone(),
                state.campaign().player_motion().position,
            ),
            view: SurfaceView::new(state.content(), state.campaign(), &ground),
            driver,
            parts,
            marker_targets: Vec::new(),
            panels_bound_for: None,
            view_built_for: None,
            banner_seconds: 0.0,
        };
        scene.bind_view();
        scene.draw(0.0);
        Some(scene)
    }

    /// Returns the line on which refusals are shown.
    pub fn hint(&self) -> Gd<HintLine> {
        self.parts.map.hint.clone()
    }

    /// Applies this frame's input to the camera, and returns the commands to send.
    pub fn take_commands(&mut self, delta: f32) -> Vec<Command> {
        let input = self.parts.map.helm.bind_mut().take_input(delta);
        let camera = &mut self.driver.camera;
        camera.wanted_zoom =
            (camera.wanted_zoom * input.zoom.unwrap_or(1.0)).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);

        let camera = &self.driver.camera;
        let course = self.driver.course(&input, |pointer| {
            let place = camera.to_world(pointer);
            let target = self
                .terrain
                .targets()
                .find(|spot| spot.gap_to(place) < TAP_TOLERANCE);
            target
                .map(|spot| spot.centre)
                .or(self
                    .parts
                    .map
                    .markers
                    .tapped(&self.marker_targets, camera, pointer))
        });
        self.driver.commands(course, delta)
    }

    /// Plays the sound and visual effect of an event, if it has any.
    pub fn handle_event(&mut self, event: &Event) {
        match event {
            Event::Person(PersonId::LEADER, PersonEvent::Recorded(_, HistoryEntry::Collapsed)) => {
                self.show_banner(&text!("THE SKY GOES BY"), &text!("You are carried aboard"));
            }
            Event::Person(..) | Event::Withstood(_) => {
                party::show_event_caption(
                    &self.driver.state.bind(),
                    event,
                    &mut self.parts.map.effects.bind_mut(),
                );
            }
            _ => self.handle_ground_event(event),
        }
    }

    fn handle_ground_event(&mut self, event: &Event) {
        let mut effects = self.parts.map.effects.bind_mut();
        match *event {
            Event::RockStruck {
                rock, ore, broke, ..
            } => {
                let Some((spot, piece)) = self.terrain.rock(rock) else {
                    return;
                };
                sound::play(SoundEffect::Pick);
                effects.sparks(spot.centre, Tone::Loot, 7, 70.0);
                effects.caption(spot.centre, Tone::Loot, &text!("+{ore}", ore = ore));
                motion::animate(
                    piece,
                    "scale",
                    (Vector2::splat(0.8), Vector2::ONE),
                    0.3,
                    TransitionType::BACK,
                );
                if broke {
                    effects.sparks(spot.centre, self.terrain.tone, 16, 130.0);
                    effects.wave(spot.centre, self.terrain.tone, 70.0);
                }
            }
            Event::SeamFound { rock, ore } => {
                let Some((spot, _)) = self.terrain.rock(rock) else {
                    return;
                };
                effects.wave(spot.centre, Tone::Loot, 180.0);
                effects.caption(
                    spot.centre - Point::units(0, 30),
                    Tone::Loot,
                    &text!("A rich seam: +{ore}", ore = ore),
                );
            }
            Event::PointCaptured { index, .. } => {
                let Some(spot) = self.terrain.point(index) else {
                    return;
                };
                sound::play(SoundEffect::Capture);
                effects.wave(spot.centre, Tone::Good, 240.0);
                effects.sparks(spot.centre, Tone::Good, 20, 190.0);
            }
            _ => {}
        }
    }

    /// Refreshes whatever has changed, and positions everything for this frame.
    pub fn draw(&mut self, delta: f32) {
        self.bind_what_changed();
        let position = self.driver.follow(&self.parts.map, delta);
        let Some(landing) = self.driver.state.bind().campaign().landing() else {
            return;
        };
        let camera = &self.driver.camera;
        camera.place(self.terrain.root(), Point::ZERO);
        self.party.place(camera, position);
        self.parts.map.markers.show(&self.marker_targets, camera);
        self.terrain.show_effort(landing.effort);

        let swing = landing.effort.and_then(|effort| match effort.task {
            Task::Mine { rock } => Some((
                self.terrain.rock(rock)?.0,
                effort.ticks as f32 / effort.needed as f32,
            )),
            Task::Hold { .. } => None,
        });
        self.parts.pick.set_visible(swing.is_some());
        if let Some((rock, done)) = swing {
            // The pick is raised slowly and brought down fast.
            let raised = (done / 0.75).min((1.0 - done) / 0.25);
            self.parts
                .pick
                .set_rotation(vector(rock.centre - position).angle() - raised * 1.5);
        }

        self.advance_banner(delta);
    }

    /// Counts down the banner's time, and returns whether it still shows.
    pub fn advance_banner(&mut self, delta: f32) -> bool {
        self.banner_seconds = (self.banner_seconds - delta).max(0.0);
        bind::visible(&self.parts.banner, self.banner_seconds > 0.0);
        self.banner_seconds > 0.0
    }

    fn show_banner(&mut self, kicker: &Text, title: &Text) {
        bind::label(&self.parts.banner_kicker, kicker);
        bind::label(&self.parts.banner_title, title);
        self.banner_seconds = BANNER_SECONDS;
        motion::fade_in(&self.parts.banner);
    }

    fn bind_what_changed(&mut self) {
        let state = self.driver.state.clone();
        let state = state.bind();
        let panels_bound_for = (state.campaign().clock().hours(), state.revision());
        if self.panels_bound_for.replace(panels_bound_for) != Some(panels_bound_for) {
            self.parts.map.bind(&state);
            self.parts.vitals.bind(&state);
            self.party.bind(&state);
        }
        // Building the view rolls every point's guards, so it is done only when something has
        // changed.
        let Some((ground, landing)) =
            Ground::current(state.content(), state.campaign()).zip(state.campaign().landing())
        else {
            return;
        };
        let view_built_for = Some((
            state.revision(),
            landing.effort.map(|effort| effort.task),
            ground.is_hazardous(landing.leader.position),
        ));
        if std::mem::replace(&mut self.view_built_for, view_built_for) == view_built_for {
            return;
        }
        let view = SurfaceView::new(state.content(), state.campaign(), &ground);
        if view != self.view {
            if view.is_conquered && !self.view.is_conquered {
                self.celebrate_conquest(state.campaign().player_motion().position, &view.name);
            }
            self.view = view;
            self.bind_view();
        }
    }

    fn bind_view(&mut self) {
        let (parts, view) = (&self.parts, &self.view);
        self.terrain.bind(view);
        bind::label(&parts.name, &view.name);
        bind::label(&parts.points, &view.points);
        bind::label(&parts.rocks, &view.rocks);
        bind::label(&parts.prompt, &view.prompt);
        bind::variation(
            &parts.take_off,
            if view.is_conquered { "DarkCTA" } else { "" },
        );

        let open = (0..view.captured.len()).filter(|&index| !view.captured[index]);
        let caption = |index: usize| {
            if view.guards[index].is_empty() {
                text!("POINT")
            } else {
                text!("GUARDED")
            }
        };
        let points = open
            .filter_map(|index| Some((self.terrain.point(index)?, caption(index), Tone::Danger)));
        let standing = (0..view.strikes_left.len())
            .filter(|&index| view.strikes_left[index] > 0 && view.is_conquered);
        let rocks = standing.filter_map(|index| {
            Some((self.terrain.rock(index)?.0, text!("ORE"), self.terrain.tone))
        });
        let bearing = |(spot, caption, tone): (Circle, Text, Tone)| MarkerTarget {
            place: spot.centre,
            caption: tr(&caption),
            tone,
        };
        self.marker_targets = points.chain(rocks).map(bearing).collect();
    }

    /// Plays the effects and shows the banner for a conquered planet.
    fn celebrate_conquest(&mut self, place: Point, name: &Text) {
        let across = (2 * GROUND_RADIUS / UNIT) as f32;
        let mut effects = self.parts.map.effects.bind_mut();
        for (share, tone) in [(1.0, Tone::Good), (0.7, Tone::Accent), (0.4, Tone::Good)] {
            effects.wave(place, tone, across * share);
        }
        effects.sparks(place, Tone::Accent, 60, 620.0);
        drop(effects);
        sound::play(SoundEffect::Victory);
        bind::focus(&self.parts.take_off);
        self.show_banner(
            &text!("HIS FLAG COMES DOWN"),
            &text!("{planet} is yours", planet = name.clone()),
        );
    }
}
