//! A container that sets its children in columns, as a newspaper does.

use godot::classes::notify::ContainerNotification;
use godot::classes::{Container, Control, IContainer};
use godot::prelude::*;

/// Stacks its children in order, in as many columns of about equal height as its width has room for.
#[derive(GodotClass)]
#[class(init, tool, base = Container)]
pub struct Columns {
    base: Base<Container>,
    /// The least width of a column, when there is more than one.
    #[export]
    #[init(val = 640.0)]
    column_width: f32,
    /// The space between two columns (x), and between two children in a column (y).
    #[export]
    #[init(val = Vector2::new(56.0, 12.0))]
    gap: Vector2,
}

#[godot_api]
impl IContainer for Columns {
    fn get_minimum_size(&self) -> Vector2 {
        let places = self.places().into_iter();
        places.fold(Vector2::ZERO, |size, (child, place)| {
            size.coord_max(Vector2::new(
                child.get_combined_minimum_size().x,
                place.end().y,
            ))
        })
    }

    fn on_notification(&mut self, what: ContainerNotification) {
        if what == ContainerNotification::SORT_CHILDREN {
            for (child, place) in self.places() {
                self.base_mut().fit_child_in_rect(&child, place);
            }
            self.base_mut().update_minimum_size();
        }
    }
}

impl Columns {
    fn places(&self) -> Vec<(Gd<Control>, Rect2)> {
        let children = self.base().get_children();
        let controls = children
            .iter_shared()
            .filter_map(|child| child.try_cast::<Control>().ok());
        let shown = Vec::from_iter(controls.filter(|child| child.is_visible()));
        let height_of = |child: &Gd<Control>| child.get_combined_minimum_size().y;
        let room = self.base().get_size().x + self.gap.x;
        let count = (room / (self.column_width + self.gap.x).max(1.0))
            .floor()
            .max(1.0);
        let pitch = (room / count).floor();
        let total: f32 = shown
            .iter()
            .map(|child| height_of(child) + self.gap.y)
            .sum();
        let (mut column, mut top, mut placed) = (0.0, 0.0, 0.0);
        let place = |child: Gd<Control>| {
            let height = height_of(&child);
            // A child begins the next column if most of it would lie beyond this one's share.
            let is_beyond = placed + height / 2.0 > total * (column + 1.0) / count;
            if is_beyond && top > 0.0 && column + 1.0 < count {
                (column, top) = (column + 1.0, 0.0);
            }
            let rect = Rect2::from_components(column * pitch, top, pitch - self.gap.x, height);
            top += height + self.gap.y;
            placed += height + self.gap.y;
            (child, rect)
        };
        shown.into_iter().map(place).collect()
    }
}
