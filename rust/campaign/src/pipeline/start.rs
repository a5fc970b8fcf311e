//! The start of a campaign: what its origin gives it, and the choice of ship and difficulty.

use crate::common::refusal::{SagaRefusal, require};
use crate::content::{Catalogue, Content, DifficultyId, Origin, ShipDef, ShipId};
use crate::state::{
    Assignment, Campaign, Character, CommandContext, Event, FittedModule, PersonId, VoyageEvent,
};
use crate::story::consequence;

impl Campaign {
    /// Starts a campaign in the sky of the leader's own seed, so that sharing it shares the whole
    /// start.
    pub fn begin(content: &Content, origin: &Origin, leader: Character) -> Self {
        let world_seed = leader.seed();
        Self::begin_in_sky(content, origin, leader, world_seed)
    }

    /// Starts a campaign in the sky of `world_seed`, and gives it what its origin begins with.
    pub fn begin_in_sky(
        content: &Content,
        origin: &Origin,
        leader: Character,
        world_seed: i64,
    ) -> Self {
        let mut campaign = Self::with_leader(content, &origin.id, leader, world_seed);
        let consequences = content
            .origin(&origin.id)
            .into_iter()
            .flat_map(|origin| &origin.begins_with);
        let mut context = CommandContext::new(content, &mut campaign);
        consequences.for_each(|consequence| {
            consequence::apply_consequence(&mut context, PersonId::LEADER, consequence)
        });
        campaign
    }
}

pub(crate) fn check_difficulty(
    content: &Content,
    campaign: &Campaign,
    id: &DifficultyId,
) -> Result<(), SagaRefusal> {
    content
        .saga
        .difficulties
        .by_id(id)
        .ok_or_else(|| SagaRefusal::UnknownDifficulty(id.to_string()))?;
    check_is_fresh(campaign)
}

pub(super) fn check_ship<'a>(
    content: &'a Content,
    campaign: &Campaign,
    id: &ShipId,
) -> Result<&'a ShipDef, SagaRefusal> {
    let ship = content.ships.by_id(id);
    let ship = ship.ok_or_else(|| SagaRefusal::UnknownShip(id.to_string()))?;
    check_is_fresh(campaign)?;
    campaign.saga().check_can_act()?;
    // A second choice would add its gifts to those of the first.
    require(
        campaign.voyage().ship.is_none(),
        SagaRefusal::ShipAlreadyChosen,
    )?;
    Ok(ship)
}

/// Gives the company a ship, what it begins with, and its modules, which those aboard run in order.
pub(super) fn take_ship(context: &mut CommandContext, id: &ShipId) {
    let Ok(ship) = check_ship(context.content, context.campaign(), id) else {
        return;
    };
    context.emit(Event::Voyage(VoyageEvent::ShipChosen(id.clone())));
    for consequence in &ship.begins_with {
        consequence::apply_consequence(context, PersonId::LEADER, consequence);
    }
    // A script may have bought modules first.
    let campaign = context.campaign();
    let fitted = &campaign.voyage().modules;
    let mut free = campaign.company().people_where(Assignment::is_aboard);
    free.retain(|person| fitted.iter().all(|module| module.operator != *person));
    let room = usize::from(ship.module_slots).saturating_sub(fitted.len());
    for (id, operator) in ship.modules.iter().zip(free).take(room) {
        context.emit(Event::Voyage(VoyageEvent::Fitted(FittedModule {
            id: id.clone(),
            operator,
            ready_at: 0,
        })));
    }
}

fn check_is_fresh(campaign: &Campaign) -> Result<(), SagaRefusal> {
    let is_fresh = campaign.clock().ticks() == 0 && campaign.battles() == 0;
    require(is_fresh, SagaRefusal::AlreadyUnderWay)
}
