use std::cell::RefCell;
use std::rc::Rc;

use super::Event;
use crate::clock::TICKS_PER_HOUR;
use crate::company::day;
use crate::company::outlook::Outlook;
use crate::content::Content;
use crate::people::{Change, Deed, Person, PersonId, Stats};
use crate::state::Campaign;

/// One command being carried out. Each event is applied at once, so later steps see it.
pub(crate) struct Turn<'a> {
    pub content: &'a Content,
    campaign: &'a mut Campaign,
    events: Vec<Event>,
    /// Kept only until an event could change them, and never beyond the command.
    stats: RefCell<Vec<Option<Rc<Stats<'a>>>>>,
    outlook: RefCell<Option<Rc<Outlook>>>,
}

impl<'a> Turn<'a> {
    pub fn new(content: &'a Content, campaign: &'a mut Campaign) -> Self {
        Self {
            content,
            campaign,
            events: Vec::new(),
            stats: RefCell::default(),
            outlook: RefCell::default(),
        }
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }

    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub fn person(&self, id: PersonId) -> Option<(&Person, Rc<Stats<'a>>)> {
        let person = self.campaign.company().person(id)?;
        let mut all = self.stats.borrow_mut();
        all.resize(self.campaign.company().people.len(), None);
        let stats = all[id.0].get_or_insert_with(|| Rc::new(Stats::of(self.content, person)));
        Some((person, Rc::clone(stats)))
    }

    pub fn outlook(&self) -> Rc<Outlook> {
        let work_out = || {
            let company = self.campaign.company();
            let stats: Vec<_> = company
                .roster()
                .filter_map(|(id, _)| Some(self.person(id)?.1))
                .collect();
            Rc::new(Outlook::from_stats(company, &stats))
        };
        Rc::clone(self.outlook.borrow_mut().get_or_insert_with(work_out))
    }

    pub fn emit(&mut self, event: Event) {
        match &event {
            Event::Person(id, change) if self.moves_channels(*id, change) => {
                self.stats.get_mut().get_mut(id.0).map(Option::take);
                self.outlook.take();
            }
            Event::Recruited(_) | Event::HandsSet(..) => _ = self.outlook.take(),
            _ => {}
        }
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

    pub fn pass_tick(&mut self) {
        self.pass(1, false);
    }

    pub fn pass_hours(&mut self, hours: u32, is_rest: bool) {
        (0..hours).for_each(|_| self.pass(TICKS_PER_HOUR, is_rest));
    }

    fn pass(&mut self, ticks: u32, is_rest: bool) {
        let before = self.campaign.clock();
        self.emit(Event::TimePassed { ticks });
        if self.campaign.clock().hours() != before.hours() {
            day::pass_hour(self, before, is_rest);
        }
    }

    fn moves_channels(&self, id: PersonId, change: &Change) -> bool {
        self.campaign
            .company()
            .person(id)
            .is_some_and(|person| change.moves_channels(person))
    }
}
