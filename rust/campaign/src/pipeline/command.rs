//! Everything that can be asked of a campaign.

use serde::{Deserialize, Serialize};

use crate::battle::{BattleCommand, BattleSetup};
use crate::common::motion::{Course, Point};
use crate::company::Order;
use crate::content::{Approach, DifficultyId, ModuleId, ShipId, StructureId};
use crate::sky::passage::Pilotage;
use crate::state::PersonId;
use crate::strategy::ruses::Ruse;
use crate::surface::paths::Caution;
use crate::worldgen::PlanetId;

/// Something asked of a campaign, by a player, a script or a test alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Sets the course of the fleet, or on a surface of the leader.
    Steer(Course),
    /// Plots a route for the fleet, and sets out on it.
    Sail { to: Point, by: Pilotage },
    /// Finds a path for the party, and sets out on it.
    Walk {
        to: Point,
        #[serde(default)]
        avoid: Caution,
    },
    /// Has the party stand where it is for a quarter of an hour, while the patrols move on.
    Lurk,
    /// Takes the site that the leader stands at, by one of its ways.
    TakeSite(Approach),
    /// Attacks the convoy that the fleet is alongside.
    Board,
    /// Draws the hunters off.
    Ruse(Ruse),
    /// Uses one of the ship's modules.
    Operate(ModuleId),
    /// Lets movement and work go on for some steps, of which a screen shows 30 a second.
    /// Two advances equal one advance of their sum.
    Advance { ticks: u32 },
    /// Lets hours pass without resting. Resting is an [`Order`].
    Wait { hours: u32 },
    /// Lands the party on the planet under the fleet.
    Land,
    /// Returns the party to the ship.
    TakeOff,
    /// Builds a structure. If `named` is given, the fleet must still be over that planet.
    Build {
        structure: StructureId,
        named: Option<PlanetId>,
    },
    /// Sets how many capture points a planet has. It is for scripts, as landing does this itself.
    RegisterPoints { planet: PlanetId, total: i64 },
    /// Marks a capture point as taken. It is for scripts.
    CapturePoint { planet: PlanetId, index: i64 },
    /// Gives the company an order about people, gear or camp.
    Order(Order),
    /// Picks a choice in the current story event, by its index, for whoever is best at it.
    Answer(usize),
    /// Picks a choice in the current story event, and who acts on it.
    AnswerBy { choice: usize, person: PersonId },
    /// Takes one of the rewards that the last victory offers, by its index.
    TakeReward(usize),
    /// Leaves a story event that has been answered.
    MoveOn,
    /// Sets the difficulty. It is allowed only before any time has passed.
    SetDifficulty(DifficultyId),
    /// Chooses the ship, and takes what it begins with. It is allowed once, before any time has
    /// passed.
    SetShip(ShipId),
    /// Acts for the party member whose turn it is. The battle then runs on to the party's next
    /// turn.
    Battle(BattleCommand),
    /// Starts a battle, for designers' scenes and tests.
    Fight(BattleSetup),
    /// Sets the company's ore. It is for scripts and tests.
    SetOre(i64),
    /// Teleports the fleet, and ends any battle, story event or landing. It is for scripts and
    /// tests.
    PlaceFleet(Point),
}
