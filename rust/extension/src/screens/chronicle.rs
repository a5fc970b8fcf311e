use campaign::view::chronicle::ChronicleView;
use campaign::view::text::Line;
use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;
use kernel::text;

use crate::api::{GameSession, GameState};
use crate::boundary::parts::{Part, parts};
use crate::ui::{Emblem, Lines, bind};

const ENTRY_SCENE: &str = "res://scenes/saga/Entry.tscn";

parts! {
    struct Parts {
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        tally: Gd<Label> = "Tally",
        prose: Gd<Label> = "Prose",
        days: Gd<Control> = "Days",
        people: Gd<Control> = "People",
        close: Gd<Button> = "Close",
    }
}

/// Shows the campaign's ending and its history. Before the end, it shows the history so far.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct ChronicleScreen {
    base: Base<Control>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
}

#[godot_api]
impl IControl for ChronicleScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(mut parts) = Parts::of(&this) else {
            return;
        };
        let state = self
            .state
            .get_or_insert_with(GameSession::current_or_sample)
            .bind();
        let chronicle = ChronicleView::new(state.content(), state.campaign());
        parts.emblem.bind_mut().show(&chronicle.emblem);
        bind::label(&parts.title, &chronicle.title);
        bind::label(&parts.tally, &chronicle.tally);
        bind::label(&parts.prose, &chronicle.prose);
        list(&parts.days, &chronicle.days);
        list(&parts.people, &chronicle.people);
        bind::caption(
            &parts.close,
            &if state.campaign().saga().fate.is_some() {
                text!("The end")
            } else {
                text!("Back")
            },
        );
        bind::on_press(&parts.close, &this, |screen| {
            screen.signals().closed().emit()
        });
        bind::focus(&parts.close);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().closed().emit();
        }
    }
}

#[godot_api]
impl ChronicleScreen {
    /// Emitted when the player closes the screen.
    #[signal]
    pub fn closed();
}

fn list(parent: &Gd<Control>, lines: &[Line]) {
    Lines::new(ENTRY_SCENE, parent).bind(lines.iter().map(|line| (&line.label, &line.value)));
}
