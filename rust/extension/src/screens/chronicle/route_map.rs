//! The map of the route that the ship has sailed.

use std::f32::consts::TAU;

use campaign::view::chronicle::{Landmark, LandmarkKind, RouteView};
use godot::classes::Control;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::callbacks::Callbacks;
use crate::boundary::{editor, tr};
use crate::ui::bind;
use crate::ui::neon::{NeonDraw, arc};

/// The room that is left around the route for names.
const MARGIN: Vector2 = Vector2::new(64.0, 34.0);
/// A short route is drawn as if it were this many leagues across.
const LEAST_SPAN: f32 = 4.0;
const NAME_SCALE: f32 = 0.85;

/// Draws a route and its worlds, to fill the control that is its parent.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RouteMap {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    route: RouteView,
}

impl RouteMap {
    fn ready(&mut self) {
        let parent = self.parent().filter(|_| !editor::is_authored(&self.base()));
        if let Some(parent) = parent {
            for signal in ["resized", "theme_changed"] {
                bind::connect(
                    &parent,
                    signal,
                    &self.to_gd(),
                    "queue_redraw",
                    ConnectFlags::DEFERRED,
                );
            }
        }
    }

    fn draw(&mut self) {
        let (mut canvas, size) = (
            self.to_gd().upcast::<Node2D>(),
            self.parent().map(|parent| parent.get_size()),
        );
        let Some((mut neon, size)) = NeonDraw::on(&mut canvas).zip(size) else {
            return;
        };
        let to_screen = self.projection(size);
        let mut wake = Vec::from_iter(self.route.wake.iter().copied().map(&to_screen));
        wake.dedup();
        if wake.len() > 1 {
            neon.tone(Tone::Accent, 0.8).stroke(&wake, 0.8);
        }
        let mut names: Vec<Rect2> = Vec::new();
        for landmark in &self.route.landmarks {
            let (centre, name) = (to_screen(landmark.place), tr(&landmark.name));
            let (tone, radius) = look_of(landmark);
            neon.tone(tone, 1.0)
                .body(&arc(centre, radius, 0.0, TAU), 0.5);
            // A name goes below its world, or else above, and is left out if both places are taken.
            let extent = neon.caption_size(&name, NAME_SCALE);
            let places = [1.0, -1.0]
                .map(|side| centre + Vector2::new(0.0, side * (radius + 0.6 * extent.y)));
            let mut boxes = places
                .into_iter()
                .map(|place| Rect2::new(place - extent / 2.0, extent));
            if let Some(free) =
                boxes.find(|place| names.iter().all(|taken| !taken.intersects(*place)))
            {
                neon.caption(&name, free.center(), NAME_SCALE);
                names.push(free);
            }
        }
        if let Some(&ship) = wake.last() {
            neon.tone(Tone::Text, 1.0)
                .body(&arc(ship, 3.0, 0.0, TAU), 1.0);
        }
    }

    pub fn show_route(&mut self, route: RouteView) {
        self.route = route;
        self.base_mut().queue_redraw();
    }

    fn parent(&self) -> Option<Gd<Control>> {
        self.base().get_parent()?.try_cast().ok()
    }

    /// Returns the function that fits the route's places into a rectangle of this size.
    fn projection(&self, size: Vector2) -> impl Fn([f32; 2]) -> Vector2 + use<> {
        let landmarks = self.route.landmarks.iter().map(|landmark| &landmark.place);
        let places = self
            .route
            .wake
            .iter()
            .chain(landmarks)
            .copied()
            .map(Vector2::from_array);
        let bounds = places.fold(Rect2::default(), Rect2::expand);
        let room = (size - 2.0 * MARGIN).coord_max(Vector2::ONE);
        let fit = room / bounds.size.coord_max(Vector2::splat(LEAST_SPAN));
        move |place| size / 2.0 + (Vector2::from_array(place) - bounds.center()) * fit.x.min(fit.y)
    }
}

fn look_of(landmark: &Landmark) -> (Tone, f32) {
    match landmark.kind {
        LandmarkKind::Held => (Tone::Good, 6.0),
        LandmarkKind::Stormed => (Tone::Accent, 11.0),
        LandmarkKind::Standing => (Tone::Danger, 11.0),
    }
}
