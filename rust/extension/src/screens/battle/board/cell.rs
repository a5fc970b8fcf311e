use campaign::common::board::{Place, PlaceSet};
use godot::classes::{Button, IButton};
use godot::prelude::*;

use super::layout::BoardLayout;

/// The button for one cell of the battle's board. It is pressed by its slanted shape, or by the
/// figure that stands on it, and not by its rectangle.
#[derive(GodotClass)]
#[class(init, tool, base = Button)]
pub struct BoardCell {
    base: Base<Button>,
    pub(super) place: Option<Place>,
    pub(super) layout: BoardLayout,
    /// The places whose figures can be pressed.
    pub(super) figures: PlaceSet,
}

#[godot_api]
impl IButton for BoardCell {
    fn has_point(&self, point: Vector2) -> bool {
        let place = self
            .layout
            .place_at(point + self.base().get_position(), self.figures.iter());
        place.is_some() && place == self.place
    }
}
