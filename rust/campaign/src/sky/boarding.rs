//! The two fights in the sky: being boarded by a hunter, and boarding a convoy.

use crate::battle::{Edges, setup, spawn};
use crate::common::refusal::VoyageRefusal;
use crate::common::streams::Stream;
use crate::content::{Catalogue, Content, SKY};
use crate::state::{BattleCause, Campaign, CommandContext, Event, HuntEvent};
use crate::strategy::{pursuit, traffic};
use crate::worldgen::{Lane, ShipKind};

/// How much pursuit rises when a hunter boards, since it signals to the fleet.
pub const PURSUIT_PER_BOARDING: i64 = 3;

/// Returns the total threat of a hunter's boarders, besides those who lead them.
fn boarders_threat(danger: u32) -> u32 {
    (3 * danger).saturating_sub(1)
}

/// Returns the total threat of a convoy's escort.
pub fn escort_threat(danger: u32) -> u32 {
    3 * danger + 1
}

/// Returns the convoy that the fleet could board now.
///
/// # Errors
///
/// Fails if none is alongside.
pub fn convoy(content: &Content, campaign: &Campaign) -> Result<Lane, VoyageRefusal> {
    traffic::alongside(content, campaign, ShipKind::Convoy).ok_or(VoyageRefusal::NoConvoy)
}

pub(crate) fn board_convoy(context: &mut CommandContext) {
    let (content, campaign) = (context.content, context.campaign());
    if let Ok(convoy) = convoy(content, campaign) {
        let mut dice =
            Stream::Boarders.dice_at(campaign.world_seed(), &[convoy.home.x, convoy.home.y]);
        let danger = campaign.danger();
        let battle = spawn::roll_battle(content, &mut dice, SKY, danger, escort_threat(danger));
        setup::begin(
            context,
            BattleCause::Convoy(convoy.home),
            &battle,
            &Edges::default(),
        );
    }
}

/// Begins the battle with a hunter that has come alongside, if one has. A party on the ground is
/// called back to the ship for it.
pub(crate) fn repel_hunter(context: &mut CommandContext) {
    let (content, campaign) = (context.content, context.campaign());
    let Some(id) = campaign.hunt().caught_by.clone() else {
        return;
    };
    let index = campaign
        .hunt()
        .hunters
        .iter()
        .position(|hunter| hunter.id == id);
    let mut dice =
        Stream::Boarders.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    let danger = campaign.danger();
    let mut foes = content
        .saga
        .hunters
        .by_id(&id)
        .map(|hunter| hunter.foes.clone())
        .unwrap_or_default();
    foes.extend(spawn::ids(&spawn::roll_group(
        content,
        &mut dice,
        SKY,
        danger,
        boarders_threat(danger),
    )));
    let battle = spawn::in_arena(content, &mut dice, SKY, foes, danger);
    pursuit::add_pursuit(context, PURSUIT_PER_BOARDING);
    let campaign = context.campaign();
    let (is_landed, is_over) = (campaign.landing().is_some(), campaign.saga().fate.is_some());
    context.emit_hunt(HuntEvent::Caught(None));
    if let Some(index) = index.filter(|_| !is_over) {
        if is_landed {
            context.emit(Event::TookOff);
        }
        setup::begin(
            context,
            BattleCause::Hunter(index),
            &battle,
            &Edges::default(),
        );
    }
}
