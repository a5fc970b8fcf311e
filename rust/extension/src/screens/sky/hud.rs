//! The sky map's panels and buttons.

use campaign::pipeline::Command;
use campaign::strategy::build::plan;
use campaign::view::sky::{PlanetFact, PlanetView};
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::screens::map_common::VitalsPanel;
use crate::ui::{HintLine, bind, motion};

parts! {
    /// The nodes of the sky map's HUD.
    pub struct Hud {
        card: Gd<Control> = "PlanetCard",
        name: Gd<Label> = "PlanetName",
        kicker: Gd<Label> = "PlanetKicker",
        blurb: Gd<Label> = "PlanetBlurb",
        facts: [FactParts; 4] = "Fact",
        vitals: VitalsPanel = "Vitals",
        status: Gd<Label> = "Status",
        hint: Gd<HintLine> = "Hint",
        pub zoom_in: Gd<Button> = "ZoomIn",
        pub zoom_out: Gd<Button> = "ZoomOut",
        pub menu: Gd<Button> = "Menu",
        pub course: Gd<Button> = "Course",
        pub ship: Gd<Button> = "Ship",
        pub rest: Gd<Button> = "Rest",
        pub camp: Gd<Button> = "Camp",
        pub company: Gd<Button> = "Company",
        pub build: Gd<Button> = "Build",
        pub land: Gd<Button> = "Land",
    }
}

parts! {
    struct FactParts {
        root: Gd<Control> = ".",
        label: Gd<Label> = "Label",
        value: Gd<Label> = "Value",
    }
}

impl Hud {
    /// Refreshes the planet card, the status line and the buttons.
    pub fn bind(&self, state: &GameState, status: &Text) {
        let (content, campaign) = (state.content(), state.campaign());
        let under = campaign.planet_under_fleet(content);
        let is_held = under
            .as_ref()
            .is_some_and(|planet| campaign.is_conquered(&planet.id()));
        // Gold marks the next thing to do: building on a bare world just won, and otherwise landing.
        let has_no_structures = is_held
            && campaign
                .structures()
                .iter()
                .all(|built| built.site != under.as_ref().map(|planet| planet.chunk));
        let can_build = has_no_structures
            && content
                .structures
                .iter()
                .any(|structure| plan(content, campaign, &structure.id, None).is_ok());
        bind::variation(&self.build, if can_build { "DarkCTA" } else { "" });
        bind::variation(&self.land, if can_build { "" } else { "DarkCTA" });
        let card = under.map(|planet| PlanetView::new(content, campaign, planet).card(content));
        if card.is_some() && !self.card.is_visible() {
            motion::fade_in(&self.card);
        }
        bind::visible(&self.card, card.is_some());
        if let Some(card) = card {
            bind::label(&self.name, &card.name);
            bind::label(&self.kicker, &card.subtitle);
            bind::label(&self.blurb, &card.blurb);
            bind::slots(&self.facts, &card.facts, |fact| &fact.root, FactParts::bind);
        }
        bind::label(&self.status, status);
        self.vitals.bind(state);

        let refusal = |command| state.check(&command).err().map(|refusal| refusal.text());
        let with_steering_help = |why| {
            text!(
                "{why} Tap where you want to go, or steer with the keys or the stick.",
                why = why
            )
        };
        bind::disable_if_refused(
            &self.land,
            refusal(Command::Land).map(with_steering_help),
            if is_held {
                text!("Go down to mine what is left.")
            } else {
                text!("Go down to mine, and to take its sites.")
            },
        );

        // The focus may have been on the card when it went.
        bind::focus_if_lost(&self.land);
        self.hint.clone().bind_mut().refresh();
    }
}

impl FactParts {
    fn bind(&self, fact: &PlanetFact) {
        bind::label(&self.label, &fact.label);
        bind::label(&self.value, &fact.value);
        bind::name(&self.root, &fact.label);
        bind::hint(&self.root, &fact.hint);
    }
}
