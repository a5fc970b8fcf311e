//! How far the campaign's arc has come, and the events that move it on.

use serde::{Deserialize, Serialize};

use super::person::PersonId;
use crate::common::refusal::SagaRefusal;
use crate::common::tables::CampaignEnding;
use crate::common::unbounded::Unbounded;
use crate::content::{
    Catalogue, Content, DEFAULT_DIFFICULTY, DifficultyDef, DifficultyId, StoryEventId,
    StrongholdDef, StrongholdId, StructureId,
};
use crate::worldgen::Chunk;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saga {
    pub difficulty: DifficultyId,
    /// At [`crate::strategy::pursuit::CAUGHT_PURSUIT`] he has you.
    pub pursuit: u32,
    pub raids: u32,
    /// Dawns unpaid or unfed, less those since that were neither.
    pub unrest: u32,
    /// Those found so far, by id, and where they are.
    pub strongholds: Vec<(StrongholdId, Chunk)>,
    pub encounter: Option<Encounter>,
    pub fate: Option<CampaignEnding>,
    /// Oldest first, each with its day.
    pub annals: Vec<(u64, ChronicleEntry)>,
}

/// An event being met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub event: StoryEventId,
    pub answer: Option<EncounterAnswer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncounterAnswer {
    pub choice: usize,
    pub is_success: bool,
    pub by: PersonId,
}

/// An entry of the chronicle. Definitions appear by id, and planets and people by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChronicleEntry {
    Conquered(String),
    Found {
        stronghold: StrongholdId,
        planet: String,
    },
    Stormed {
        stronghold: StrongholdId,
        planet: String,
    },
    Wrecked {
        structure: StructureId,
        planet: String,
    },
    RaidBeaten,
    Robbed(Unbounded<u64>),
    Unpaid {
        unrest: u32,
    },
    Unfed {
        unrest: u32,
    },
    Beaten,
    Met {
        event: StoryEventId,
        choice: usize,
        is_success: bool,
        by: String,
    },
}

/// The events that happen to the saga.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SagaEvent {
    DifficultySet(DifficultyId),
    PursuitSet(u32),
    UnrestSet(u32),
    Raided,
    Revealed(StrongholdId, Chunk),
    Encounter(Option<Encounter>),
    Written(u64, ChronicleEntry),
    Ended(CampaignEnding),
}

impl Default for Saga {
    fn default() -> Self {
        Self {
            difficulty: DEFAULT_DIFFICULTY,
            pursuit: 0,
            raids: 0,
            unrest: 0,
            strongholds: Vec::new(),
            encounter: None,
            fate: None,
            annals: Vec::new(),
        }
    }
}

impl Saga {
    pub fn difficulty<'a>(&self, content: &'a Content) -> Option<&'a DifficultyDef> {
        content.saga.difficulties.by_id(&self.difficulty)
    }

    pub(crate) fn stronghold_at<'a>(
        &self,
        content: &'a Content,
        chunk: Chunk,
    ) -> Option<&'a StrongholdDef> {
        let (id, _) = self.strongholds.iter().find(|(_, site)| *site == chunk)?;
        content.saga.strongholds.by_id(id)
    }

    pub(crate) fn defeats(&self) -> usize {
        self.annals
            .iter()
            .filter(|(_, entry)| *entry == ChronicleEntry::Beaten)
            .count()
    }

    /// Whether the company may sail, land and give orders.
    pub(crate) fn check_can_act(&self) -> Result<(), SagaRefusal> {
        match (self.fate, &self.encounter) {
            (Some(_), _) => Err(SagaRefusal::Ended),
            (_, Some(_)) => Err(SagaRefusal::Unanswered),
            _ => Ok(()),
        }
    }

    pub(super) fn apply(&mut self, event: &SagaEvent) {
        match event.clone() {
            SagaEvent::DifficultySet(id) => self.difficulty = id,
            SagaEvent::PursuitSet(pursuit) => self.pursuit = pursuit,
            SagaEvent::UnrestSet(unrest) => self.unrest = unrest,
            SagaEvent::Raided => self.raids += 1,
            SagaEvent::Revealed(id, chunk) => self.strongholds.push((id, chunk)),
            SagaEvent::Encounter(encounter) => self.encounter = encounter,
            SagaEvent::Written(day, entry) => self.annals.push((day, entry)),
            SagaEvent::Ended(ending) => self.fate = self.fate.or(Some(ending)),
        }
    }
}
