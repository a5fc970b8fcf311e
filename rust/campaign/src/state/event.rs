//! Everything that can happen to a campaign.

use serde::{Deserialize, Serialize};

use super::BuiltStructure;
use super::battle::{Battle, BattleEnding, FighterEvent, FighterId};
use super::company::DailyTotals;
use super::landing::TaskProgress;
use super::person::{Item, Person, PersonEvent, PersonId};
use super::saga::SagaEvent;
use crate::common::motion::MotionState;
use crate::common::tables::CrewJob;
use crate::content::GoodId;
use crate::worldgen::{ChartedPlanet, Chunk, PlanetId};

/// Something that happened. Applying it needs no rule and no dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The fleet moved or changed course; on a surface, the leader did.
    Moved(MotionState),
    TimePassed {
        ticks: u32,
    },
    Landed(Chunk),
    TookOff,
    Worked(Option<TaskProgress>),
    RockStruck {
        planet: PlanetId,
        rock: usize,
        ore: u64,
        broke: bool,
    },
    SeamFound {
        rock: usize,
        ore: u64,
    },
    Charted(PlanetId, ChartedPlanet),
    PointsRegistered {
        planet: PlanetId,
        total: usize,
    },
    PointCaptured {
        planet: PlanetId,
        index: usize,
    },
    PlanetConquered(PlanetId),
    StructureBuilt {
        built: BuiltStructure,
        cost: u32,
    },
    OreProduced {
        site: Option<Chunk>,
        ore: u64,
    },
    OreGained(u64),
    OreSet(u64),
    GuardsGone {
        planet: PlanetId,
        point: usize,
    },
    BattleBegan(Box<Battle>),
    /// Something happened to one fighter.
    Battle(FighterId, FighterEvent),
    BattleEnded(BattleEnding),
    BattleLeft,
    Saga(SagaEvent),
    StructureWrecked(BuiltStructure),
    GoodsSet(GoodId, u32),
    Person(PersonId, PersonEvent),
    /// Someone made their save against a hazard.
    Withstood(PersonId),
    Recruited(Box<Person>),
    HandsSet(CrewJob, u32),
    SuppliesSet(u64),
    TakingsSet(DailyTotals),
    CluesFound(u64),
    Stowed(Item),
    Unstowed(usize),
}
