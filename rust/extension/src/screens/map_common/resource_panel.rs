use campaign::view::sky::ResourcesView;
use godot::classes::{Control, Label};
use godot::prelude::*;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::{Counter, bind};

parts! {
    /// The nodes of `Ledger.tscn`, which shows the ore, the supplies and the time.
    pub struct ResourcePanel {
        ore_panel: Gd<Control> = "Stores",
        ore: Gd<Counter> = "Ore",
        income: Gd<Label> = "Income",
        day: Gd<Label> = "Day",
        hour: Gd<Label> = "Hour",
        supplies: Gd<Label> = "Supplies",
    }
}

impl ResourcePanel {
    /// Shows the current resources and time.
    pub fn bind(&self, state: &GameState) {
        let view = ResourcesView::new(state.content(), state.campaign());
        self.ore.clone().bind_mut().count_to(view.ore);
        bind::label(&self.income, &view.income);
        bind::hint(&self.ore_panel, &view.ore_hint);
        bind::label(&self.day, &view.day);
        bind::label(&self.supplies, &view.supplies);
        bind::label(&self.hour, &view.hour);
    }
}
