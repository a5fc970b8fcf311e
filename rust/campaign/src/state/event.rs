//! Everything that can happen to a campaign.

use serde::{Deserialize, Serialize};

use super::BuiltStructure;
use super::battle::{Battle, BattleEnding, BoardEvent, FighterEvent, FighterId};
use super::company::{DailyTotals, Reward};
use super::hunt::HuntEvent;
use super::landing::Strike;
use super::person::{Item, Person, PersonEvent, PersonId};
use super::saga::SagaEvent;
use super::voyage::VoyageEvent;
use crate::common::motion::MotionState;
use crate::common::route::Route;
use crate::common::tables::CrewJob;
use crate::content::{Approach, GoodId, TieId};
use crate::worldgen::{ChartedPlanet, Chunk, PlanetId};

/// Something that happened. Applying it needs no rule and no dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The fleet moved or changed course; on a surface, the leader did.
    Moved(MotionState),
    /// The fleet or the leader set out on a route.
    Routed(Route),
    /// The campaign's clock advanced.
    TimePassed { ticks: u32 },
    /// The party landed on the planet in this chunk.
    Landed(Chunk),
    /// The party returned to the ship.
    TookOff,
    /// The leader's mining progressed, or for `None` stopped.
    Worked(Option<Strike>),
    /// The leader mined ore from a rock. `broke` is true if that used the rock up.
    RockStruck {
        planet: PlanetId,
        rock: usize,
        ore: u64,
        broke: bool,
    },
    /// A rock that broke held bonus ore.
    SeamFound { rock: usize, ore: u64 },
    /// A planet's kind and name were recorded, so that mods can't change them later.
    Charted(PlanetId, ChartedPlanet),
    /// A planet's number of capture points was fixed, on the first visit.
    PointsRegistered { planet: PlanetId, total: usize },
    /// A hand-laid world that had been visited was given more or fewer sites.
    PointsRecounted { planet: PlanetId, total: usize },
    /// A capture point was taken.
    PointCaptured { planet: PlanetId, index: usize },
    /// A site learned that the party is about.
    SiteAlerted { planet: PlanetId, point: usize },
    /// A way of taking a site was tried, other than force.
    WayTried {
        planet: PlanetId,
        point: usize,
        approach: Approach,
        is_success: bool,
    },
    /// Someone was freed, who will fight at this planet's keep.
    AllyFreed { planet: PlanetId, person: PersonId },
    /// A planet's last capture point was taken.
    PlanetConquered(PlanetId),
    /// A structure was built and paid for.
    StructureBuilt { built: BuiltStructure, cost: u32 },
    /// Ore came in from the planet at `site`, or for `None` from the ship or from dues.
    OreProduced { site: Option<Chunk>, ore: u64 },
    /// The company gained this much ore.
    OreGained(u64),
    /// The company's ore became this amount.
    OreSet(u64),
    /// A capture point's guards were beaten or bribed.
    GuardsGone { planet: PlanetId, point: usize },
    /// A battle began. Its fighters join in the events that follow.
    BattleBegan(Box<Battle>),
    /// Something happened to one fighter.
    Battle(FighterId, FighterEvent),
    /// Something happened on the battle's board, or to its objective.
    Board(BoardEvent),
    /// The battle was decided. It stays on screen until `BattleLeft`.
    BattleEnded(BattleEnding),
    /// The player closed a finished battle.
    BattleLeft,
    /// Something happened in the campaign's story.
    Saga(SagaEvent),
    /// Something happened in the hunt.
    Hunt(HuntEvent),
    /// Something happened to the ship, or in its dealings.
    Voyage(VoyageEvent),
    /// A raid destroyed a structure.
    StructureWrecked(BuiltStructure),
    /// The stock of a good became this number.
    GoodsSet(GoodId, u32),
    /// Something happened to one person.
    Person(PersonId, PersonEvent),
    /// Someone made a saving throw against an ailment.
    Withstood(PersonId),
    /// A named person joined the company.
    Recruited(Box<Person>),
    /// The number of hands in a job became this.
    HandsSet(CrewJob, u32),
    /// The company's supplies became this amount.
    SuppliesSet(u64),
    /// The running totals toward the next dawn's income became these.
    TakingsSet(DailyTotals),
    /// The company gained this many clues.
    CluesFound(u64),
    /// The tie between two people became this, or for `None` ended.
    TieSet([PersonId; 2], Option<TieId>),
    /// The rewards on offer became these.
    RewardsSet(Vec<Reward>),
    /// An item was put in the hold.
    Stowed(Item),
    /// The item at this index left the hold.
    Unstowed(usize),
}
