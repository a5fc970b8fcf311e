//! Works out from a command's events what has just happened, and offers that to the stories.

use super::Command;
use crate::common::tables::CampaignEnding;
use crate::company::Order;
use crate::content::Moment;
use crate::state::{Campaign, CommandContext, Event, Occasion, SagaEvent};
use crate::story::{director, encounter};
use crate::surface::Ground;

/// Returns the occasion of closing the battle, if it is over. Ask before the command that closes it.
pub(super) fn after_battle(campaign: &Campaign) -> Option<Occasion> {
    let battle = campaign.battle()?;
    let fallen = battle.fighters.iter().filter(|fighter| fighter.is_out);
    Some(Occasion {
        battle: Some(battle.ending.as_ref()?.verdict),
        fallen: fallen.filter_map(|fighter| fighter.person()).collect(),
        ..Occasion::at(Moment::Battle)
    })
}

/// Begins at most one story event, for the most pressing thing that `command` brought about. The
/// sky's own moments come from `sky::flight`, step by step.
pub(super) fn offer(context: &mut CommandContext, command: &Command, battle: Option<Occasion>) {
    let has = |is_it: fn(&Event) -> bool| context.events().iter().any(is_it);
    let is_won = has(|event| *event == Event::Saga(SagaEvent::Ended(CampaignEnding::Victory)));
    if is_won && context.campaign().saga().fate == Some(CampaignEnding::Victory) {
        director::consider(context, &Occasion::at(Moment::Victory));
        return;
    }
    let has_landed = has(|event| matches!(event, Event::Landed(_)));
    let site = site_taken(context);
    match command {
        Command::Battle(_) | Command::TakeSite(_) => {
            let is_direct = |battle| encounter::begin_direct_sequel(context, battle);
            if !battle.as_ref().is_some_and(is_direct) {
                _ = battle
                    .iter()
                    .chain(&site)
                    .any(|occasion| director::consider(context, occasion));
            }
        }
        Command::Land | Command::Operate(_) if has_landed && !is_held(context) => {
            director::consider(context, &Occasion::at(Moment::Landing));
        }
        Command::TakeOff => director::arrive(context),
        Command::Order(Order::Rest(_)) => {
            director::consider(context, &Occasion::at(Moment::Camp));
        }
        _ => {}
    }
}

fn is_held(context: &CommandContext) -> bool {
    let campaign = context.campaign();
    campaign.held_planet_under_fleet(context.content).is_some()
}

fn site_taken(context: &CommandContext) -> Option<Occasion> {
    let point = context.events().iter().find_map(|event| match event {
        Event::PointCaptured { index, .. } => Some(*index),
        _ => None,
    })?;
    let ground = Ground::current(context.content, context.campaign())?;
    Some(Occasion {
        site: ground.sites.get(point).map(|site| site.id.clone()),
        ..Occasion::at(Moment::Site)
    })
}
