//! How far the campaign's arc has come, and the events that move it on.

use serde::{Deserialize, Serialize};

use super::person::PersonId;
use crate::common::refusal::Balk;
use crate::common::tables::Fate;
use crate::content::{Catalogue, Content, DEFAULT_DIFFICULTY, DifficultyDef, StrongholdDef};
use crate::worldgen::Chunk;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saga {
    pub difficulty: String,
    /// At [`crate::strategy::pursuit::CAUGHT`] he has you.
    pub pursuit: u32,
    pub raids: u32,
    /// Dawns unpaid or unfed, less those since that were neither.
    pub unrest: u32,
    /// Those found so far, by id, and where they are.
    pub strongholds: Vec<(String, Chunk)>,
    pub encounter: Option<Encounter>,
    pub fate: Option<Fate>,
    /// Oldest first, each with its day.
    pub annals: Vec<(u64, Annal)>,
}

/// An event being met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub event: String,
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub choice: usize,
    pub is_success: bool,
    pub by: PersonId,
}

/// An entry of the chronicle. Definitions appear by id, and planets and people by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Annal {
    Conquered(String),
    Found {
        stronghold: String,
        planet: String,
    },
    Stormed {
        stronghold: String,
        planet: String,
    },
    Wrecked {
        structure: String,
        planet: String,
    },
    RaidBeaten,
    Robbed(u64),
    Unpaid {
        unrest: u32,
    },
    Unfed {
        unrest: u32,
    },
    Beaten,
    Met {
        event: String,
        choice: usize,
        is_success: bool,
        by: String,
    },
}

/// The events that happen to the saga.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Twist {
    DifficultySet(String),
    PursuitSet(u32),
    UnrestSet(u32),
    Raided,
    Revealed(String, Chunk),
    Encounter(Option<Encounter>),
    Written(u64, Annal),
    Ended(Fate),
}

impl Default for Saga {
    fn default() -> Self {
        Self {
            difficulty: DEFAULT_DIFFICULTY.into(),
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

    pub fn stronghold_at<'a>(
        &self,
        content: &'a Content,
        chunk: Chunk,
    ) -> Option<&'a StrongholdDef> {
        let (id, _) = self.strongholds.iter().find(|(_, place)| *place == chunk)?;
        content.saga.strongholds.by_id(id)
    }

    pub fn defeats(&self) -> usize {
        self.annals
            .iter()
            .filter(|(_, it)| *it == Annal::Beaten)
            .count()
    }

    /// Whether the company may sail, land and give orders.
    pub fn check_free(&self) -> Result<(), Balk> {
        match (self.fate, &self.encounter) {
            (Some(_), _) => Err(Balk::Ended),
            (_, Some(_)) => Err(Balk::Unanswered),
            _ => Ok(()),
        }
    }

    pub(super) fn apply(&mut self, twist: &Twist) {
        match twist.clone() {
            Twist::DifficultySet(id) => self.difficulty = id,
            Twist::PursuitSet(pursuit) => self.pursuit = pursuit,
            Twist::UnrestSet(unrest) => self.unrest = unrest,
            Twist::Raided => self.raids += 1,
            Twist::Revealed(id, chunk) => self.strongholds.push((id, chunk)),
            Twist::Encounter(encounter) => self.encounter = encounter,
            Twist::Written(day, annal) => self.annals.push((day, annal)),
            Twist::Ended(fate) => self.fate = self.fate.or(Some(fate)),
        }
    }
}
