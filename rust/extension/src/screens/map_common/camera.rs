//! The camera. Everything is drawn relative to its centre, so floats stay exact however far
//! the fleet has sailed.

use campaign::common::motion::{Point, UNIT};
use godot::prelude::*;

use crate::boundary::{point, vector};
use crate::ui::motion;

/// The camera looks this many ticks ahead of what it follows.
const LEAD_TICKS: f32 = 7.0;
/// Where the camera's centre is on the screen. It is a little high, since more of the HUD is at the
/// bottom.
const FOCUS: Vector2 = Vector2::new(0.5, 0.43);
/// The star shader repeats after 64 cells. Travelling this far scrolls it by all of them.
const STAR_PERIOD: i64 = 60_000 * UNIT;

/// Follows the fleet or the leader, and converts between world and screen positions.
pub struct MapCamera {
    /// What `zoom` is easing toward.
    pub wanted_zoom: f32,
    zoom: f32,
    centre: Point,
    lead: Vector2,
    on_screen: Vector2,
}

impl MapCamera {
    /// Makes a camera that is centred on `centre`.
    pub fn at(centre: Point) -> Self {
        Self {
            wanted_zoom: 1.0,
            zoom: 1.0,
            centre,
            lead: Vector2::ZERO,
            on_screen: Vector2::ZERO,
        }
    }

    /// Starts from `zoom` and eases to the wanted one, unless motion is reduced.
    pub fn ease_zoom_from(&mut self, zoom: f32) {
        self.zoom = zoom;
    }

    /// Moves the camera for one frame. `screen` is the size of the view.
    pub fn follow(&mut self, position: Point, velocity: Point, screen: Vector2, delta: f32) {
        let ease = |rate: f32| 1.0 - (-rate * delta).exp();
        if motion::is_reduced() {
            self.zoom = self.wanted_zoom;
        } else {
            self.zoom += (self.wanted_zoom - self.zoom) * ease(8.0);
            self.lead = self.lead.lerp(vector(velocity) * LEAD_TICKS, ease(1.5));
        }
        self.centre = position + point(self.lead);
        self.on_screen = screen * FOCUS;
    }

    /// Returns the world position that the camera looks at.
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// Returns the current zoom.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Sets up the node whose children are placed with [`MapCamera::place`].
    pub fn transform_world(&self, world: &Gd<Node2D>) {
        let mut world = world.clone();
        world.set_position(self.on_screen);
        world.set_scale(Vector2::splat(self.zoom));
    }

    /// Moves a child of the world node to a world position.
    pub fn place(&self, node: &Gd<impl Inherits<Node2D>>, place: Point) {
        node.clone()
            .upcast::<Node2D>()
            .set_position(vector(place - self.centre));
    }

    /// Converts a world position to a screen position.
    pub fn to_screen(&self, place: Point) -> Vector2 {
        self.on_screen + vector(place - self.centre) * self.zoom
    }

    /// Converts a screen position to a world position.
    pub fn to_world(&self, pointer: Vector2) -> Point {
        self.centre + point(((pointer - self.on_screen) / self.zoom).limit_length(Some(1e6)))
    }

    /// Returns how far the star shader is scrolled, in cells.
    pub fn star_drift(&self) -> Vector2 {
        let cells = |side: i64| side.rem_euclid(STAR_PERIOD) as f32 / STAR_PERIOD as f32 * 64.0;
        Vector2::new(cells(self.centre.x), cells(self.centre.y))
    }
}
