//! What the chronicle records.

use serde::{Deserialize, Serialize};

use super::person::{Absence, PersonId};
use super::story::Cast;
use crate::common::unbounded::Unbounded;
use crate::content::{HunterId, ItemId, StoryEventId, StrongholdId, StructureId, TieId, TraitId};

/// An entry of the chronicle. Definitions and people appear by id, and planets by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChronicleEntry {
    /// A planet was conquered.
    Conquered(String),
    /// A stronghold was revealed.
    Found {
        stronghold: StrongholdId,
        planet: String,
    },
    /// A stronghold was conquered.
    Stormed {
        stronghold: StrongholdId,
        planet: String,
    },
    /// A raid destroyed a structure.
    Wrecked {
        structure: StructureId,
        planet: String,
    },
    /// A raid found every structure protected.
    RaidBeaten,
    /// A raid took this much ore. Only the chronicles of older saves have it.
    Robbed(Unbounded<u64>),
    /// The wages could not be paid.
    Unpaid { unrest: u32 },
    /// The supplies ran out.
    Unfed { unrest: u32 },
    /// The party lost a battle.
    Beaten,
    /// A hunter set out for the first time.
    Hunted(HunterId),
    /// A hunter's boarders were beaten.
    Repelled(HunterId),
    /// This planet was given up to a hunter.
    GaveUp(String),
    /// A convoy was taken, with this much ore.
    Plundered(u32),
    /// A contract was met, and paid this much.
    Earned(u32),
    /// A contract ran out, and this bond was lost.
    Forfeited(u32),
    /// The lead on this planet went cold.
    WentCold(String),
    /// A story event was answered.
    Met {
        event: StoryEventId,
        choice: usize,
        is_success: bool,
        by: String,
        /// Who had each role, with whoever acted as `name`.
        cast: Cast,
        planet: String,
    },
    /// The event that waited on this planet was never reached.
    Missed { event: StoryEventId, planet: String },
    /// Someone joined the company.
    Joined(PersonId),
    /// Someone earned a mark.
    Marked(PersonId, TraitId),
    /// What the first did in battle tied them to the second.
    Tied([PersonId; 2], TieId),
    /// Someone went from the company.
    Went(PersonId, Absence),
    /// A captive was brought back.
    Freed(PersonId),
    /// A rare item was won.
    Won(ItemId),
}
