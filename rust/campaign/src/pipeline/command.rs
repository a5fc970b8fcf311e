//! Everything that can be asked of a campaign.

use serde::{Deserialize, Serialize};

use crate::battle::BattleCommand;
use crate::common::motion::{Course, Point};
use crate::company::Order;
use crate::content::{DifficultyId, FoeId, StructureId};
use crate::worldgen::PlanetId;

/// Something asked of a campaign, by a player, a script or a test alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Sets the course of the fleet, or on a surface of the leader.
    Steer(Course),
    /// Lets movement and work go on. Two of these come to the same as one of their sum.
    Advance {
        ticks: u32,
    },
    /// Lets hours go by awake. Resting is an [`Order`].
    Wait {
        hours: u32,
    },
    Land,
    TakeOff,
    /// `named` is the planet that the player agreed to build on.
    Build {
        structure: StructureId,
        named: Option<PlanetId>,
    },
    RegisterPoints {
        planet: PlanetId,
        total: i64,
    },
    CapturePoint {
        planet: PlanetId,
        index: i64,
    },
    Order(Order),
    /// One of the choices of the event being met.
    Answer(usize),
    /// Leaves an event that has been answered.
    MoveOn,
    /// Only before any time has passed.
    SetDifficulty(DifficultyId),
    /// The choice of whoever's turn it is. The battle then runs on to the party's next turn.
    Battle(BattleCommand),
    /// Starts a battle against these foes, for designers' scenes and tests.
    Fight {
        foes: Vec<FoeId>,
        danger: u32,
    },
    SetOre(i64),
    PlaceFleet(Point),
}
