//! What the sky map and the surface share: steering, fixed ticks, the camera and the HUD panels.

mod camera;
mod input;
mod layer;
mod lettering;
mod markers;
mod menu_sheet;
mod objective_panel;
mod resource_panel;
mod route_line;
mod vitals_panel;

use campaign::common::clock::TICKS_PER_SECOND;
use campaign::common::motion::{Course, FULL_HEADING, MotionState, Point};
use campaign::pipeline::Command;
use campaign::view::mood::hunter_nearness;
use godot::classes::{Control, ShaderMaterial};
use godot::prelude::*;

pub use self::camera::{Framing, MapCamera};
pub use self::input::{Helm, SteeringInput};
pub use self::layer::{MapLayer, scatter};
pub use self::lettering::{Lettering, Overlay};
pub use self::markers::{EdgeMarkers, MarkerTarget};
use self::menu_sheet::{MenuSheet, MenuSheetParts};
use self::objective_panel::ObjectivePanel;
use self::resource_panel::ResourcePanel;
pub use self::route_line::{draw_route, rest_of};
pub use self::vitals_panel::VitalsPanel;
use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::sound;
use crate::ui::HintLine;
use crate::ui::neon::NeonEffects;

/// After a stall the game slows down rather than leaping ahead.
const MAX_TICKS_PER_FRAME: f32 = 8.0;

parts! {
    /// The nodes that both screens have.
    pub struct MapParts {
        #[required]
        pub helm: Gd<Helm> = "Helm",
        stars: Gd<Control> = "Stars",
        #[required]
        pub world: Gd<Node2D> = "World",
        pub effects: Gd<NeonEffects> = "Effects",
        #[required]
        field: Gd<Control> = "Field",
        #[required]
        sheet: MenuSheetParts = "MenuSheet",
        pub hint: Gd<HintLine> = "Hint",
        pub markers: EdgeMarkers = ".",
        pub overlay: Overlay = ".",
        resources: ResourcePanel = "Ledger",
        objective_panel: ObjectivePanel = "Quest",
    }
}

impl MapParts {
    /// Refreshes the resource and objective panels.
    pub fn bind(&self, state: &GameState) {
        self.resources.bind(state);
        self.objective_panel.bind(state);
    }
}

/// Drives a map screen. It turns frames and input into fixed-tick commands, and interpolates
/// between ticks for drawing.
pub struct MapDriver {
    pub state: Gd<GameState>,
    pub camera: MapCamera,
    pub menu: MenuSheet,
    /// The part of a tick that has passed since the last one.
    tick_fraction: f32,
    previous: Point,
    is_starting: bool,
}

impl MapDriver {
    /// Starts with the camera on whatever the player steers.
    pub fn new(state: Gd<GameState>, parts: &MapParts) -> Self {
        let previous = state.bind().campaign().player_motion().position;
        Self {
            state,
            camera: MapCamera::at(previous),
            menu: MenuSheet::new(parts.sheet.clone()),
            tick_fraction: 0.0,
            is_starting: true,
            previous,
        }
    }

    /// Returns whether a battle or an event has begun.
    pub fn is_interrupted(&self) -> bool {
        self.state.bind().campaign().is_interrupted()
    }

    /// Returns whether the bot is playing, and so must be offered no menu.
    pub fn is_on_autopilot(&self) -> bool {
        self.state.bind().autopilot.is_some()
    }

    /// Returns the course that the keys, the stick or a drag ask for. A tap is for the screen to read.
    pub fn course(&self, input: &SteeringInput) -> Option<Course> {
        let toward = |pointer| Course::Toward(self.camera.to_world(pointer));
        let dragged = input.pointer.filter(|_| !input.is_new_press);
        let heading = |tilt: Vector2| {
            let side = |side: f32| (side * FULL_HEADING as f32) as i64;
            Course::Heading(Point {
                x: side(tilt.x),
                y: side(tilt.y),
            })
        };
        input.heading.map(heading).or(dragged.map(toward))
    }

    /// Returns this frame's commands: a change of course, if any, and the steps that have passed.
    /// None pass while a menu is open.
    pub fn commands(&mut self, course: Option<Course>, delta: f32) -> Vec<Command> {
        if let Some(commands) = &mut self.state.bind_mut().autopilot {
            self.tick_fraction = 1.0;
            return std::mem::take(commands);
        }
        if course.is_some() {
            self.menu.close();
        }
        let delta = if self.menu.is_open() { 0.0 } else { delta };
        self.tick_fraction =
            (self.tick_fraction + delta * TICKS_PER_SECOND as f32).min(MAX_TICKS_PER_FRAME);
        let ticks = self.tick_fraction as u32;
        self.tick_fraction = self.tick_fraction.fract();
        if ticks > 0 {
            self.previous = self.state.bind().campaign().player_motion().position;
        }
        // A key that was held when the last screen closed sends no release to this one.
        let was_steering = matches!(
            self.state.bind().campaign().player_motion().course,
            Course::Heading(_)
        );
        let course = course
            .or((std::mem::take(&mut self.is_starting) && was_steering).then_some(Course::Hold));
        let advance = (ticks > 0).then_some(Command::Advance { ticks });
        course
            .filter(|course| *course != self.state.bind().campaign().player_motion().course)
            .map(Command::Steer)
            .into_iter()
            .chain(advance)
            .collect()
    }

    /// Moves the camera, the stars and the effects, and returns where to draw what is steered. The
    /// camera shows the routes that are on offer, or else all of `overview` if that has any places.
    pub fn follow(&mut self, map: &MapParts, overview: Vec<Point>, delta: f32) -> Point {
        // Movement emits no signal, so the music is told on every frame.
        sound::set_hunter_nearness(hunter_nearness(self.state.bind().campaign()));
        let steered = self.state.bind().campaign().player_motion();
        let position = self.previous
            + (steered.position - self.previous).scaled((self.tick_fraction * 1000.0) as i64, 1000);
        let routes = self.menu.routes();
        let mut places = Vec::from_iter(
            routes
                .iter()
                .flat_map(|(route, _)| route.stops())
                .map(|stop| stop.position),
        );
        if places.is_empty() {
            places = overview;
        }
        places.extend((self.menu.is_open() || !places.is_empty()).then_some(position));
        let area = self.menu.fit(map.field.get_global_rect());
        let framing = (!places.is_empty()).then_some(Framing { places, area });
        self.camera.follow(
            MotionState {
                position,
                ..steered
            },
            map.helm.get_size(),
            framing,
            delta,
        );
        self.camera.transform_world(&map.world);
        if let Some(Ok(mut stars)) = map.stars.get_material().map(Gd::try_cast::<ShaderMaterial>) {
            stars.set_shader_parameter("drift", &self.camera.star_drift().to_variant());
        }
        let mut effects = map.effects.clone();
        effects.bind_mut().advance(delta, self.camera.centre());
        position
    }
}
