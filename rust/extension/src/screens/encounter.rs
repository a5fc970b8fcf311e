use campaign::bot::Scenario;
use campaign::common::tables::MAX_CHOICES;
use campaign::pipeline::Command;
use campaign::view::encounter::EncounterView;
use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;

use crate::api::{self, GameSession, GameState};
use crate::boundary::parts::{Part, parts};
use crate::ui::{Card, Emblem, bind, motion};

parts! {
    struct Parts {
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        stores: Gd<Label> = "Stores",
        verdict: Gd<Label> = "Verdict",
        prose: Gd<Label> = "Prose",
        brought: Gd<Label> = "Brought",
        choices: [Card; MAX_CHOICES] = "Choice",
        onward: Gd<Button> = "Onward",
    }
}

/// Shows an event that the fleet has met in the sky, and the player's choices.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct EncounterScreen {
    base: Base<Control>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    parts: Option<Parts>,
}

#[godot_api]
impl IControl for EncounterScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        self.state.get_or_insert_with(|| {
            GameSession::current_or(|content| Scenario {
                event: content.saga.events.first().map(|event| event.id.clone()),
                ..Scenario::default()
            })
        });
        for (index, choice) in parts.choices.iter().enumerate() {
            bind::on_press(&choice.root, &this, move |screen| {
                _ = screen.send(Command::Answer(index))
            });
        }
        bind::on_press(&parts.onward, &this, |screen| {
            // A script may have taken the event away already.
            let is_over = screen
                .state
                .as_ref()
                .is_none_or(|state| state.bind().campaign().saga().encounter.is_none());
            if is_over || screen.send(Command::MoveOn) {
                screen.signals().finished().emit();
            }
        });
        self.parts = Some(parts);
        self.bind();
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().pause_requested().emit();
        }
    }
}

#[godot_api]
impl EncounterScreen {
    /// Emitted when the event is over and the player has moved on.
    #[signal]
    pub fn finished();

    /// Emitted when the player asks for the pause menu.
    #[signal]
    pub fn pause_requested();
}

impl EncounterScreen {
    /// Sends a command. If it is refused, this shows why and returns false.
    fn send(&mut self, command: Command) -> bool {
        let refusal = self
            .state
            .clone()
            .and_then(|state| api::send(self, &state, &[command]).refusal);
        self.bind();
        if let Some((parts, why)) = self.parts.as_ref().zip(refusal.as_ref()) {
            bind::optional(&parts.verdict, why);
        }
        refusal.is_none()
    }

    fn bind(&self) {
        let Some((parts, state)) = self.parts.as_ref().zip(self.state.as_ref().map(Gd::bind))
        else {
            return;
        };
        if state.campaign().saga().encounter.is_none() {
            return bind::focus_if_lost(&parts.choices[0].root);
        }
        let view = EncounterView::new(state.content(), state.campaign());
        parts.emblem.clone().bind_mut().show(&view.emblem);
        bind::label(&parts.title, &view.title);
        bind::label(&parts.stores, &view.stores);
        bind::optional(&parts.verdict, &view.verdict);
        bind::label(&parts.prose, &view.prose);
        bind::optional(&parts.brought, &view.brought);
        bind::slots(
            &parts.choices,
            &view.choices,
            |card| &card.root,
            |card, choice| {
                card.bind(&choice.label, &choice.terms);
                bind::disable_if_refused(&card.root, choice.refusal.clone(), choice.hint.clone());
            },
        );
        bind::visible(&parts.onward, view.choices.is_empty());
        motion::fade_in(&parts.prose);
        let open = parts
            .choices
            .iter()
            .map(|card| &card.root)
            .find(|button| button.is_visible() && !button.is_disabled());
        bind::focus(open.unwrap_or(&parts.onward));
    }
}
