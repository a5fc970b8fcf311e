mod stage;

use campaign::bot::Scenario;
use campaign::common::tables::MAX_CHOICES;
use campaign::pipeline::Command;
use campaign::state::PersonId;
use campaign::view::encounter::{ChoiceView, EncounterView};
use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;

use self::stage::StageParts;
use crate::api::{self, GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, Rows, parts};
use crate::ui::{Emblem, FaceView, bind, motion};

const VOLUNTEER_SCENE: &str = "res://scenes/saga/Volunteer.tscn";

parts! {
    struct ChoiceCard {
        root: Gd<Button> = ".",
        title: Gd<Label> = "Title",
        terms: Gd<Label> = "Terms",
        stakes: Gd<Label> = "Stakes",
    }
}

parts! {
    struct Volunteer {
        root: Gd<Button> = ".",
        face: Gd<FaceView> = "Face",
        name: Gd<Label> = "Name",
    }
}

parts! {
    struct Parts {
        stage: StageParts = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        stores: Gd<Label> = "Stores",
        prose: Gd<Label> = "Prose",
        forward: Gd<Control> = "Forward",
        volunteers: Gd<Control> = "Volunteers",
        verdict: Gd<Label> = "Verdict",
        outcome: Gd<Label> = "Outcome",
        brought: Gd<Label> = "Brought",
        #[required]
        choices: [ChoiceCard; MAX_CHOICES] = "Choice",
        #[required]
        onward: Gd<Button> = "Onward",
    }
}

/// Shows a story event, and the player's choices.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct EncounterScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    parts: Option<Parts>,
    volunteer_rows: Option<Rows<Volunteer>>,
    /// Who the player has had step forward. Without one, each choice goes to the best at it.
    volunteer: Option<PersonId>,
    view: EncounterView,
}

#[godot_api]
impl IControl for EncounterScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl EncounterScreen {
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
            bind::on_press(&choice.root, &this, move |screen| screen.choose(index));
        }
        self.volunteer_rows = Some(Rows::new(VOLUNTEER_SCENE, &parts.volunteers));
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
        self.focus_next_step();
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
    /// Returns the buttons that a player would press, in order, to give an answer.
    pub fn buttons_for(&mut self, choice: usize, person: PersonId) -> Vec<Gd<Button>> {
        let mut volunteers = self.view.volunteers.iter();
        let row = volunteers.position(|volunteer| volunteer.id == Some(person));
        let count = self.view.volunteers.len();
        let rows = self.volunteer_rows.as_mut().map(|rows| rows.show(count));
        let volunteer = row.and_then(|row| Some(rows?.get(row)?.root.clone()));
        let card = self
            .view
            .choices
            .iter()
            .position(|shown| shown.index == choice);
        let card = card.and_then(|card| Some(self.parts.as_ref()?.choices.get(card)?.root.clone()));
        volunteer.into_iter().chain(card).collect()
    }

    fn pick_volunteer(&mut self, row: usize) {
        self.volunteer = self.view.volunteers.get(row).and_then(|row| row.id);
        self.bind();
    }

    fn choose(&mut self, card: usize) {
        if let Some(choice) = self.view.choices.get(card) {
            self.send(choice.command.clone());
        }
    }

    /// Sends a command. If it is refused, this shows why and returns false.
    fn send(&mut self, command: Command) -> bool {
        let refusal = self
            .state
            .clone()
            .and_then(|state| api::send(self, &state, &[command]).refusal);
        self.bind();
        self.focus_next_step();
        if let Some((parts, why)) = self.parts.as_ref().zip(refusal.as_ref()) {
            bind::optional(&parts.verdict, why);
        }
        refusal.is_none()
    }

    fn bind(&mut self) {
        let Some((parts, state)) = self.parts.clone().zip(self.state.clone()) else {
            return;
        };
        let state = state.bind();
        if state.campaign().saga().encounter.is_none() {
            return;
        }
        self.view = EncounterView::new(state.content(), state.campaign(), self.volunteer);
        let view = &self.view;
        parts.stage.bind(state.content(), view);
        parts.emblem.clone().bind_mut().show(&view.emblem);
        bind::label(&parts.title, &view.title);
        bind::label(&parts.stores, &view.stores);
        bind::label(&parts.prose, &view.prose);
        bind::optional(&parts.verdict, &view.verdict);
        bind::optional(&parts.outcome, &view.outcome);
        bind::optional(&parts.brought, &view.brought);
        bind::slots(
            &parts.choices,
            &view.choices,
            |card| &card.root,
            ChoiceCard::bind,
        );
        bind::visible(&parts.onward, view.choices.is_empty());
        motion::fade_in(&parts.outcome);
        self.bind_volunteers(&parts);
    }

    fn bind_volunteers(&mut self, parts: &Parts) {
        let (this, volunteers) = (self.to_gd(), &self.view.volunteers);
        bind::visible(&parts.forward, !volunteers.is_empty());
        let Some(rows) = &mut self.volunteer_rows else {
            return;
        };
        let rows = rows.show_wired(volunteers.len(), |index, row| {
            bind::on_press(&row.root, &this, move |screen| screen.pick_volunteer(index));
        });
        for (row, volunteer) in rows.into_iter().zip(volunteers) {
            FaceView::show(&row.face, volunteer.face.as_ref());
            bind::visible(&row.face, volunteer.face.is_some());
            bind::label(&row.name, &volunteer.name);
            bind::name(&row.root, &volunteer.name);
            row.root
                .clone()
                .set_pressed_no_signal(self.volunteer == volunteer.id);
        }
    }

    fn focus_next_step(&self) {
        let Some(parts) = &self.parts else { return };
        let mut cards = parts.choices.iter().map(|card| &card.root);
        let open = cards.find(|button| button.is_visible() && !button.is_disabled());
        bind::focus(open.unwrap_or(&parts.onward));
    }
}

impl ChoiceCard {
    fn bind(&self, choice: &ChoiceView) {
        bind::name(&self.root, &choice.label);
        bind::label(&self.title, &choice.label);
        bind::optional(&self.terms, &choice.terms);
        bind::optional(&self.stakes, &choice.stakes);
        bind::variation(
            &self.stakes,
            if choice.is_grave {
                "BodySmallTroubled"
            } else {
                "BodySmall"
            },
        );
        bind::disable_if_refused(&self.root, choice.refusal.clone(), choice.hint.clone());
    }
}
