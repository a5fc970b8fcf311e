//! What an order would cost and do, worked out in full before any of it happens.

use super::Port;
use crate::common::motion::Course;
use crate::common::refusal::{OrderRefusal, require};
use crate::content::Content;
use crate::state::{Campaign, CommandContext, Event, Person, PersonEvent, PersonId};

/// What an order would cost and do.
#[derive(Default)]
pub(crate) struct OrderPlan<'a> {
    pub ore: u32,
    pub events: Vec<Event>,
    /// Whatever has to follow the events, such as the hours that the work takes.
    pub then: Option<FollowUp<'a>>,
}

pub(super) type PlanResult<'a> = Result<OrderPlan<'a>, OrderRefusal>;

type FollowUp<'a> = Box<dyn FnOnce(&mut CommandContext) + 'a>;

/// The read-only state that an order is planned against.
#[derive(Clone, Copy)]
pub(super) struct OrderContext<'a, 'state> {
    pub content: &'a Content,
    pub campaign: &'state Campaign,
}

pub(crate) fn execute(context: &mut CommandContext, plan: OrderPlan) {
    if plan.ore > 0 {
        context.spend_ore(plan.ore.into());
    }
    plan.events
        .into_iter()
        .for_each(|event| context.emit(event));
    if let Some(follow_up) = plan.then {
        follow_up(context);
    }
}

impl<'a> OrderPlan<'a> {
    pub(crate) fn for_person(
        person: PersonId,
        events: impl IntoIterator<Item = PersonEvent>,
    ) -> Self {
        Self::of(events.into_iter().map(|event| Event::Person(person, event)))
    }

    pub(crate) fn of(events: impl IntoIterator<Item = Event>) -> Self {
        Self {
            events: events.into_iter().collect(),
            ..Self::default()
        }
    }

    pub(crate) fn with_cost(self, ore: u32) -> Self {
        Self { ore, ..self }
    }

    pub(crate) fn then(self, follow_up: impl FnOnce(&mut CommandContext) + 'a) -> Self {
        Self {
            then: Some(Box::new(follow_up)),
            ..self
        }
    }
}

impl<'a, 'state> OrderContext<'a, 'state> {
    pub(crate) fn port(self) -> Result<Port<'a, 'state>, OrderRefusal> {
        Port::here(self.content, self.campaign).ok_or(OrderRefusal::NoMarket)
    }

    pub(crate) fn person(self, id: PersonId) -> Result<&'state Person, OrderRefusal> {
        let person = self.campaign.company().person(id);
        let person = person.ok_or(OrderRefusal::UnknownPerson)?;
        require(person.absence.is_none(), OrderRefusal::Gone).map(|()| person)
    }

    pub(crate) fn aboard(self, id: PersonId) -> Result<&'state Person, OrderRefusal> {
        let person = self.person(id)?;
        require(person.assignment.is_aboard(), OrderRefusal::Away)?;
        let is_down = self.campaign.is_on_the_ground(id);
        require(!is_down, OrderRefusal::OnTheGround).map(|()| person)
    }

    /// Checks that the company can make camp, which needs the party aboard and the ship stopped.
    pub(crate) fn at_camp(self) -> Result<(), OrderRefusal> {
        let is_still =
            self.campaign.landing().is_none() && self.campaign.fleet().course == Course::Hold;
        require(is_still, OrderRefusal::NotAtCamp)
    }
}
