//! Whether a command may be carried out. Screens grey their buttons with this same check.

use super::{Command, start};
use crate::common::motion::Course;
use crate::common::refusal::{Refusal, VoyageRefusal, require};
use crate::common::tables::{MAX_ADVANCE_TICKS, MAX_CAPTURE_POINTS, MAX_WAIT_HOURS};
use crate::content::{Ability, Content, ModuleId};
use crate::sky::{boarding, modules, passage};
use crate::state::Campaign;
use crate::story::{encounter, rewards};
use crate::strategy::{build, ruses};
use crate::surface::{Ground, mining, sites};
use crate::{battle, company};

/// Checks whether `command` may be carried out now, and changes nothing.
///
/// # Errors
///
/// Fails with the first reason why it may not.
pub fn check(content: &Content, campaign: &Campaign, command: &Command) -> Result<(), Refusal> {
    let is_landed = campaign.landing().is_some();
    if needs_free_company(command) {
        require(campaign.battle().is_none(), Refusal::InBattle)?;
        campaign.saga().check_can_act().map_err(Refusal::Saga)?;
    }
    match command {
        Command::Answer(choice) => encounter::available_choice(content, campaign, *choice, None)
            .map(drop)
            .map_err(Refusal::Saga),
        Command::AnswerBy { choice, person } => {
            encounter::available_choice(content, campaign, *choice, Some(*person))
                .map(drop)
                .map_err(Refusal::Saga)
        }
        Command::TakeReward(index) => rewards::check(campaign, *index)
            .map(drop)
            .map_err(Refusal::Saga),
        Command::MoveOn => encounter::check_answered(content, campaign).map_err(Refusal::Saga),
        Command::SetDifficulty(id) => {
            start::check_difficulty(content, campaign, id).map_err(Refusal::Saga)
        }
        Command::SetShip(id) => start::check_ship(content, campaign, id)
            .map(drop)
            .map_err(Refusal::Saga),
        Command::Battle(battle_command) => {
            battle::check(content, campaign, battle_command).map_err(Refusal::Battle)
        }
        Command::Fight(setup) => {
            battle::setup::check(content, campaign, setup).map_err(Refusal::Battle)
        }
        Command::Steer(Course::Hold) => Ok(()),
        Command::Steer(Course::Toward(point) | Course::Heading(point))
        | Command::PlaceFleet(point) => require(point.is_in_bounds(), Refusal::OutOfBounds),
        Command::Sail { to, .. } => passage::check(campaign, *to),
        Command::Walk { to, .. } => {
            require(is_landed, Refusal::NotLanded)?;
            require(to.is_in_bounds(), Refusal::OutOfBounds)
        }
        Command::Lurk => require(is_landed, Refusal::NotLanded),
        Command::TakeSite(approach) => {
            let ground = Ground::current(content, campaign).ok_or(Refusal::NotLanded)?;
            sites::plan(content, campaign, &ground, *approach).map(drop)
        }
        Command::Board => Ok(boarding::convoy(content, campaign).map(drop)?),
        Command::Ruse(ruse) => ruses::check(content, campaign, *ruse),
        Command::Operate(id) => check_module(content, campaign, id),
        Command::Advance { ticks } => require(*ticks <= MAX_ADVANCE_TICKS, Refusal::AdvanceTooLong),
        Command::Wait { hours } => {
            require(*hours <= MAX_WAIT_HOURS, Refusal::WaitTooLong)?;
            require(
                campaign.player_motion().course == Course::Hold,
                Refusal::FleetMoving,
            )
        }
        Command::Land => {
            require(!is_landed, Refusal::AlreadyLanded)?;
            require(
                campaign.planet_under_fleet(content).is_some(),
                Refusal::NoPlanet,
            )
        }
        Command::TakeOff => require(is_landed, Refusal::NotLanded),
        Command::Build { structure, named } => {
            build::plan(content, campaign, structure, named.as_ref()).map(drop)
        }
        Command::RegisterPoints { planet, total } => {
            require(
                campaign.planet_progress(planet).is_none(),
                Refusal::AlreadyRegistered,
            )?;
            require(
                (1..=MAX_CAPTURE_POINTS).contains(total),
                Refusal::BadPointTotal,
            )
        }
        Command::CapturePoint { planet, index } => {
            let captured = campaign
                .planet_progress(planet)
                .and_then(|progress| progress.point(*index));
            require(
                !captured.ok_or(Refusal::UnknownPoint)?,
                Refusal::AlreadyCaptured,
            )
        }
        Command::Order(order) => company::plan(content, campaign, order).map(drop),
        Command::SetOre(ore) => require(*ore >= 0, Refusal::NegativeOre),
    }
}

fn check_module(content: &Content, campaign: &Campaign, id: &ModuleId) -> Result<(), Refusal> {
    let ability = &modules::check(content, campaign, id)?.ability;
    if !matches!(ability, Ability::SecondLanding | Ability::Dredge) {
        return Ok(());
    }
    let planet = campaign
        .planet_under_fleet(content)
        .ok_or(Refusal::NoPlanet)?;
    let has_seam = || {
        Ground::of(content, campaign, planet.chunk)
            .is_some_and(|ground| mining::seam(campaign, &ground).is_some())
    };
    Ok(require(
        *ability != Ability::Dredge || has_seam(),
        VoyageRefusal::NoSeam,
    )?)
}

/// Whether a command is refused during a battle, during a story event, and after the ending.
#[deny(
    clippy::wildcard_enum_match_arm,
    reason = "a new command must say whether it is allowed in battle"
)]
fn needs_free_company(command: &Command) -> bool {
    match command {
        Command::Steer(_)
        | Command::Sail { .. }
        | Command::Walk { .. }
        | Command::Lurk
        | Command::TakeSite(_)
        | Command::Board
        | Command::Ruse(_)
        | Command::Operate(_)
        | Command::Wait { .. }
        | Command::Land
        | Command::TakeOff
        | Command::Build { .. }
        | Command::Order(_)
        | Command::TakeReward(_)
        | Command::Fight(_) => true,
        // Each of these has its own check of the moment, or does nothing at the wrong one.
        Command::Advance { .. }
        | Command::Answer(_)
        | Command::AnswerBy { .. }
        | Command::MoveOn
        | Command::SetDifficulty(_)
        | Command::SetShip(_)
        | Command::Battle(_) => false,
        // A script may set these at any time.
        Command::RegisterPoints { .. }
        | Command::CapturePoint { .. }
        | Command::SetOre(_)
        | Command::PlaceFleet(_) => false,
    }
}
