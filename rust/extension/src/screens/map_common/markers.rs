//! Arrows at the edge of the open view that point to what lies beyond it.

use campaign::motion::Point;
use godot::classes::Control;
use godot::prelude::*;
use kernel::style::Tone;

use super::Lens;
use crate::boundary::parts::parts;
use crate::theme::text_scale_of;
use crate::ui::neon::NeonPiece;

/// Room for the caption, between a marker and the edge.
const INSET: Vector2 = Vector2::new(78.0, 44.0);
/// Markers nearer each other than this would cover each other's captions.
const CROWDED: Vector2 = Vector2::new(150.0, 56.0);
/// No marker is drawn this near, in map units, to anything that could have one.
const CLEARANCE: f32 = 120.0;
/// Something this near the edge is half hidden, and gets a marker.
const EDGE: f32 = 10.0;
/// The most important bearings are marked even over something else.
const ALWAYS_SHOWN: usize = 3;
const TAP_RADIUS: f32 = 44.0;

parts! {
    pub struct Markers {
        field: Gd<Control> = "Field",
        markers: [Marker; 5] = "Marker",
    }
}

parts! {
    struct Marker {
        root: Gd<Node2D> = ".",
        arrow: Gd<NeonPiece> = "Arrow",
        caption: Gd<NeonPiece> = "Caption",
    }
}

pub struct Bearing {
    pub place: Point,
    pub caption: GString,
    pub tone: Tone,
}

impl Markers {
    /// `bearings` come most important first, since only a few fit.
    pub fn show(&self, bearings: &[Bearing], lens: &Lens) {
        let shown = self.lay_out(bearings, lens);
        for (index, marker) in self.markers.iter().enumerate() {
            marker.root.clone().set_visible(index < shown.len());
            if let Some(&(bearing, position)) = shown.get(index) {
                marker.bind(bearing, position, lens);
            }
        }
    }

    /// What the marker under `pointer` points to.
    pub fn tapped(&self, bearings: &[Bearing], lens: &Lens, pointer: Vector2) -> Option<Point> {
        let mut shown = self.lay_out(bearings, lens).into_iter();
        shown
            .find(|(_, position)| position.distance_to(pointer) < TAP_RADIUS)
            .map(|(bearing, _)| bearing.place)
    }

    fn lay_out<'a>(&self, bearings: &'a [Bearing], lens: &Lens) -> Vec<(&'a Bearing, Vector2)> {
        let field = self.field.get_global_rect();
        let widening = Vector2::new(text_scale_of(&self.field), 1.0);
        let (inset, crowded) = (INSET * widening, CROWDED * widening);
        let rail = field
            .grow_individual(-inset.x, -inset.y, -inset.x, -inset.y)
            .abs();
        let from = lens.to_screen(lens.centre());
        let clearance = CLEARANCE * lens.zoom() + TAP_RADIUS;
        let mut shown: Vec<(&Bearing, Vector2)> = Vec::new();
        for (rank, bearing) in bearings.iter().enumerate() {
            let target = lens.to_screen(bearing.place);
            // Where the line to the target meets the rail.
            let room = (target.clamp(rail.position, rail.end()) - from).abs();
            let way = (target - from).abs().coord_max(Vector2::ONE);
            let position = from.lerp(
                target,
                (room.x.max(1.0) / way.x).min(room.y.max(1.0) / way.y),
            );
            let crowds = |&(_, other): &(&Bearing, Vector2)| {
                let gap = (other - position).abs();
                gap.x < crowded.x && gap.y < crowded.y
            };
            let covers = |other: &Bearing| {
                other.place != bearing.place
                    && lens.to_screen(other.place).distance_to(position) < clearance
            };
            if !field.grow(-EDGE).contains_point(target)
                && (rank < ALWAYS_SHOWN || !bearings.iter().any(covers))
                && shown.len() < self.markers.len()
                && !shown.iter().any(crowds)
            {
                shown.push((bearing, position));
            }
        }
        shown
    }
}

impl Marker {
    fn bind(&self, bearing: &Bearing, position: Vector2, lens: &Lens) {
        self.root.clone().set_global_position(position.round());
        self.arrow
            .clone()
            .set_rotation((lens.to_screen(bearing.place) - position).angle());
        let is_stale = {
            let caption = self.caption.bind();
            caption.caption != bearing.caption || caption.tone != bearing.tone.name()
        };
        if is_stale {
            NeonPiece::restyle(&self.arrow, |arrow| arrow.tone = bearing.tone.name().into());
            NeonPiece::restyle(&self.caption, |caption| {
                caption.caption = bearing.caption.clone();
                caption.tone = bearing.tone.name().into();
            });
        }
    }
}
