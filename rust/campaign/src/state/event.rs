//! Everything that can happen to a campaign.

use serde::{Deserialize, Serialize};

use super::Built;
use super::battle::{Battle, Ending, FighterId, Incident};
use super::company::Takings;
use super::landing::Effort;
use super::person::{Change, Item, Person, PersonId};
use super::saga::Twist;
use crate::common::motion::Mover;
use crate::common::tables::Job;
use crate::worldgen::{Charted, Chunk, PlanetId};

/// Something that happened. Applying it needs no rule and no dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The fleet moved or changed course; on a surface, the leader did.
    Moved(Mover),
    TimePassed {
        ticks: u32,
    },
    Landed(Chunk),
    TookOff,
    Worked(Option<Effort>),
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
    Charted(PlanetId, Charted),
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
        built: Built,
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
    Battle(FighterId, Incident),
    BattleEnded(Ending),
    BattleLeft,
    Saga(Twist),
    StructureWrecked(Built),
    GoodsSet(String, u32),
    Person(PersonId, Change),
    /// Someone made their save against a hazard.
    Withstood(PersonId),
    Recruited(Box<Person>),
    HandsSet(Job, u32),
    SuppliesSet(u64),
    TakingsSet(Takings),
    CluesFound(u64),
    Stowed(Item),
    Unstowed(usize),
}
