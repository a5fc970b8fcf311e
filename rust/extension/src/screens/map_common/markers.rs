//! Arrows at the edge of the open view that point to what lies beyond it.

use campaign::common::motion::Point;
use godot::classes::Control;
use godot::prelude::*;
use kernel::style::Tone;

use super::{MapCamera, Overlay};
use crate::boundary::parts::parts;
use crate::theme::text_scale_of;
use crate::ui::neon::NeonPiece;

/// Room for the caption, between a marker and the edge.
const EDGE_INSET: Vector2 = Vector2::new(78.0, 44.0);
/// Markers nearer each other than this would cover each other's captions.
const MIN_SPACING: Vector2 = Vector2::new(150.0, 56.0);
/// No marker is drawn this near, in map units, to anything that could have one.
const CLEARANCE: f32 = 120.0;
/// Something this near the edge is half hidden, and gets a marker.
const EDGE: f32 = 10.0;
/// This many of the most important targets get a marker even if it covers something, unless
/// they are dim.
const ALWAYS_SHOWN: usize = 3;
const TAP_RADIUS: f32 = 44.0;

parts! {
    /// A fixed set of arrows that point to things outside the view.
    pub struct EdgeMarkers {
        field: Gd<Control> = "Field",
        markers: [Marker; 5] = "Marker",
        overlay: Overlay = ".",
    }
}

parts! {
    struct Marker {
        root: Gd<Node2D> = ".",
        arrow: Gd<NeonPiece> = "Arrow",
        caption: Gd<NeonPiece> = "Caption",
    }
}

/// Something that an edge marker may point to.
pub struct MarkerTarget {
    pub place: Point,
    pub caption: GString,
    pub tone: Tone,
}

impl EdgeMarkers {
    /// Places the markers. List the most important targets first, since only a few fit.
    pub fn show(&self, marker_targets: &[MarkerTarget], camera: &MapCamera) {
        let shown = self.lay_out(marker_targets, camera);
        for (index, marker) in self.markers.iter().enumerate() {
            marker.root.clone().set_visible(index < shown.len());
            if let Some(&(marker_target, position)) = shown.get(index) {
                marker.bind(marker_target, position, camera);
            }
        }
    }

    /// Returns the position that the marker under `pointer` points to.
    pub fn tapped(
        &self,
        marker_targets: &[MarkerTarget],
        camera: &MapCamera,
        pointer: Vector2,
    ) -> Option<Point> {
        let mut shown = self.lay_out(marker_targets, camera).into_iter();
        shown
            .find(|(_, position)| position.distance_to(pointer) < TAP_RADIUS)
            .map(|(marker_target, _)| marker_target.place)
    }

    fn lay_out<'a>(
        &self,
        marker_targets: &'a [MarkerTarget],
        camera: &MapCamera,
    ) -> Vec<(&'a MarkerTarget, Vector2)> {
        let field = self.field.get_global_rect();
        let text_scale = Vector2::new(text_scale_of(&self.field), 1.0);
        let (inset, spacing) = (EDGE_INSET * text_scale, MIN_SPACING * text_scale);
        let marker_bounds = field
            .grow_individual(-inset.x, -inset.y, -inset.x, -inset.y)
            .abs();
        let open = self.overlay.room();
        let from = camera.to_screen(camera.centre());
        let clearance = CLEARANCE * camera.zoom() + TAP_RADIUS;
        let mut shown: Vec<(&MarkerTarget, Vector2)> = Vec::new();
        for (rank, marker_target) in marker_targets.iter().enumerate() {
            let target = camera.to_screen(marker_target.place);
            // The marker goes where the line to its target crosses the bounds.
            let room = (target.clamp(marker_bounds.position, marker_bounds.end()) - from).abs();
            let way = (target - from).abs().coord_max(Vector2::ONE);
            let position = from.lerp(
                target,
                (room.x.max(1.0) / way.x).min(room.y.max(1.0) / way.y),
            );
            let is_too_close = |&(_, other): &(&MarkerTarget, Vector2)| {
                let gap = (other - position).abs();
                gap.x < spacing.x && gap.y < spacing.y
            };
            let covers = |other: &MarkerTarget| {
                other.place != marker_target.place
                    && camera.to_screen(other.place).distance_to(position) < clearance
            };
            let is_urgent = rank < ALWAYS_SHOWN && marker_target.tone != Tone::TextDim;
            if !field.grow(-EDGE).contains_point(target)
                && open.hides(target)
                && (is_urgent || !marker_targets.iter().any(covers))
                && shown.len() < self.markers.len()
                && !shown.iter().any(is_too_close)
            {
                shown.push((marker_target, position));
            }
        }
        shown
    }
}

impl Marker {
    fn bind(&self, marker_target: &MarkerTarget, position: Vector2, camera: &MapCamera) {
        self.root.clone().set_global_position(position.round());
        self.arrow
            .clone()
            .set_rotation((camera.to_screen(marker_target.place) - position).angle());
        let is_stale = {
            let caption = self.caption.bind();
            caption.caption != marker_target.caption || caption.tone != marker_target.tone.name()
        };
        if is_stale {
            NeonPiece::restyle(&self.arrow, |arrow| {
                arrow.tone = marker_target.tone.name().into()
            });
            NeonPiece::restyle(&self.caption, |caption| {
                caption.caption = marker_target.caption.clone();
                caption.tone = marker_target.tone.name().into();
            });
        }
    }
}
