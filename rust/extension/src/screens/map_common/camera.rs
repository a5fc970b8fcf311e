//! The camera. Everything is drawn relative to its centre, so floats stay exact however far
//! the fleet has sailed.

use campaign::common::motion::{MotionState, Point, UNIT};
use godot::prelude::*;

use crate::boundary::{point, vector};
use crate::ui::motion;

/// The camera looks this many ticks ahead of what it follows.
const LEAD_TICKS: f32 = 7.0;
/// Where the camera's centre is on the screen.
const FOCUS: Vector2 = Vector2::new(0.5, 0.5);
/// The star shader repeats after 64 cells. Travelling this far scrolls it by all of them.
const STAR_PERIOD: i64 = 60_000 * UNIT;

/// The room that is left around whatever is framed, in pixels.
const FRAME_MARGIN: f32 = 46.0;

/// A part of the world that must be in view, and the part of the screen to show it in.
pub struct Framing {
    pub places: Vec<Point>,
    pub area: Rect2,
}

/// Follows the fleet or the leader, and converts between world and screen positions.
#[derive(Clone, PartialEq)]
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

    /// Moves the camera for one frame. `screen` is the size of the view. With a `framing`, it shows
    /// that in place of following, and zooms out as far as that takes.
    pub fn follow(
        &mut self,
        steered: MotionState,
        screen: Vector2,
        framing: Option<Framing>,
        delta: f32,
    ) {
        self.on_screen = screen * FOCUS;
        let ahead = if motion::is_reduced() {
            Vector2::ZERO
        } else {
            vector(steered.velocity) * LEAD_TICKS
        };
        let framed = framing.and_then(|framing| self.frame(&framing, steered.position));
        let (zoom, lead) = framed.unwrap_or((self.wanted_zoom, ahead));
        let share = |rate: f32| {
            if motion::is_reduced() {
                1.0
            } else {
                1.0 - (-rate * delta).exp()
            }
        };
        let is_far =
            framed.is_some() || self.lead.distance_to(lead) * self.zoom > 4.0 * FRAME_MARGIN;
        // It comes to rest, so that a still map is not drawn again.
        if (zoom / self.zoom - 1.0).abs() > 0.001 {
            self.zoom += (zoom - self.zoom) * share(7.0);
        }
        if self.lead.distance_to(lead) * self.zoom > 0.5 {
            self.lead = self.lead.lerp(lead, share(if is_far { 7.0 } else { 2.5 }));
        }
        self.centre = steered.position + point(self.lead);
    }

    /// Returns the zoom, and the camera's offset from `position`, that show a framing.
    fn frame(&self, framing: &Framing, position: Point) -> Option<(f32, Vector2)> {
        let spots = framing
            .places
            .iter()
            .map(|&place| Rect2::new(vector(place - position), Vector2::ZERO));
        let bounds = spots.reduce(Rect2::merge)?;
        // A small screen can't spare as much.
        let margin = (0.08 * framing.area.size).coord_min(Vector2::splat(FRAME_MARGIN));
        let room = (framing.area.size - 2.0 * margin).coord_max(Vector2::splat(FRAME_MARGIN));
        let fit = room / bounds.size.coord_max(Vector2::ONE);
        let zoom = self.wanted_zoom.min(fit.x).min(fit.y);
        Some((
            zoom,
            bounds.center() - (framing.area.center() - self.on_screen) / zoom,
        ))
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
