//! The side panel that lists the company and sums up the selected person.

use campaign::view::character;
use campaign::view::character::RosterCard;
use campaign::view::pages::PersonView;
use godot::classes::{Button, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::{Emblem, FaceView, Meter, Portrait, bind};

parts! {
    /// The nodes of the roster and of the selected person's summary.
    pub struct RosterPanel {
        pub roster: [RosterSlot; 12] = "Person",
        portrait: Portrait = "Portrait",
        nameplate: Gd<Label> = "Nameplate",
        lineage: Gd<Label> = "Lineage",
        assignment: Gd<Label> = "Assignment",
        meters: [Meter; 5] = "Meter",
    }
}

parts! {
    /// One person's button in the roster.
    pub struct RosterSlot {
        pub root: Gd<Button> = ".",
        face: Gd<FaceView> = "Face",
        tool: Gd<Emblem> = "Tool",
    }
}

impl RosterPanel {
    /// Shows the company, with `chosen` selected.
    pub fn bind(&self, state: &GameState, chosen: Option<&PersonView>) {
        let cards = character::roster(state.content(), state.campaign());
        let chosen_id = chosen.map(|subject| subject.id);
        bind::slots(
            &self.roster,
            &cards,
            |place| &place.root,
            |place, card| place.bind(card, Some(card.id) == chosen_id),
        );

        let card = cards.iter().find(|card| Some(card.id) == chosen_id);
        self.portrait.bind(
            card.map(|card| &card.face),
            card.map(|card| card.emblem.as_str()),
        );
        let words = |of: fn(&RosterCard) -> &Text| card.map(of).cloned().unwrap_or_default();
        bind::label(&self.nameplate, &words(|card| &card.name));
        bind::label(&self.lineage, &words(|card| &card.lineage));
        bind::label(&self.assignment, &words(|card| &card.assignment));
        let pools = chosen
            .map(|subject| subject.pools().entries)
            .unwrap_or_default();
        bind::slots(&self.meters, &pools, |meter| &meter.root, Meter::bind);
    }
}

impl RosterSlot {
    fn bind(&self, card: &RosterCard, is_chosen: bool) {
        FaceView::show(&self.face, Some(&card.face));
        self.tool.clone().bind_mut().show(&card.emblem);
        self.root.clone().set_pressed_no_signal(is_chosen);
        bind::name(&self.root, &card.name);
        bind::hint(
            &self.root,
            &Text::join(
                " · ",
                [&card.name, &card.lineage, &card.assignment].map(Text::clone),
            ),
        );
    }
}
