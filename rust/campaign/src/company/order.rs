//! The commands that concern the company. Each is planned in full before any of it happens, so one
//! function both checks an order and says what it does.

use serde::{Deserialize, Serialize};

use super::plan::{OrderContext, OrderPlan};
use super::{camp, gear, loadout, refit, roster, trade};
use crate::common::board::Cell;
use crate::common::refusal::Refusal;
use crate::common::tables::{CrewJob, RestKind};
use crate::content::{Content, GoodId, ItemId, ModuleId, PerkId, RiteId, TechniqueId};
use crate::state::{Assignment, Campaign, PersonId};

/// A command about people, crew, gear or camp. An `item` is an index into the person's gear, or for
/// `Take`, `Wear` and `Sell` into the hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// Gives a person a new assignment.
    Assign { person: PersonId, to: Assignment },
    /// Equips a carried item, in place of whatever is in its slot.
    Equip { person: PersonId, item: usize },
    /// Takes an item off. The person still carries it.
    Unequip { person: PersonId, item: usize },
    /// Moves an item from a person to the hold.
    Stow { person: PersonId, item: usize },
    /// Moves an item from the hold to a person.
    Take { person: PersonId, item: usize },
    /// Takes an item from the hold and equips it.
    Wear { person: PersonId, item: usize },
    /// Rests everyone aboard.
    Rest(RestKind),
    /// Has a person make an item, for ore and time.
    Craft { person: PersonId, recipe: ItemId },
    /// Has a person remove wear from one of their items.
    Repair { person: PersonId, item: usize },
    /// Has a person perform a rite on everyone aboard.
    Rite { person: PersonId, rite: RiteId },
    /// Hires one of the candidates on the planet under the fleet.
    Recruit { candidate: usize },
    /// Hires one unnamed crew member for a job.
    HireHand(CrewJob),
    /// Moves one unnamed crew member to another job.
    MoveHand { from: CrewJob, to: CrewJob },
    /// Buys one lot of supplies.
    BuySupplies,
    /// Buys one of a good, such as a potion.
    Buy(GoodId),
    /// Sells an item from the hold.
    Sell { item: usize },
    /// Buys the port's rumour, which gives clues and adds to the chart.
    BuyRumour,
    /// Takes one of the contracts that the port offers.
    TakeContract { offer: usize },
    /// Buys a module for the ship.
    Fit(ModuleId),
    /// Sells one of the ship's modules.
    Unfit(ModuleId),
    /// Chooses who runs a module.
    SetOperator { module: ModuleId, person: PersonId },
    /// Has `smith` raise the quality of one of `person`'s items, for ore and an hour.
    Improve {
        smith: PersonId,
        person: PersonId,
        item: usize,
    },
    /// Chooses the techniques that a person brings to battle.
    SetTechniques {
        person: PersonId,
        techniques: Vec<TechniqueId>,
    },
    /// Chooses one of the perks that a person is offered.
    TakePerk { person: PersonId, perk: PerkId },
    /// Chooses the cell in which a party member begins a battle. Whoever had it takes theirs.
    SetFormation { person: PersonId, cell: Cell },
}

pub(crate) fn plan<'a>(
    content: &'a Content,
    campaign: &Campaign,
    order: &Order,
) -> Result<OrderPlan<'a>, Refusal> {
    let context = OrderContext { content, campaign };
    let plan = match *order {
        Order::Assign { person, to } => roster::assign(context, person, to),
        Order::Equip { person, item } => gear::equip(context, person, item),
        Order::Unequip { person, item } => gear::unequip(context, person, item),
        Order::Stow { person, item } => gear::stow(context, person, item),
        Order::Take { person, item } => gear::take(context, person, item),
        Order::Wear { person, item } => gear::wear(context, person, item),
        Order::Rest(kind) => camp::rest(context, kind),
        Order::Craft { person, ref recipe } => camp::craft(context, person, recipe),
        Order::Repair { person, item } => camp::repair(context, person, item),
        Order::Rite { person, ref rite } => camp::rite(context, person, rite),
        Order::Recruit { candidate } => roster::recruit(context, candidate),
        Order::HireHand(job) => roster::hire_hand(context, job),
        Order::MoveHand { from, to } => roster::move_hand(context, from, to),
        Order::Buy(ref good) => trade::buy(context, good),
        Order::Sell { item } => trade::sell(context, item),
        Order::BuyRumour => trade::buy_rumour(context),
        Order::TakeContract { offer } => trade::take_contract(context, offer),
        Order::Fit(ref module) => refit::fit(context, module),
        Order::Unfit(ref module) => refit::sell(context, module),
        Order::SetOperator { ref module, person } => refit::set_operator(context, module, person),
        Order::Improve {
            smith,
            person,
            item,
        } => camp::improve(context, smith, person, item),
        Order::SetTechniques {
            person,
            ref techniques,
        } => loadout::set_techniques(context, person, techniques),
        Order::SetFormation { person, cell } => loadout::set_formation(context, person, cell),
        Order::TakePerk { person, ref perk } => loadout::take_perk(context, person, perk),
        Order::BuySupplies => trade::buy_supplies(context),
    };
    let plan = plan.map_err(Refusal::Company)?;
    campaign.require_ore(plan.ore)?;
    Ok(plan)
}
