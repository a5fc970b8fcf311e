//! Where the board's cells lie on the screen.

use campaign::common::board::{BOARD_SIZE, Place, Side};
use godot::prelude::*;

const LANES: f32 = BOARD_SIZE as f32;
/// How far each lane lies to the side of the one behind it, in cells, so that a figure does not
/// hide the one beyond.
const SHEAR: f32 = 0.34;
/// The space between the two sides, in cells.
const GAP: f32 = 0.16;
/// The board's width, in cells.
const WIDTH: f32 = 2.0 * LANES + GAP + LANES * SHEAR;
/// How tall a human figure is, before it is scaled.
const FIGURE_HEIGHT: f32 = 200.0;
const SMALLEST_LANE: f32 = 47.0;
/// The room under the nearest lane, for its fighters' health.
const MARGIN: f32 = 10.0;

/// The board's measures, for one size of the control that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoardLayout {
    /// The far left corner of the board.
    origin: Vector2,
    pub cell: Vector2,
    pub figure_scale: f32,
}

impl BoardLayout {
    /// Fits the board to the bottom of `size`, and leaves the rest to the figures' heads and the sky.
    pub fn new(size: Vector2) -> Self {
        let width = (size.x / WIDTH).min(size.y * 0.56).max(SMALLEST_LANE);
        let tallest = if size.x < 1.6 * size.y { 1.1 } else { 0.46 } * width;
        let height = (size.y * 0.205).min(tallest).max(SMALLEST_LANE).floor();
        Self {
            origin: Vector2::new(
                (size.x - WIDTH * width) / 2.0,
                size.y - MARGIN - LANES * height,
            ),
            cell: Vector2::new(width, height),
            figure_scale: (width / 200.0).min(size.y / 480.0),
        }
    }

    /// Returns the scale of a figure that lies flat, and fills its cell.
    pub fn flat_scale(self) -> Vector2 {
        self.cell / Vector2::new(165.0, 62.0_f32.max(self.cell.y / 1.1))
    }

    /// Returns the height of the horizon.
    pub fn horizon(self) -> f32 {
        self.origin.y - 0.45 * self.cell.y
    }

    /// Returns how far to the right the board reaches.
    pub fn right_edge(self) -> f32 {
        self.origin.x + WIDTH * self.cell.x
    }

    /// Returns the point of a cell that is `across` it and `down` it, each from 0 to 1.
    pub fn point(self, place: Place, across: f32, down: f32) -> Vector2 {
        let lanes = f32::from(place.cell.lane()) + down;
        let gap = if place.side == Side::Foes { GAP } else { 0.0 };
        let columns = f32::from(place.column()) + across + gap + SHEAR * (LANES - lanes);
        self.origin + Vector2::new(columns, lanes) * self.cell
    }

    /// Returns where a figure in the cell stands.
    pub fn feet(self, place: Place) -> Vector2 {
        self.point(place, 0.5, 0.56)
    }

    /// Returns a point above the feet, at a share of a human's height.
    pub fn above(self, place: Place, share: f32) -> Vector2 {
        self.feet(place) + Vector2::UP * share * FIGURE_HEIGHT * self.figure_scale
    }

    /// Returns a cell's corners with the first repeated, drawn in by `inset` pixels.
    pub fn outline(self, place: Place, inset: f32) -> [Vector2; 5] {
        let Vector2 { x, y } = Vector2::splat(inset) / self.cell;
        [
            (x, y),
            (1.0 - x, y),
            (1.0 - x, 1.0 - y),
            (x, 1.0 - y),
            (x, y),
        ]
        .map(|(across, down)| self.point(place, across, down))
    }

    /// Returns the rectangle of a cell's button.
    pub fn rect(self, place: Place) -> Rect2 {
        Rect2::new(self.point(place, 0.5, 0.5) - self.cell / 2.0, self.cell).grow(-1.0)
    }

    /// Returns the place that a pointer at `point` means. That is the figure under it, if that is
    /// one of `figures`, and otherwise the cell.
    pub fn place_at(self, point: Vector2, figures: impl Iterator<Item = Place>) -> Option<Place> {
        let is_near_centre = |reach: f32| {
            move |&place: &Place| {
                let offset = (point - self.point(place, 0.5, 0.5)) / self.cell;
                (offset.x + SHEAR * offset.y).abs().max(offset.y.abs()) <= reach
            }
        };
        let is_on_body = |&place: &Place| {
            let (feet, head) = (self.feet(place), self.above(place, 1.0));
            (point.x - feet.x).abs() < 0.24 * self.cell.x && (head.y..feet.y).contains(&point.y)
        };
        let body = figures
            .filter(is_on_body)
            .max_by_key(|place| place.cell.lane());
        Place::all()
            .find(is_near_centre(0.12))
            .or(body)
            .or_else(|| Place::all().find(is_near_centre(0.5)))
    }
}
