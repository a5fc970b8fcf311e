//! A grid that spreads any number of cards evenly over its rows.

use godot::classes::notify::ContainerNotification;
use godot::classes::{Control, GridContainer, IGridContainer};
use godot::prelude::*;

/// A grid that sets its own [member GridContainer.columns]: it takes as few rows as it can, and fills
/// them evenly, so nine cards are five and four, and never eight and one.
#[derive(GodotClass)]
#[class(init, tool, base = GridContainer)]
pub struct EvenGrid {
    base: Base<GridContainer>,
    /// The most cards in a row.
    #[export(range = (1.0, 16.0))]
    #[var(set)]
    #[init(val = 4)]
    most_columns: i32,
}

#[godot_api]
impl IGridContainer for EvenGrid {
    fn on_notification(&mut self, what: ContainerNotification) {
        if what == ContainerNotification::PRE_SORT_CHILDREN {
            self.spread();
        }
    }
}

#[godot_api]
impl EvenGrid {
    #[func]
    fn set_most_columns(&mut self, most: i32) {
        self.most_columns = most.max(1);
        self.spread();
    }
}

impl EvenGrid {
    fn spread(&mut self) {
        let children = self.base().get_children();
        let controls = children
            .iter_shared()
            .filter_map(|child| child.try_cast::<Control>().ok());
        let shown = controls
            .filter(|control| control.is_visible())
            .count()
            .max(1);
        let rows = shown.div_ceil(self.most_columns as usize);
        self.base_mut().set_columns(shown.div_ceil(rows) as i32);
    }
}
