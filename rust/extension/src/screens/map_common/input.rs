use std::collections::BTreeMap;

use godot::classes::control::FocusBehaviorRecursive;
use godot::classes::notify::ControlNotification;
use godot::classes::{
    Control, IControl, InputEvent, InputEventMagnifyGesture, InputEventMouseButton,
    InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::MouseButton;
use godot::prelude::*;

use crate::boundary::callbacks::Callbacks;
use crate::boundary::unless_freed;

const DIRECTIONS: [(&str, Vector2); 4] = [
    ("steer_left", Vector2::LEFT),
    ("steer_right", Vector2::RIGHT),
    ("steer_up", Vector2::UP),
    ("steer_down", Vector2::DOWN),
];
const WHEEL_STEP: f32 = 1.12;
/// A press held this long becomes a drag, and the goal follows the pointer.
const DRAG_SECONDS: f32 = 0.3;

/// Turns clicks, touches, keys and sticks into steering for the sky map and the surface. It lies
/// under the HUD.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct Helm {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .enter_tree(Self::enter_tree)
        .ready(Self::ready)
        .input(Self::input)
        .gui_input(Self::gui_input))]
    _callbacks: Callbacks<Self>,
    /// The HUD. While it can't take focus, a sheet is open, so keys and sticks don't steer.
    #[export]
    #[var(get)]
    hud: Option<Gd<Control>>,
    input: SteeringInput,
    strengths: [f32; 4],
    /// Where the pointer is held down, and for how long.
    held: Option<(Vector2, f32)>,
    fingers: BTreeMap<i32, Vector2>,
}

/// What the player has asked for since the last frame.
#[derive(Default)]
pub struct SteeringInput {
    pub heading: Option<Vector2>,
    /// A place on the screen to go to.
    pub pointer: Option<Vector2>,
    pub is_new_press: bool,
    pub zoom: Option<f32>,
}

#[godot_api]
impl IControl for Helm {
    /// A key that is released during a pause sends no release event either.
    fn on_notification(&mut self, what: ControlNotification) {
        if what == ControlNotification::ENABLED {
            self.set_strengths([0.0; 4]);
            self.held = None;
        }
    }
}

impl Helm {
    fn ready(&mut self) {
        // A key that is released in another window sends no release event here.
        if let Some(window) = self
            .base()
            .get_window()
            .filter(|_| !crate::boundary::editor::is_running())
        {
            window
                .signals()
                .focus_exited()
                .connect_other(&self.to_gd(), |helm: &mut Self| {
                    helm.set_strengths([0.0; 4])
                });
        }
    }

    fn enter_tree(&mut self) {
        (self.input, self.strengths, self.held, self.fingers) = Default::default();
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        let accepts_steering = self.accepts_steering();
        let mut strengths = self.strengths;
        for (strength, (action, _)) in strengths.iter_mut().zip(DIRECTIONS) {
            if event.is_action(action) {
                *strength = if accepts_steering {
                    event.get_action_strength(action)
                } else {
                    0.0
                };
                // The arrows and the stick would otherwise move the focus too.
                if accepts_steering && let Some(mut viewport) = self.base().get_viewport() {
                    viewport.set_input_as_handled();
                }
            }
        }
        self.set_strengths(strengths);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        match_class! { event,
            button @ InputEventMouseButton => self.press(&button),
            motion @ InputEventMouseMotion => self.held = self.held.map(|(_, seconds)| (motion.get_position(), seconds)),
            touch @ InputEventScreenTouch => self.touch(&touch),
            drag @ InputEventScreenDrag => self.drag(&drag),
            pinch @ InputEventMagnifyGesture => self.zoom(pinch.get_factor()),
        }
    }
}

#[godot_api]
impl Helm {
    #[func]
    fn get_hud(&self) -> Option<Gd<Control>> {
        unless_freed(&self.hud)
    }
}

impl Helm {
    /// Returns the input since the last call, and clears it.
    pub fn take_input(&mut self, delta: f32) -> SteeringInput {
        if let Some((pointer, seconds)) = &mut self.held {
            *seconds += delta;
            if *seconds > DRAG_SECONDS && !self.input.is_new_press {
                self.input.pointer = Some(*pointer);
            }
        }
        std::mem::take(&mut self.input)
    }

    /// Multiplies the zoom that this frame asks for.
    pub fn zoom(&mut self, factor: f32) {
        *self.input.zoom.get_or_insert(1.0) *= factor;
    }

    fn accepts_steering(&self) -> bool {
        self.get_hud().is_none_or(|hud| {
            hud.get_focus_behavior_recursive() != FocusBehaviorRecursive::DISABLED
        })
    }

    fn set_strengths(&mut self, strengths: [f32; 4]) {
        if strengths != self.strengths {
            self.strengths = strengths;
            let tilts = DIRECTIONS
                .iter()
                .zip(strengths)
                .map(|(&(_, way), strength)| way * strength);
            self.input.heading = Some(tilts.sum());
        }
    }

    fn press(&mut self, button: &InputEventMouseButton) {
        match (button.get_button_index(), button.is_pressed()) {
            (MouseButton::LEFT, true) => {
                self.held = Some((button.get_position(), 0.0));
                self.input.pointer = Some(button.get_position());
                self.input.is_new_press = true;
            }
            (MouseButton::LEFT, false) => self.held = None,
            (MouseButton::WHEEL_UP, true) => self.zoom(WHEEL_STEP),
            (MouseButton::WHEEL_DOWN, true) => self.zoom(1.0 / WHEEL_STEP),
            _ => {}
        }
    }

    fn touch(&mut self, touch: &InputEventScreenTouch) {
        if !touch.is_pressed() {
            self.fingers.remove(&touch.get_index());
            return;
        }
        self.fingers.insert(touch.get_index(), touch.get_position());
        // The first finger of a pinch set a course that was never meant.
        if self.fingers.len() > 1 && self.held.take().is_some() {
            self.input.heading = Some(Vector2::ZERO);
        }
    }

    fn drag(&mut self, drag: &InputEventScreenDrag) {
        let before = self.finger_distance();
        self.fingers.insert(drag.get_index(), drag.get_position());
        if let Some((before, after)) = before.zip(self.finger_distance()) {
            self.zoom(after / before);
        }
    }

    fn finger_distance(&self) -> Option<f32> {
        let mut fingers = self.fingers.values();
        Some(fingers.next()?.distance_to(*fingers.next()?).max(1.0))
    }
}
