//! The build menu, and the popup that asks before anything is spent.

use campaign::content::Structure;
use campaign::view::sky::{BuildInfo, BuildOption};
use godot::classes::{Button, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::{Emblem, Sheet, bind};

/// The scene of one row in the build menu.
pub const ROW_SCENE: &str = "res://scenes/sky/BuildRow.tscn";

parts! {
    /// The nodes of the menu that lists every structure.
    pub struct BuildMenu {
        pub sheet: Gd<Sheet> = ".",
        #[required]
        pub rows: Gd<Node> = "Rows",
    }
}

parts! {
    /// The nodes of one structure's row in the menu.
    pub struct BuildRow {
        pub root: Gd<Button> = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        cost: Gd<Label> = "Cost",
        effects: Gd<Label> = "Effects",
        reason: Gd<Label> = "Reason",
    }
}

parts! {
    /// The nodes of the popup that confirms a build.
    pub struct BuildPopup {
        pub sheet: Gd<Sheet> = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        blurb: Gd<Label> = "Blurb",
        effects: Gd<Label> = "Effects",
        question: Gd<Label> = "Question",
        #[required]
        pub confirm: Gd<Button> = "Confirm",
    }
}

impl BuildRow {
    /// Shows a structure, its cost and any reason that it can't be built.
    pub fn bind(&self, state: &GameState, structure: &Structure) {
        let option = BuildOption::new(state.content(), state.campaign(), structure);
        let can_build = option.refusal.is_none();
        let reason = option
            .refusal
            .map(|refusal| refusal.text())
            .unwrap_or_default();
        show_structure(structure, &self.emblem, &self.title, &self.effects);
        bind::label(&self.cost, &option.cost);
        bind::optional(&self.reason, &reason);
        bind::name(&self.root, &structure.name());
        bind::disable_if_refused(
            &self.root,
            (!option.enabled).then_some(reason),
            Text::default(),
        );
        bind::variation(
            &self.title,
            if can_build {
                "DarkTitle"
            } else {
                "DarkTitleDim"
            },
        );
    }
}

impl BuildPopup {
    /// Shows a structure, and enables Confirm if it can be built.
    pub fn bind(&self, structure: &Structure, info: BuildInfo) {
        show_structure(structure, &self.emblem, &self.title, &self.effects);
        bind::label(&self.blurb, &Text::phrase(structure.blurb.clone()));
        bind::label(&self.question, &info.text);
        bind::variation(
            &self.question,
            if info.can_build {
                "DarkBody"
            } else {
                "DarkRefusal"
            },
        );
        bind::disable_if_refused(
            &self.confirm,
            (!info.can_build).then_some(info.text),
            Text::default(),
        );
    }
}

fn show_structure(
    structure: &Structure,
    emblem: &Gd<Emblem>,
    title: &Gd<Label>,
    effects: &Gd<Label>,
) {
    emblem
        .clone()
        .bind_mut()
        .show(&format!("structures/{}", structure.emblem));
    bind::label(title, &structure.name());
    bind::label(effects, &structure.effects());
}
