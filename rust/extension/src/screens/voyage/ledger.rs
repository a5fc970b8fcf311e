use campaign::sky::view::LedgerView;
use godot::classes::{Control, Label};
use godot::prelude::*;

use crate::boundary::tr;
use crate::state::GameState;
use crate::ui::parts::parts;
use crate::ui::{bind, motion};

parts! {
    /// `Ledger.tscn`: the ore and the day.
    pub struct Ledger {
        stores: Gd<Control> = "Stores",
        ore: Gd<Label> = "Ore",
        income: Gd<Label> = "Income",
        day: Gd<Label> = "Day",
        hour: Gd<Label> = "Hour",
    }
}

impl Ledger {
    pub fn bind(&self, state: &GameState) {
        let view = LedgerView::new(state.content(), state.campaign());
        let ore = view.ore.into();
        if self.ore.get_text() != tr(&ore) {
            motion::pop(&self.ore);
        }
        bind::label(&self.ore, &ore);
        bind::label(&self.income, &view.income);
        bind::hint(&self.stores, &view.ore_hint);
        bind::label(&self.day, &view.day);
        bind::label(&self.hour, &view.hour);
    }
}
