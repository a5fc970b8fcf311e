//! What the rules read a campaign through, and write their events to.

use std::sync::Arc;

use super::company_stats::Outlook;
use super::person::{Change, Deed, Person, PersonId, Stats};
use super::saga::{Annal, Twist};
use super::{Campaign, Event};
use crate::content::Content;
use crate::worldgen::Planet;

/// One command being carried out. Each event is applied at once, so later steps see it.
pub(crate) struct Turn<'a> {
    pub content: &'a Content,
    campaign: &'a mut Campaign,
    events: Vec<Event>,
}

impl<'a> Turn<'a> {
    pub fn new(content: &'a Content, campaign: &'a mut Campaign) -> Self {
        Self {
            content,
            campaign,
            events: Vec::new(),
        }
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }

    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub fn person(&self, id: PersonId) -> Option<(&Person, Arc<Stats>)> {
        self.campaign
            .company()
            .person(id)
            .zip(self.campaign.stats(self.content, id))
    }

    pub fn outlook(&self) -> Arc<Outlook> {
        self.campaign.outlook(self.content)
    }

    pub fn emit(&mut self, event: Event) {
        self.campaign.apply(&event);
        self.events.push(event);
    }

    pub fn change(&mut self, id: PersonId, change: Change) {
        self.emit(Event::Person(id, change));
    }

    /// Writes a deed into someone's history.
    pub fn record(&mut self, id: PersonId, deed: Deed) {
        self.change(id, Change::Recorded(self.campaign.clock().day(), deed));
    }

    /// Remembers what a world is, the first time only.
    pub fn chart(&mut self, planet: &Planet) {
        if !self.campaign.is_charted(&planet.id()) {
            self.emit(Event::Charted(planet.id(), planet.charted()));
        }
    }

    pub fn twist(&mut self, twist: Twist) {
        self.emit(Event::Saga(twist));
    }

    /// Writes an entry into the chronicle.
    pub fn chronicle(&mut self, annal: Annal) {
        self.twist(Twist::Written(self.campaign.clock().day(), annal));
    }
}
