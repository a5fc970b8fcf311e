//! The ships that a campaign can begin with, and the modules that can be fitted to them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Consequence, FigureId, GoodId, ModuleId, ShipId};
use crate::common::tables::{MAX_MODULES, Skill};

pub(crate) const MODULES: &str = "company/modules.json";
pub(crate) const SHIPS: &str = "company/ships.json";

/// The ship that a campaign has unless another is chosen.
pub const DEFAULT_SHIP: ShipId = ShipId::new("cutter");

definition!(
    /// A ship to begin a campaign with.
    ShipDef(ShipId) {
        #[schemars(extend("x-gives" = "figures"))]
        hull: FigureId,
        #[schemars(extend("x-gives" = "figures"))]
        sails: FigureId,
        /// The colour token that its sails are drawn in.
        #[schemars(extend("x-id" = true))]
        tone: String,
        /// The percentage that it adds to the speed of sailing.
        #[serde(default)]
        #[schemars(range(min = -50, max = 100))]
        sailing: i8,
        /// How many modules it has room for.
        #[schemars(range(max = MAX_MODULES))]
        module_slots: u8,
        /// The modules that it begins with. Each needs someone to run it: the leader, or a recruit
        /// from `begins_with`.
        #[serde(default)]
        #[schemars(extend("x-gives" = "modules"))]
        modules: Vec<ModuleId>,
        /// What the company is given or loses, after what its origin brings.
        #[serde(default)]
        begins_with: Vec<Consequence>,
    }
);

definition!(
    /// Something that ports sell for the ship. It lets the company do one more thing.
    ModuleDef(ModuleId) {
        /// What it adds to the drawing of the ship.
        #[schemars(extend("x-gives" = "figures"))]
        figure: FigureId,
        /// Its usual price in ore.
        price: u16,
        /// The skill that running it trains. Each of the operator's ranks takes a tenth off its
        /// `cooldown`.
        skill: Skill,
        /// The hours before it can be used again.
        #[serde(default)]
        cooldown: u8,
        ability: Ability,
    }
);

/// What a module lets the company do.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Ability {
    /// The party may use this good once in each battle.
    Support(#[schemars(extend("x-gives" = "goods"))] GoodId),
    /// For so many hours, neither patrols nor hunters know the ship by sight.
    Disguise(u8),
    /// Lands the party beside the keep.
    SecondLanding,
    /// Makes a cloud around the ship, which lasts so many hours.
    Smoke(u8),
    /// Doubles the ship's speed for so many hours.
    Dash(u8),
    /// Charts the sky far around, and gives this many clues.
    Survey(u8),
    /// Storms do no harm, and carry the ship as a current does.
    RideStorms,
    /// Mines a rich seam from the sky, in an hour.
    Dredge,
    /// Gives everyone aboard back this percentage of their full health, and tends their injuries.
    Heal(u8),
    /// Stops the nearest hunter for so many hours, if it is near.
    Cripple(u8),
    /// Takes a convoy's cargo without a fight.
    Grapple,
}
