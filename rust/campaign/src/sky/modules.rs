//! Uses the ship's modules. Those that work by themselves are read where they matter.

use super::boarding;
use crate::common::clock::TICKS_PER_HOUR;
use crate::common::motion::LEAGUE;
use crate::common::refusal::{Refusal, VoyageRefusal, require};
use crate::common::route::Stop;
use crate::common::tables::Pool;
use crate::content::{Ability, Catalogue, Content, ModuleDef, ModuleId};
use crate::person::{health, skills};
use crate::state::{
    Assignment, Campaign, CommandContext, Event, FittedModule, Hunter, HunterTask, VoyageEvent,
};
use crate::strategy::{chart, convoys, hunters, strongholds};

/// How near a hunter must be to be crippled.
pub const GUN_RANGE: i64 = 3 * LEAGUE / 2;
/// How many chunks a survey adds to the chart.
pub const SURVEY_REACH: i64 = 5;
const SKILL_POINTS_PER_USE: u64 = 12;
/// A skilled operator takes at most this percentage off a cooldown.
const MOST_SAVED_PERCENT: u32 = 50;

/// Returns how long a module's operator takes to make it ready again.
pub fn cooldown_ticks(campaign: &Campaign, module: &ModuleDef, fitted: &FittedModule) -> u64 {
    let operator = campaign.company().person(fitted.operator);
    let rank = operator.map_or(0, |person| person.skill_progress(module.skill).rank());
    let saved = (10 * rank).min(MOST_SAVED_PERCENT);
    u64::from(u32::from(module.cooldown) * TICKS_PER_HOUR * (100 - saved) / 100)
}

/// Returns a module if it is fitted, manned and ready, and there is something in the sky to use it
/// on. What needs a world underneath is for `surface` to check.
pub(crate) fn check<'a>(
    content: &'a Content,
    campaign: &Campaign,
    id: &ModuleId,
) -> Result<&'a ModuleDef, Refusal> {
    let fitted = campaign.voyage().module(id).zip(content.modules.by_id(id));
    let (fitted, module) = fitted.ok_or(VoyageRefusal::NotFitted)?;
    let is_manned = campaign
        .working_modules(content)
        .any(|working| working.id == *id);
    require(is_manned, VoyageRefusal::OperatorAway)?;
    let ticks = campaign.clock().until(fitted.ready_at);
    require(ticks == 0, VoyageRefusal::NotReady { ticks })?;
    require(campaign.landing().is_none(), Refusal::AlreadyLanded)?;
    match module.ability {
        Ability::Support(_) | Ability::RideStorms => Err(VoyageRefusal::WorksByItself),
        Ability::Cripple(_) => target_of_guns(campaign)
            .map(drop)
            .ok_or(VoyageRefusal::HunterOutOfRange),
        Ability::Grapple => boarding::convoy(content, campaign).map(drop),
        Ability::Heal(_) => {
            let mut aboard = campaign
                .company()
                .people
                .iter()
                .filter(|person| person.assignment.is_aboard());
            let is_needed = aboard.any(|person| {
                person
                    .strain
                    .get(&Pool::Health)
                    .is_some_and(|&lost| lost > 0)
            });
            require(is_needed, VoyageRefusal::NobodyHurt)
        }
        Ability::Disguise(_)
        | Ability::SecondLanding
        | Ability::Smoke(_)
        | Ability::Dash(_)
        | Ability::Survey(_)
        | Ability::Dredge => Ok(()),
    }?;
    Ok(module)
}

/// Starts a module's cooldown, and does whatever it does in the sky.
pub(crate) fn operate(context: &mut CommandContext, module: &ModuleDef) {
    let campaign = context.campaign();
    let (clock, position) = (campaign.clock(), campaign.fleet().position);
    let Some(fitted) = campaign.voyage().module(&module.id).cloned() else {
        return;
    };
    let ready_at = clock.ticks() + cooldown_ticks(campaign, module, &fitted);
    if module.cooldown > 0 {
        skills::train(context, fitted.operator, module.skill, SKILL_POINTS_PER_USE);
    }
    context.emit_voyage(VoyageEvent::Fitted(FittedModule { ready_at, ..fitted }));
    let after = |hours: u8| clock.tick_in(hours.into());
    match module.ability {
        Ability::Disguise(hours) => context.emit_voyage(VoyageEvent::Disguised {
            until: after(hours),
        }),
        Ability::Smoke(hours) => context.emit_voyage(VoyageEvent::SmokeLaid(Stop {
            position,
            tick: after(hours),
        })),
        Ability::Dash(hours) => {
            // A route that was timed before would take no notice.
            context.halt();
            context.emit_voyage(VoyageEvent::Dashing {
                until: after(hours),
            });
        }
        Ability::Survey(clues) => {
            chart::explore(context, SURVEY_REACH);
            strongholds::add_clues(context, clues.into());
        }
        Ability::Heal(percent) => heal(context, percent.into()),
        Ability::Cripple(hours) => {
            if let Some(hunter) = target_of_guns(context.campaign()).cloned() {
                hunters::give_task(context, &hunter, HunterTask::Crippled, None, hours.into());
            }
        }
        Ability::Grapple => {
            if let Ok(convoy) = boarding::convoy(context.content, context.campaign()) {
                context.emit(Event::OreGained(
                    convoys::cargo(context.campaign().danger()).into(),
                ));
                convoys::mark_taken(context, convoy.home);
            }
        }
        Ability::Support(_) | Ability::RideStorms | Ability::SecondLanding | Ability::Dredge => {}
    }
}

fn target_of_guns(campaign: &Campaign) -> Option<&Hunter> {
    let is_in_range = |hunter: &&Hunter| {
        hunters::position(campaign, hunter).is_within(GUN_RANGE, campaign.fleet().position)
    };
    hunters::nearest(campaign).filter(is_in_range)
}

fn heal(context: &mut CommandContext, percent: i64) {
    for id in context
        .campaign()
        .company()
        .people_where(Assignment::is_aboard)
    {
        let full = context
            .person(id)
            .map_or(0, |(_, stats)| stats.maximum(Pool::Health));
        health::strain(context, id, Pool::Health, -full * percent / 100);
        health::tend(context, id, 0);
    }
}
