//! The context through which the rules read a campaign and emit events.

use std::sync::Arc;

use super::company_stats::CompanyStats;
use super::person::{HistoryEntry, Person, PersonEvent, PersonId, Stats};
use super::saga::SagaEvent;
use super::{Campaign, ChronicleEntry, Event, HuntEvent, VoyageEvent};
use crate::common::motion::{Course, MotionState};
use crate::common::route::Route;
use crate::content::Content;
use crate::worldgen::Planet;

/// One command being carried out. Each event is applied at once, so later steps see it.
pub(crate) struct CommandContext<'a> {
    pub content: &'a Content,
    campaign: &'a mut Campaign,
    events: Vec<Event>,
}

impl<'a> CommandContext<'a> {
    pub(crate) fn new(content: &'a Content, campaign: &'a mut Campaign) -> Self {
        Self {
            content,
            campaign,
            events: Vec::new(),
        }
    }

    pub(crate) fn into_events(self) -> Vec<Event> {
        self.events
    }

    /// Returns the events so far.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub(crate) fn person(&self, id: PersonId) -> Option<(&Person, Arc<Stats>)> {
        self.campaign
            .company()
            .person(id)
            .zip(self.campaign.stats(self.content, id))
    }

    pub(crate) fn company_stats(&self) -> Arc<CompanyStats> {
        self.campaign.company_stats(self.content)
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.campaign.apply(&event);
        self.events.push(event);
    }

    /// Takes `amount` of the company's ore, or all of it if there is less. Every rule that spends or
    /// loses ore calls this. A command that must be paid in full checks [`Campaign::require_ore`] first.
    pub(crate) fn spend_ore(&mut self, amount: u64) {
        self.emit(Event::OreSet(self.campaign.ore().saturating_sub(amount)));
    }

    pub(crate) fn emit_person(&mut self, id: PersonId, event: PersonEvent) {
        self.emit(Event::Person(id, event));
    }

    /// Adds an entry to someone's history.
    pub(crate) fn add_to_history(&mut self, id: PersonId, entry: HistoryEntry) {
        self.emit_person(
            id,
            PersonEvent::Recorded(self.campaign.clock().day(), entry),
        );
    }

    /// Records a planet's kind and name, unless they are recorded already.
    pub(crate) fn chart(&mut self, planet: &Planet) {
        if !self.campaign.is_charted(&planet.id()) {
            self.emit(Event::Charted(planet.id(), planet.charted()));
        }
    }

    pub(crate) fn emit_saga(&mut self, event: SagaEvent) {
        self.emit(Event::Saga(event));
    }

    pub(crate) fn emit_hunt(&mut self, event: HuntEvent) {
        self.emit(Event::Hunt(event));
    }

    pub(crate) fn emit_voyage(&mut self, event: VoyageEvent) {
        self.emit(Event::Voyage(event));
    }

    /// Stops the fleet or the leader where they are.
    pub(crate) fn halt(&mut self) {
        let motion = self.campaign.player_motion();
        if !motion.is_at_rest() {
            self.emit(Event::Moved(MotionState::at(motion.position)));
        }
    }

    /// Sets the fleet or the leader going along `route`.
    pub(crate) fn set_out(&mut self, route: Route) {
        self.emit(Event::Moved(MotionState {
            course: Course::Toward(route.end().position),
            ..MotionState::at(self.campaign.player_motion().position)
        }));
        self.emit(Event::Routed(route));
    }

    /// Writes an entry into the chronicle.
    pub(crate) fn add_to_chronicle(&mut self, entry: ChronicleEntry) {
        self.emit_saga(SagaEvent::Written(self.campaign.clock().day(), entry));
    }
}
