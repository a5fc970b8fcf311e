//! The commands that concern the company. Each is planned in full before any of it happens, so
//! the plan is both the check and the work.

use serde::{Deserialize, Serialize};

use super::{camp, gear, roster};
use crate::content::Content;
use crate::motion::Course;
use crate::refusal::{Objection, Refusal, require};
use crate::state::person::{Assignment, Change, Person, PersonId};
use crate::state::{Campaign, Event};
use crate::tables::{Job, RestKind};
use crate::turn::Turn;

/// An `item` is a place in the person's gear, or for `Take` and `Wear` in the hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    Assign {
        person: PersonId,
        to: Assignment,
    },
    Equip {
        person: PersonId,
        item: usize,
    },
    Unequip {
        person: PersonId,
        item: usize,
    },
    Stow {
        person: PersonId,
        item: usize,
    },
    Take {
        person: PersonId,
        item: usize,
    },
    /// Takes an item from the hold and equips it.
    Wear {
        person: PersonId,
        item: usize,
    },
    Rest(RestKind),
    Craft {
        person: PersonId,
        recipe: String,
    },
    Repair {
        person: PersonId,
        item: usize,
    },
    Rite {
        person: PersonId,
        rite: String,
    },
    /// One of the candidates on the planet under the fleet.
    Recruit {
        candidate: usize,
    },
    HireHand(Job),
    MoveHand {
        from: Job,
        to: Job,
    },
    BuySupplies,
    /// One of a good, such as a potion.
    Buy(String),
}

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

pub(crate) fn plan<'a>(
    content: &'a Content,
    campaign: &Campaign,
    order: &Order,
) -> Result<Plan<'a>, Refusal> {
    let desk = Desk { content, campaign };
    let plan = match *order {
        Order::Assign { person, to } => roster::assign(desk, person, to),
        Order::Equip { person, item } => gear::equip(desk, person, item),
        Order::Unequip { person, item } => gear::unequip(desk, person, item),
        Order::Stow { person, item } => gear::stow(desk, person, item),
        Order::Take { person, item } => gear::take(desk, person, item),
        Order::Wear { person, item } => gear::wear(desk, person, item),
        Order::Rest(kind) => camp::rest(desk, kind),
        Order::Craft { person, ref recipe } => camp::craft(desk, person, recipe),
        Order::Repair { person, item } => camp::repair(desk, person, item),
        Order::Rite { person, ref rite } => camp::rite(desk, person, rite),
        Order::Recruit { candidate } => roster::recruit(desk, candidate),
        Order::HireHand(job) => roster::hire_hand(desk, job),
        Order::MoveHand { from, to } => roster::move_hand(desk, from, to),
        Order::Buy(ref good) => roster::buy(desk, good),
        Order::BuySupplies => roster::buy_supplies(desk),
    };
    match plan.map_err(Refusal::Company)? {
        plan if campaign.ore() < plan.ore.into() => Err(Refusal::OreShort {
            cost: plan.ore,
            ore: campaign.ore(),
        }),
        plan => Ok(plan),
    }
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
