//! From a command that has passed its check to the events that follow.

use super::Command;
use crate::common::motion::Mover;
use crate::sky::{encounter, flight};
use crate::state::{Cause, Event, Turn, Twist};
use crate::strategy::{build, day};
use crate::surface::{Ground, conquest, walk};
use crate::{battle, company};

pub fn execute(turn: &mut Turn, command: &Command) {
    match command {
        Command::Steer(course) => turn.emit(Event::Moved(Mover {
            course: *course,
            ..turn.campaign().steered()
        })),
        Command::Advance { ticks } => advance(turn, *ticks),
        Command::Wait { hours } => day::pass_hours(turn, *hours, false),
        Command::Order(order) => {
            if let Ok(plan) = company::plan(turn.content, turn.campaign(), order) {
                company::carry_out(turn, plan);
            }
        }
        Command::Answer(choice) => encounter::answer(turn, *choice),
        Command::MoveOn => encounter::move_on(turn),
        Command::SetDifficulty(id) => turn.twist(Twist::DifficultySet(id.clone())),
        Command::Battle(act) => battle::execute(turn, act),
        Command::Fight { foes, danger } => {
            battle::setup::begin(turn, Cause::Skirmish, foes, *danger)
        }
        Command::Land => land(turn),
        Command::TakeOff => turn.emit(Event::TookOff),
        Command::Build { structure, named } => {
            if let Ok((structure, built)) =
                build::plan(turn.content, turn.campaign(), structure, named.as_ref())
            {
                turn.emit(Event::StructureBuilt {
                    built,
                    cost: structure.cost,
                });
            }
        }
        Command::RegisterPoints { planet, total } => {
            conquest::register(turn, planet, *total as usize)
        }
        Command::CapturePoint { planet, index } => conquest::capture(turn, planet, *index as usize),
        Command::SetOre(ore) => turn.emit(Event::OreSet(ore.unsigned_abs())),
        Command::PlaceFleet(position) => {
            if turn.campaign().battle().is_some() {
                battle::break_off(turn);
            }
            if turn.campaign().saga().encounter.is_some() {
                turn.twist(Twist::Encounter(None));
            }
            if turn.campaign().landing().is_some() {
                turn.emit(Event::TookOff);
            }
            turn.emit(Event::Moved(Mover::at(*position)));
        }
    }
}

fn advance(turn: &mut Turn, ticks: u32) {
    let ground = Ground::underfoot(turn.content, turn.campaign());
    for _ in 0..ticks {
        if turn.campaign().is_interrupted() || turn.campaign().saga().fate.is_some() {
            return;
        }
        // A collapse can end the landing part way through.
        match ground
            .as_ref()
            .filter(|_| turn.campaign().landing().is_some())
        {
            Some(ground) => walk::tick(turn, ground),
            None => flight::tick(turn),
        }
    }
}

fn land(turn: &mut Turn) {
    let Some(planet) = turn.campaign().planet_under_fleet(turn.content) else {
        return;
    };
    turn.emit(Event::Moved(Mover::at(turn.campaign().fleet().position)));
    conquest::register(turn, &planet.id(), planet.capture_points as usize);
    turn.emit(Event::Landed(planet.chunk));
}
