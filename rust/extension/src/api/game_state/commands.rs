//! Runs commands on a `GameState`, and emits its signals.

use campaign::common::refusal::Refusal;
use campaign::hall::{Keeper, met};
use campaign::pipeline::Command;
use campaign::state::Event;
use campaign::view::happenings::Onlooker;
use campaign::{pipeline, save};
use godot::obj::WithBaseField;
use godot::prelude::*;
use kernel::store::SnapshotReason;
use kernel::text::Text;

use super::GameState;
use crate::boundary;
use crate::ui::HintLine;

impl GameState {
    /// Returns the reason for a pending autosave, if there is one, and clears it.
    pub fn take_autosave(&mut self) -> Option<SnapshotReason> {
        self.autosave.take()
    }

    /// Brings the hall's keeper up to date with this campaign.
    pub fn report_to(&mut self, keeper: &mut Keeper) {
        let met = std::mem::take(&mut self.met);
        keeper.observe(&self.content, self.campaign(), met, &boundary::translate);
    }

    /// Returns a counter that rises with every change other than movement and the passing of time.
    /// A screen compares it to tell when it must refresh.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Checks a command without running it. It fails with the refusal that [`Self::run`] would
    /// give.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        pipeline::check(&self.content, self.campaign(), command)
    }

    /// Runs a command and returns its events. Signals are emitted only after the whole command, so
    /// a handler sees a finished state. If the rules refuse it, nothing changes.
    pub fn run(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        let onlooker = self
            .announcer
            .is_some()
            .then(|| Onlooker::of(self.campaign()));
        let events = self.run.send(&self.content, command)?;
        if let Some((announcer, onlooker)) = self.announcer.as_mut().zip(onlooker) {
            announcer.waiting.extend(onlooker.happenings(&events));
        }
        self.met.extend(
            events
                .iter()
                .flat_map(|event| met::in_event(&self.content, event)),
        );
        let autosave = save::autosave_reason(command, &events);
        if self.autosave != Some(SnapshotReason::Milestone) {
            self.autosave = autosave.or(self.autosave);
        }
        let is_routine = |event: &Event| {
            matches!(
                event,
                Event::Moved(_) | Event::Routed(_) | Event::TimePassed { .. } | Event::Worked(_)
            )
        };
        if autosave.is_some() || !events.iter().all(is_routine) {
            self.emit_changed();
        }
        for event in &events {
            match event {
                Event::PlanetConquered(planet) => self.signals().planet_conquered().emit(&planet.0),
                Event::StructureBuilt { built, .. } => {
                    let planet = built
                        .site
                        .map(|site| site.planet_id().0)
                        .unwrap_or_default();
                    self.signals()
                        .structure_built()
                        .emit(built.structure.as_str(), &planet);
                }
                _ => {}
            }
        }
        self.announce();
        Ok(events)
    }

    /// Raises the revision and emits `changed`.
    pub(super) fn emit_changed(&mut self) {
        self.revision += 1;
        self.signals().changed().emit();
    }

    /// Runs a command for a property setter, which can only report a refusal as a warning.
    pub(super) fn run_or_warn(&mut self, command: &Command) {
        if let Err(refusal) = self.run(command) {
            godot_warn!("{refusal}");
        }
    }
}

/// The result of sending some commands.
#[derive(Default)]
#[must_use = "a refusal must be shown to the player"]
pub struct SendResult {
    pub events: Vec<Event>,
    /// Why the last refused command was refused.
    pub refusal: Option<Text>,
}

/// Runs each command. A handler of the state's signals may call back into `sender`.
pub fn send(
    sender: &mut impl WithBaseField,
    state: &Gd<GameState>,
    commands: &[Command],
) -> SendResult {
    let (_reentrant, mut result) = (sender.base_mut(), SendResult::default());
    for command in commands {
        match state.clone().bind_mut().run(command) {
            Ok(events) => result.events.extend(events),
            Err(refusal) => result.refusal = Some(refusal.text()),
        }
    }
    result
}

/// Runs commands and ignores refusals. A screen uses it as it opens, for something that may already
/// be done, such as taking off. Returns whether anything happened.
pub fn send_if_allowed(
    sender: &mut impl WithBaseField,
    state: &Gd<GameState>,
    commands: &[Command],
) -> bool {
    !send(sender, state, commands).events.is_empty()
}

impl SendResult {
    /// Shows any refusal, and returns the events.
    pub fn show_refusal_on(self, hint: &Gd<HintLine>) -> Vec<Event> {
        if let Some(why) = &self.refusal {
            hint.clone().bind_mut().show_refusal(why);
        }
        self.events
    }
}
