//! Carries out a command that has passed its check, by handing it to the module with the rule.

use super::{Command, occasions, start};
use crate::battle::Edges;
use crate::common::motion::{Course, MotionState, Point};
use crate::common::route::Route;
use crate::content::{Ability, ModuleId};
use crate::sky::passage::Passage;
use crate::sky::{boarding, flight, modules};
use crate::state::{BattleCause, CommandContext, Event, SagaEvent};
use crate::story::{encounter, rewards};
use crate::strategy::{build, day, ruses};
use crate::surface::paths::{Caution, Path};
use crate::surface::{Ground, conquest, mining, sites, walk};
use crate::{battle, company};

const LURK_TICKS: u64 = 38;

pub(crate) fn execute(context: &mut CommandContext, command: &Command) {
    let after_battle = occasions::after_battle(context.campaign());
    carry_out(context, command);
    if context.campaign().is_interrupted() {
        return;
    }
    boarding::repel_hunter(context);
    if matches!(command, Command::Battle(_))
        && let Some(ground) = Ground::current(context.content, context.campaign())
    {
        sites::claim_if_cleared(context, &ground);
    }
    if !context.campaign().is_interrupted() {
        occasions::offer(context, command, after_battle);
    }
}

fn carry_out(context: &mut CommandContext, command: &Command) {
    let (content, campaign) = (context.content, context.campaign());
    match command {
        Command::Steer(Course::Toward(to)) if campaign.landing().is_some() => {
            walk_to(context, *to, Caution::default())
        }
        Command::Steer(course) => context.emit(Event::Moved(MotionState {
            course: *course,
            ..campaign.player_motion()
        })),
        Command::Sail { to, by } => {
            if let Ok(passage) = Passage::plot(content, campaign, *to, *by) {
                context.set_out(passage.route);
            }
        }
        Command::Walk { to, avoid } => walk_to(context, *to, *avoid),
        Command::Lurk => {
            let here = campaign.player_motion().position;
            let mut route = Route::starting_at(here, campaign.clock().ticks());
            route.push(here, LURK_TICKS);
            context.set_out(route);
        }
        Command::TakeSite(approach) => {
            if let Some(ground) = Ground::current(content, campaign)
                && let Ok(attempt) = sites::plan(content, campaign, &ground, *approach)
            {
                sites::attempt(context, &ground, &attempt);
            }
        }
        Command::Board => boarding::board_convoy(context),
        Command::Ruse(ruse) => ruses::execute(context, *ruse),
        Command::Operate(id) => operate(context, id),
        Command::Advance { ticks } => advance(context, *ticks),
        Command::Wait { hours } => day::pass_hours(context, *hours, None),
        Command::Order(order) => {
            if let Ok(plan) = company::plan(context.content, context.campaign(), order) {
                company::execute(context, plan);
            }
        }
        Command::Answer(choice) => encounter::answer(context, *choice, None),
        Command::AnswerBy { choice, person } => encounter::answer(context, *choice, Some(*person)),
        Command::TakeReward(index) => rewards::take(context, *index),
        Command::MoveOn => encounter::move_on(context),
        Command::SetDifficulty(id) => context.emit_saga(SagaEvent::DifficultySet(id.clone())),
        Command::SetShip(id) => start::take_ship(context, id),
        Command::Battle(battle_command) => battle::execute(context, battle_command),
        Command::Fight(setup) => {
            battle::setup::begin(context, BattleCause::Skirmish, setup, &Edges::default())
        }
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
        if context.campaign().is_interrupted() || context.campaign().is_time_stopped() {
            return;
        }
        // A collapse can end the landing part way through.
        match ground
            .as_ref()
            .filter(|_| context.campaign().landing().is_some())
        {
            Some(ground) => {
                walk::step(context, ground);
                sites::claim_if_cleared(context, ground);
            }
            None => flight::step(context),
        }
    }
}

fn walk_to(context: &mut CommandContext, to: Point, caution: Caution) {
    let (content, campaign) = (context.content, context.campaign());
    if let Some(ground) = Ground::current(content, campaign) {
        context.set_out(Path::find(content, campaign, &ground, to, caution).route);
    }
}

fn operate(context: &mut CommandContext, id: &ModuleId) {
    let content = context.content;
    let Ok(module) = modules::check(content, context.campaign(), id) else {
        return;
    };
    modules::operate(context, module);
    let below = context.campaign().planet_under_fleet(content);
    match (&module.ability, below) {
        (Ability::SecondLanding, Some(planet)) => {
            land(context);
            let spot = context.campaign().terrain(&planet).second_landing;
            context.emit(Event::Moved(MotionState::at(spot)));
        }
        (Ability::Dredge, Some(planet)) => {
            context.halt();
            conquest::register(context, &planet.id(), planet.capture_points as usize);
            if let Some(ground) = Ground::of(content, context.campaign(), planet.chunk) {
                mining::dredge(context, &ground);
            }
            day::pass_hours(context, 1, None);
        }
        _ => {}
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
