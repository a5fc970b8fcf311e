//! What the sky map and the surface share: steering, the tick clock, the camera and the ledger.

mod camera;
mod input;
mod markers;
mod objective_panel;
mod resource_panel;
mod vitals_panel;

use campaign::clock::TICKS_PER_SECOND;
use campaign::motion::{Course, FULL_TILT, Point, UNIT};
use campaign::pipeline::Command;
use godot::classes::{Control, ShaderMaterial};
use godot::prelude::*;

pub use self::camera::Lens;
pub use self::input::{Helm, Orders};
pub use self::markers::{Bearing, Markers};
use self::objective_panel::Quest;
use self::resource_panel::Ledger;
pub use self::vitals_panel::Vitals;
use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::HintLine;
use crate::ui::neon::NeonEffects;

/// After a stall the game slows down rather than leaping ahead.
const MOST_TICKS_IN_A_FRAME: f32 = 8.0;

parts! {
    /// The nodes that both screens have.
    pub struct Deck {
        pub helm: Gd<Helm> = "Helm",
        stars: Gd<Control> = "Stars",
        pub world: Gd<Node2D> = "World",
        pub effects: Gd<NeonEffects> = "Effects",
        goal: Gd<Node2D> = "Goal",
        pub hint: Gd<HintLine> = "Hint",
        pub markers: Markers = ".",
        ledger: Ledger = "Ledger",
        quest: Quest = "Quest",
    }
}

impl Deck {
    pub fn bind(&self, state: &GameState) {
        self.ledger.bind(state);
        self.quest.bind(state);
    }
}

/// Turns frames into fixed ticks, and gives a position between two ticks to draw at.
pub struct Voyage {
    pub state: Gd<GameState>,
    pub lens: Lens,
    /// The part of a tick that has passed since the last one.
    spare: f32,
    previous: Point,
    is_starting: bool,
}

impl Voyage {
    pub fn new(state: Gd<GameState>) -> Self {
        let previous = state.bind().campaign().steered().position;
        Self {
            state,
            lens: Lens::at(previous),
            spare: 0.0,
            is_starting: true,
            previous,
        }
    }

    /// By a battle or an event.
    pub fn is_interrupted(&self) -> bool {
        self.state.bind().campaign().is_interrupted()
    }

    /// The course that the helm asks for. `snap` may move a pointer's goal onto something near it.
    pub fn course(
        &self,
        orders: &Orders,
        snap: impl FnOnce(Vector2) -> Option<Point>,
    ) -> Option<Course> {
        let toward = |pointer| {
            let snapped = orders.is_new_press.then(|| snap(pointer)).flatten();
            Course::Toward(snapped.unwrap_or_else(|| self.lens.to_world(pointer)))
        };
        let heading = |tilt: Vector2| {
            let side = |side: f32| (side * FULL_TILT as f32) as i64;
            Course::Heading(Point {
                x: side(tilt.x),
                y: side(tilt.y),
            })
        };
        orders.heading.map(heading).or(orders.pointer.map(toward))
    }

    /// The commands that this frame comes to.
    pub fn commands(&mut self, course: Option<Course>, delta: f32) -> Vec<Command> {
        if let Some(commands) = &mut self.state.bind_mut().autopilot {
            self.spare = 1.0;
            return std::mem::take(commands);
        }
        self.spare = (self.spare + delta * TICKS_PER_SECOND as f32).min(MOST_TICKS_IN_A_FRAME);
        let ticks = self.spare as u32;
        self.spare = self.spare.fract();
        if ticks > 0 {
            self.previous = self.state.bind().campaign().steered().position;
        }
        // A key that was held when the last screen closed sends no release to this one.
        let was_steering = matches!(
            self.state.bind().campaign().steered().course,
            Course::Heading(_)
        );
        let course = course
            .or((std::mem::take(&mut self.is_starting) && was_steering).then_some(Course::Hold));
        let advance = (ticks > 0).then_some(Command::Advance { ticks });
        course
            .filter(|it| *it != self.state.bind().campaign().steered().course)
            .map(Command::Steer)
            .into_iter()
            .chain(advance)
            .collect()
    }

    /// Moves the camera, the stars, the trail and the goal, and returns where to draw what is steered.
    pub fn follow(&mut self, deck: &Deck, delta: f32) -> Point {
        let steered = self.state.bind().campaign().steered();
        let position = self.previous
            + (steered.position - self.previous).scaled((self.spare * 1000.0) as i64, 1000);
        self.lens
            .follow(position, steered.velocity, deck.helm.get_size(), delta);
        self.lens.aim(&deck.world);
        if let Some(Ok(mut stars)) = deck
            .stars
            .get_material()
            .map(Gd::try_cast::<ShaderMaterial>)
        {
            stars.set_shader_parameter("drift", &self.lens.star_drift().to_variant());
        }
        let mut effects = deck.effects.clone();
        effects.bind_mut().advance(delta, self.lens.centre());
        if steered.velocity.length() > UNIT {
            effects.bind_mut().trail_to(position);
        }
        deck.goal
            .clone()
            .set_visible(matches!(steered.course, Course::Toward(_)));
        if let Course::Toward(goal) = steered.course {
            self.lens.place(&deck.goal, goal);
        }
        position
    }
}
