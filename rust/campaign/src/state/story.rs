//! The story event in progress, and those that are scheduled.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::person::PersonId;
use crate::common::tables::BattleResult;
use crate::content::{Moment, SiteId, StoryEventId};
use crate::worldgen::Chunk;

/// Who has each role in a story.
pub type Cast = BTreeMap<String, PersonId>;

/// A story event in progress, and the player's answer once it is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub event: StoryEventId,
    pub occasion: Occasion,
    pub cast: Cast,
    /// The name of the world where it happens, or of the nearest.
    pub planet: String,
    pub answer: Option<EncounterAnswer>,
}

/// Which choice the player made, whether it succeeded, and who acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncounterAnswer {
    pub choice: usize,
    pub is_success: bool,
    pub by: PersonId,
}

/// What has just happened, when a story event begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occasion {
    pub moment: Moment,
    /// The kind of site that was taken.
    pub site: Option<SiteId>,
    /// How the battle ended.
    pub battle: Option<BattleResult>,
    /// Who was down when it did.
    pub fallen: Vec<PersonId>,
}

/// An event that is to come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequel {
    pub event: StoryEventId,
    /// Who had each role earlier in the chain.
    pub cast: Cast,
    /// The tick from which it can happen, or `None` if it follows the event in progress directly.
    pub due: Option<u64>,
    /// Where it waits, if it does.
    pub rendezvous: Option<Rendezvous>,
}

/// The place on the map where a sequel waits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rendezvous {
    pub planet: Chunk,
    /// The tick at which it stops waiting.
    pub until: u64,
    /// The event that happens then.
    pub lapse: Option<StoryEventId>,
    /// Who is held there, if it is a prison.
    pub captive: Option<PersonId>,
}

/// How a story is played when its writer tries it: each sequel follows at once, wherever the ship is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rehearsal {
    /// Whether every skill test passes or fails. If left out, the dice decide.
    pub passes_tests: Option<bool>,
    /// Whether the ship misses every deadline, so that each `lapse` happens.
    pub is_late: bool,
}

impl Occasion {
    /// An occasion with no site or battle to it.
    pub fn at(moment: Moment) -> Self {
        Self {
            moment,
            site: None,
            battle: None,
            fallen: Vec::new(),
        }
    }
}
