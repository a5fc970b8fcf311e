use campaign::view::pages::Entry;
use campaign::view::sky::{HuntView, ObjectiveView};
use godot::classes::{Control, Label};
use godot::prelude::*;
use kernel::text;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::{Meter, bind};

parts! {
    /// The nodes of `Quest.tscn`, which shows what to do next and how near the Margrave is.
    pub struct ObjectivePanel {
        goal: Gd<Control> = "Aim",
        objective: Gd<Label> = "Objective",
        hunt_panel: Gd<Control> = "HuntPanel",
        hunt: Gd<Label> = "Hunt",
        pursuit: Meter = "Pursuit",
    }
}

impl ObjectivePanel {
    /// Shows the current objective and the pursuit meter.
    pub fn bind(&self, state: &GameState) {
        let objective = ObjectiveView::new(state.content(), state.campaign());
        bind::label(&self.objective, &objective.text);
        bind::hint(&self.goal, &objective.hint);
        let hunt = HuntView::new(state.content(), state.campaign());
        bind::visible(&self.hunt_panel, !hunt.text.is_empty());
        bind::label(&self.hunt, &hunt.text);
        bind::variation(
            &self.hunt,
            if hunt.is_urgent {
                "DarkRefusal"
            } else {
                "DarkBodySmall"
            },
        );
        bind::hint(&self.hunt_panel, &hunt.hint);
        self.pursuit.bind(&Entry {
            title: text!("Pursuit"),
            value: text!(
                "{now} / {most}",
                now = objective.pursuit.0,
                most = objective.pursuit.1
            ),
            meter: Some(objective.pursuit),
            blurb: objective.pursuit_hint,
            is_troubled: true,
            ..Default::default()
        });
    }
}
