//! Carries out a command that has passed its check, by handing it to the module with the rule.

use super::Command;
use crate::common::motion::MotionState;
use crate::sky::{encounter, flight};
use crate::state::{BattleCause, CommandContext, Event, SagaEvent};
use crate::strategy::{build, day};
use crate::surface::{Ground, conquest, walk};
use crate::{battle, company};

pub(crate) fn execute(context: &mut CommandContext, command: &Command) {
    match command {
        Command::Steer(course) => context.emit(Event::Moved(MotionState {
            course: *course,
            ..context.campaign().player_motion()
        })),
        Command::Advance { ticks } => advance(context, *ticks),
        Command::Wait { hours } => day::pass_hours(context, *hours, false),
        Command::Order(order) => {
            if let Ok(plan) = company::plan(context.content, context.campaign(), order) {
                company::execute(context, plan);
            }
        }
        Command::Answer(choice) => encounter::answer(context, *choice),
        Command::MoveOn => encounter::move_on(context),
        Command::SetDifficulty(id) => context.emit_saga(SagaEvent::DifficultySet(id.clone())),
        Command::Battle(battle_command) => battle::execute(context, battle_command),
        Command::Fight(setup) => battle::setup::begin(context, BattleCause::Skirmish, setup),
        Command::Land => land(context),
        Command::TakeOff => context.emit(Event::TookOff),
        Command::Build { structure, named } => {
            if let Ok((structure, built)) = build::plan(
                context.content,
                context.campaign(),
                structure,
                named.as_ref(),
            ) {
                context.emit(Event::StructureBuilt {
                    built,
                    cost: structure.cost,
                });
            }
        }
        Command::RegisterPoints { planet, total } => {
            conquest::register(context, planet, *total as usize)
        }
        Command::CapturePoint { planet, index } => {
            conquest::capture(context, planet, *index as usize)
        }
        Command::SetOre(ore) => context.emit(Event::OreSet(ore.unsigned_abs())),
        Command::PlaceFleet(position) => {
            if context.campaign().battle().is_some() {
                battle::abort(context);
            }
            if context.campaign().saga().encounter.is_some() {
                context.emit_saga(SagaEvent::Encounter(None));
            }
            if context.campaign().landing().is_some() {
                context.emit(Event::TookOff);
            }
            context.emit(Event::Moved(MotionState::at(*position)));
        }
    }
}

fn advance(context: &mut CommandContext, ticks: u32) {
    let ground = Ground::current(context.content, context.campaign());
    for _ in 0..ticks {
        if context.campaign().is_interrupted() || context.campaign().saga().fate.is_some() {
            return;
        }
        // A collapse can end the landing part way through.
        match ground
            .as_ref()
            .filter(|_| context.campaign().landing().is_some())
        {
            Some(ground) => walk::tick(context, ground),
            None => flight::tick(context),
        }
    }
}

fn land(context: &mut CommandContext) {
    let Some(planet) = context.campaign().planet_under_fleet(context.content) else {
        return;
    };
    context.emit(Event::Moved(MotionState::at(
        context.campaign().fleet().position,
    )));
    conquest::register(context, &planet.id(), planet.capture_points as usize);
    context.emit(Event::Landed(planet.chunk));
}
