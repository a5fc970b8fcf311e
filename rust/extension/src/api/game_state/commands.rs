//! Carrying commands out, and telling whoever follows the state.

use campaign::pipeline::{self, Command};
use campaign::refusal::Refusal;
use campaign::save;
use campaign::state::Event;
use godot::obj::WithBaseField;
use godot::prelude::*;
use kernel::store::Reason;
use kernel::text::Text;

use super::GameState;
use crate::ui::HintLine;

impl GameState {
    /// Why it is due an autosave, if it is. Asking settles it.
    pub fn take_autosave(&mut self) -> Option<Reason> {
        self.autosave.take()
    }

    /// Rises with every change other than movement and the ticking of the clock, so that a
    /// screen can tell when it has to bind again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Has `node` processed again at each change, so that it may stop while it has nothing to do.
    pub fn wake_on_change(state: &Gd<Self>, node: &Gd<Node>) {
        let resume_processing = node.callable("set_process").bind(&[true.to_variant()]);
        if !state.is_connected("changed", &resume_processing) {
            state.clone().connect("changed", &resume_processing);
        }
    }

    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        pipeline::check(&self.content, self.campaign(), command)
    }

    /// Signals go out only after the whole command, so a handler sees a settled state.
    pub fn run(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        let events = self.run.send(&self.content, command)?;
        let autosave = save::autosave_reason(command, &events);
        if self.autosave != Some(Reason::Milestone) {
            self.autosave = autosave.or(self.autosave);
        }
        let is_routine = |event: &Event| {
            matches!(
                event,
                Event::Moved(_) | Event::TimePassed { .. } | Event::Worked(_)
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
                        .emit(&built.structure, &planet);
                }
                _ => {}
            }
        }
        Ok(events)
    }

    pub(super) fn emit_changed(&mut self) {
        self.revision += 1;
        self.signals().changed().emit();
    }

    pub(super) fn run_or_warn(&mut self, command: &Command) {
        if let Err(refusal) = self.run(command) {
            godot_warn!("{refusal}");
        }
    }
}

/// What came of some commands.
#[derive(Default)]
#[must_use = "a refusal must be shown to the player"]
pub struct SendResult {
    pub events: Vec<Event>,
    /// Of the last command that was refused.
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

/// For what a screen asks of its own accord as it opens, such as taking off, which may be so already.
/// True if anything happened.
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
