use campaign::bot::Scenario;
use campaign::common::tables::OFFER_SIZE;
use campaign::pipeline::Command;
use campaign::view::offer::{OfferCard, OfferView};
use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;
use kernel::style::Tone;

use crate::api::{self, GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::ui::{Emblem, FaceView, bind, motion};

/// Accept does nothing for this long, so that a press meant for the last screen takes no card.
const GUARD_SECONDS: f32 = 0.5;

parts! {
    struct CardParts {
        root: Gd<Button> = ".",
        emblem: Gd<Emblem> = "Emblem",
        kind: Gd<Label> = "Kind",
        title: Gd<Label> = "Title",
        rules: Gd<Label> = "Rules",
        notes: Gd<Label> = "Notes",
        blurb: Gd<Label> = "Blurb",
    }
}

parts! {
    struct Parts {
        face: Gd<FaceView> = "Face",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        subtitle: Gd<Label> = "Subtitle",
        context: Gd<Label> = "Context",
        #[required]
        cards: [CardParts; OFFER_SIZE] = "Card",
    }
}

/// Shows each choice that is waiting, one after another: a victory's rewards, and then perks.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct OfferScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .process(Self::process)
        .input(Self::input)
        .unhandled_input(Self::unhandled_input))]
    callbacks: Callbacks<Self>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    parts: Option<Parts>,
    /// The command of each card that is showing.
    commands: Vec<Command>,
    seconds_shown: f32,
}

#[godot_api]
impl IControl for OfferScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl OfferScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        self.state.get_or_insert_with(|| {
            GameSession::current_or(|_| Scenario {
                perks: 1,
                ..Scenario::default()
            })
        });
        for (index, card) in parts.cards.iter().enumerate() {
            bind::on_press(&card.root, &this, move |screen| screen.choose(index));
        }
        self.parts = Some(parts);
        self.bind();
    }

    fn process(&mut self, delta: f32) {
        self.seconds_shown += delta;
        let is_guarded = self.seconds_shown < GUARD_SECONDS;
        self.callbacks.set_process(is_guarded);
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if self.seconds_shown < GUARD_SECONDS
            && event.is_action_pressed("ui_accept")
            && let Some(mut viewport) = self.base().get_viewport()
        {
            viewport.set_input_as_handled();
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().pause_requested().emit();
        }
    }
}

#[godot_api]
impl OfferScreen {
    /// Emitted when nothing is left to choose.
    #[signal]
    pub fn finished();

    /// Emitted when the player asks for the pause menu.
    #[signal]
    pub fn pause_requested();
}

impl OfferScreen {
    /// Returns the button that sends `command`, if one does.
    pub fn button_for(&self, command: &Command) -> Option<Gd<Button>> {
        let index = self
            .commands
            .iter()
            .position(|offered| offered == command)?;
        Some(self.parts.as_ref()?.cards.get(index)?.root.clone())
    }

    fn choose(&mut self, index: usize) {
        let sent = self.state.clone().zip(self.commands.get(index).cloned());
        let refusal = sent.and_then(|(state, command)| api::send(self, &state, &[command]).refusal);
        if !self.bind() {
            self.signals().finished().emit();
        } else if let Some((parts, why)) = self.parts.as_ref().zip(refusal) {
            bind::label(&parts.subtitle, &why);
        }
    }

    /// Shows the next offer, and returns whether there was one.
    fn bind(&mut self) -> bool {
        self.seconds_shown = 0.0;
        self.callbacks.set_process(true);
        let state = self.state.as_ref().map(Gd::bind);
        let view = state.and_then(|state| OfferView::next(state.content(), state.campaign()));
        let cards = view.iter().flat_map(|view| &view.cards);
        self.commands = cards.map(|card| card.command.clone()).collect();
        let Some(parts) = &self.parts else {
            return false;
        };
        let Some(view) = view else {
            bind::focus_if_lost(&parts.cards[0].root);
            return false;
        };
        FaceView::show(&parts.face, view.person.as_ref().map(|person| &person.face));
        bind::visible(&parts.face, view.person.is_some());
        bind::visible(&parts.emblem, view.person.is_none());
        bind::label(&parts.title, &view.title);
        bind::label(&parts.subtitle, &view.subtitle);
        bind::label(&parts.context, &view.context);
        bind::slots(
            &parts.cards,
            &view.cards,
            |card| &card.root,
            CardParts::bind,
        );
        bind::focus(&parts.cards[0].root);
        true
    }
}

impl CardParts {
    fn bind(&self, card: &OfferCard) {
        self.emblem.clone().bind_mut().show(&card.emblem);
        Emblem::tint(
            &self.emblem,
            if card.is_rare {
                Tone::Chosen
            } else {
                Tone::Ink
            },
        );
        bind::name(&self.root, &card.title);
        bind::label(&self.kind, &card.kind);
        bind::label(&self.title, &card.title);
        bind::label(&self.rules, &card.rules);
        bind::label(&self.notes, &card.notes);
        bind::label(&self.blurb, &card.blurb);
        motion::fade_in(&self.root);
    }
}
