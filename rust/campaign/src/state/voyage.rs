//! The ship's modules, its chart, and its dealings with ports and convoys.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::PersonId;
use crate::common::motion::{LEAGUE, MotionState, Point};
use crate::common::route::Stop;
use crate::common::tables::MAX_MODULES;
use crate::content::{Catalogue, Content, DEFAULT_SHIP, ModuleId, ShipDef, ShipId};
use crate::worldgen::Chunk;

/// The most points that the wake keeps. Beyond that, every other one is dropped.
const MAX_WAKE_POINTS: usize = 256;

/// What the ship carries, and what the company remembers of the sky.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voyage {
    /// The ship that was chosen, or `None` if none was, which leaves the default.
    pub ship: Option<ShipId>,
    pub modules: Vec<FittedModule>,
    /// The tick until which the ship passes for another.
    pub disguised_until: u64,
    /// The tick until which the ship sails at double speed.
    pub dashing_until: u64,
    /// The middle of the smoke that the ship has laid, and the tick at which it clears.
    pub smoke: Option<Stop>,
    /// The tick until which the patrols have nothing new to report.
    pub reported_until: u64,
    /// The chunks that the chart shows.
    pub explored: BTreeSet<Chunk>,
    pub contracts: Vec<Contract>,
    /// What can be done only once at each world, or with its ship, and has been.
    pub deeds: BTreeSet<(Chunk, Deed)>,
    /// Points on the way that the ship has come, oldest first.
    pub wake: Vec<Point>,
}

/// A module on the ship.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FittedModule {
    pub id: ModuleId,
    /// Who runs it. Nobody runs two.
    pub operator: PersonId,
    /// The tick from which it can be used again.
    pub ready_at: u64,
}

/// Something that can be done only once at a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    HeardRumour,
    TookContract,
    /// Its convoy has been taken.
    Plundered,
    /// It has been given up to a hunter, and its port is closed.
    GivenUp,
}

/// A job that a port pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contract {
    pub job: Job,
    /// The ore that is put up on taking it, and comes back only with the reward.
    pub bond: u32,
    pub reward: u32,
    /// The tick by which it must be done.
    pub due: u64,
}

/// What a contract asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    /// Bring the ship over this world.
    Deliver(Chunk),
    /// Conquer this world.
    Liberate(Chunk),
    /// Take any convoy.
    Prize,
}

/// Something that happened to the ship, or in its dealings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VoyageEvent {
    ShipChosen(ShipId),
    /// A module was fitted or used, or changed hands.
    Fitted(FittedModule),
    Unfitted(ModuleId),
    Disguised {
        until: u64,
    },
    Dashing {
        until: u64,
    },
    SmokeLaid(Stop),
    /// A patrol saw the ship. None reports it again until this tick.
    Reported {
        until: u64,
    },
    Explored(Vec<Chunk>),
    ContractTaken(Contract),
    /// The contract at this index was met or ran out.
    ContractEnded(usize),
    Did(Chunk, Deed),
}

impl Voyage {
    /// Returns the id of the ship that is sailed.
    pub fn ship_id(&self) -> ShipId {
        self.ship.clone().unwrap_or(DEFAULT_SHIP)
    }

    /// Returns the ship's definition. The default ship stands in for one whose mod is off.
    pub fn ship<'a>(&self, content: &'a Content) -> Option<&'a ShipDef> {
        let chosen = content.ships.by_id(&self.ship_id());
        chosen.or_else(|| content.ships.by_id(&DEFAULT_SHIP))
    }

    /// Returns how many modules the ship has room for.
    pub fn module_slots(&self, content: &Content) -> usize {
        self.ship(content)
            .map_or(MAX_MODULES, |ship| ship.module_slots.into())
    }

    /// Whether `deed` has been done at the world in `chunk`.
    pub fn has_done(&self, chunk: Chunk, deed: Deed) -> bool {
        self.deeds.contains(&(chunk, deed))
    }

    /// Returns a module, or `None` if the ship doesn't have it.
    pub fn module(&self, id: &ModuleId) -> Option<&FittedModule> {
        self.modules.iter().find(|module| module.id == *id)
    }

    pub(super) fn extend_wake(&mut self, fleet: MotionState) {
        let position = fleet.position;
        let spacing = if fleet.is_at_rest() {
            LEAGUE / 10
        } else {
            LEAGUE / 2
        };
        if self
            .wake
            .last()
            .is_some_and(|last| last.is_within(spacing, position))
        {
            return;
        }
        if self.wake.len() >= MAX_WAKE_POINTS {
            self.wake = self.wake.iter().step_by(2).copied().collect();
        }
        self.wake.push(position);
    }

    pub(super) fn apply(&mut self, event: &VoyageEvent) {
        match event.clone() {
            VoyageEvent::ShipChosen(id) => self.ship = Some(id),
            VoyageEvent::Fitted(module) => {
                match self.modules.iter_mut().find(|old| old.id == module.id) {
                    Some(old) => *old = module,
                    None => self.modules.push(module),
                }
            }
            VoyageEvent::Unfitted(id) => self.modules.retain(|module| module.id != id),
            VoyageEvent::Disguised { until } => self.disguised_until = until,
            VoyageEvent::Dashing { until } => self.dashing_until = until,
            VoyageEvent::SmokeLaid(smoke) => self.smoke = Some(smoke),
            VoyageEvent::Reported { until } => self.reported_until = until,
            VoyageEvent::Explored(chunks) => self.explored.extend(chunks),
            VoyageEvent::ContractTaken(contract) => self.contracts.push(contract),
            VoyageEvent::ContractEnded(index) => {
                if index < self.contracts.len() {
                    self.contracts.remove(index);
                }
            }
            VoyageEvent::Did(chunk, deed) => _ = self.deeds.insert((chunk, deed)),
        }
    }
}
