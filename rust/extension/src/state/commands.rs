//! Carrying commands out, and telling whoever follows the state.

use campaign::pipeline::{self, Command};
use campaign::refusal::Refusal;
use campaign::save;
use campaign::state::Event;
use godot::obj::WithBaseField;
use godot::prelude::*;
use kernel::store::Reason;

use super::GameState;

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
    pub fn wake(state: &Gd<Self>, node: &Gd<Node>) {
        let wake = node.callable("set_process").bind(&[true.to_variant()]);
        if !state.is_connected("changed", &wake) {
            state.clone().connect("changed", &wake);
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
            self.note_change();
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

    pub(super) fn note_change(&mut self) {
        self.revision += 1;
        self.signals().changed().emit();
    }

    pub(super) fn run_or_warn(&mut self, command: &Command) {
        if let Err(refusal) = self.run(command) {
            godot_warn!("{refusal}");
        }
    }
}

/// Runs each command and returns all that happened. A refused one is just not carried out. A handler
/// of the state's signals may call back into `sender`.
pub fn send(
    sender: &mut impl WithBaseField,
    state: Option<Gd<GameState>>,
    commands: &[Command],
) -> Vec<Event> {
    let Some(mut state) = state else {
        return Vec::new();
    };
    let _reentrant = sender.base_mut();
    commands
        .iter()
        .flat_map(|command| state.bind_mut().run(command).unwrap_or_default())
        .collect()
}
