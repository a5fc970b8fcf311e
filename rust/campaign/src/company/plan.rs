//! What an order would cost and do, worked out in full before any of it happens.

use crate::common::motion::Course;
use crate::common::refusal::{Objection, require};
use crate::content::Content;
use crate::state::{Campaign, Change, Event, Person, PersonId, Turn};

/// What an order would cost and do.
#[derive(Default)]
pub(crate) struct Plan<'a> {
    pub ore: u32,
    pub events: Vec<Event>,
    /// Whatever has to follow the events, such as the hours that the work takes.
    pub then: Option<Sequel<'a>>,
}

pub(super) type Planned<'a> = Result<Plan<'a>, Objection>;

type Sequel<'a> = Box<dyn FnOnce(&mut Turn) + 'a>;

/// What planning reads.
#[derive(Clone, Copy)]
pub(super) struct Desk<'a, 'state> {
    pub content: &'a Content,
    pub campaign: &'state Campaign,
}

pub(crate) fn carry_out(turn: &mut Turn, plan: Plan) {
    if plan.ore > 0 {
        turn.emit(Event::OreSet(turn.campaign().ore() - u64::from(plan.ore)));
    }
    plan.events.into_iter().for_each(|event| turn.emit(event));
    if let Some(sequel) = plan.then {
        sequel(turn);
    }
}

impl<'a> Plan<'a> {
    pub fn changing(person: PersonId, changes: impl IntoIterator<Item = Change>) -> Self {
        Self::of(
            changes
                .into_iter()
                .map(|change| Event::Person(person, change)),
        )
    }

    pub fn of(events: impl IntoIterator<Item = Event>) -> Self {
        Self {
            events: events.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn costing(self, ore: u32) -> Self {
        Self { ore, ..self }
    }

    pub fn then(self, sequel: impl FnOnce(&mut Turn) + 'a) -> Self {
        Self {
            then: Some(Box::new(sequel)),
            ..self
        }
    }
}

impl<'state> Desk<'_, 'state> {
    pub fn person(self, id: PersonId) -> Result<&'state Person, Objection> {
        self.campaign
            .company()
            .person(id)
            .ok_or(Objection::UnknownPerson)
    }

    pub fn aboard(self, id: PersonId) -> Result<&'state Person, Objection> {
        let person = self.person(id)?;
        require(person.assignment.is_aboard(), Objection::Away)?;
        let is_down = self.campaign.is_on_the_ground(id);
        require(!is_down, Objection::OnTheGround).map(|()| person)
    }

    /// Camp is made aboard, with the ship hove to.
    pub fn at_camp(self) -> Result<(), Objection> {
        let is_still =
            self.campaign.landing().is_none() && self.campaign.fleet().course == Course::Hold;
        require(is_still, Objection::NotAtCamp)
    }
}
