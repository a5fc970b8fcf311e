//! The state of the campaign's story, which is called the saga, and the events that change it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::chronicle::ChronicleEntry;
use super::story::{Encounter, Rehearsal, Sequel};
use crate::common::refusal::SagaRefusal;
use crate::common::tables::CampaignEnding;
use crate::content::{
    Catalogue, Content, DEFAULT_DIFFICULTY, DifficultyDef, DifficultyId, StrongholdDef,
    StrongholdId,
};
use crate::worldgen::Chunk;

/// The state of the story: the pursuit, the strongholds, the current story event and the ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saga {
    pub difficulty: DifficultyId,
    /// How close the Margrave is. At `CAUGHT_PURSUIT` the campaign is lost.
    pub pursuit: u32,
    /// How many raids have come.
    pub raids: u32,
    /// How near the crew is to mutiny. It rises each dawn that they go unpaid or unfed, and
    /// otherwise falls.
    pub unrest: u32,
    /// The strongholds found so far, each with its chunk.
    pub strongholds: Vec<(StrongholdId, Chunk)>,
    /// The leads that have not gone cold.
    pub leads: Vec<Lead>,
    /// The story event in progress, if any.
    pub encounter: Option<Encounter>,
    /// The tick at which the last story event began.
    pub last_encounter_at: Option<u64>,
    /// The flags that stories have set.
    pub flags: BTreeSet<String>,
    /// The events that are scheduled, oldest first.
    pub sequels: Vec<Sequel>,
    /// Only a scenario has one, and a scenario is never saved.
    #[serde(skip)]
    pub rehearsal: Option<Rehearsal>,
    /// How the campaign ended, or `None` while it goes on.
    pub fate: Option<CampaignEnding>,
    /// The chronicle's entries, oldest first, each with its day.
    pub annals: Vec<(u64, ChronicleEntry)>,
}

/// Word that someone on a world knows where a lieutenant is. Taking the world finds out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    pub stronghold: StrongholdId,
    pub planet: Chunk,
    /// The tick at which it goes cold.
    pub cold_at: u64,
}

/// Something that happened in the campaign's story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SagaEvent {
    /// The difficulty was chosen.
    DifficultySet(DifficultyId),
    /// The pursuit became this value.
    PursuitSet(u32),
    /// The unrest became this value.
    UnrestSet(u32),
    /// A raid came.
    Raided,
    /// A stronghold was found in this chunk.
    Revealed(StrongholdId, Chunk),
    /// The leads became these.
    LeadsSet(Vec<Lead>),
    /// A story event began or was answered, or for `None` was left.
    Encounter(Option<Box<Encounter>>),
    /// A story event began at this tick.
    EncounterTimed(u64),
    /// A flag was set, or for `false` cleared.
    FlagSet(String, bool),
    /// An event was scheduled.
    Scheduled(Box<Sequel>),
    /// The sequel at this index began, or was dropped.
    Unscheduled(usize),
    /// A writer began to try a story.
    RehearsalBegan(Rehearsal),
    /// An entry was added to the chronicle, on this day.
    Written(u64, ChronicleEntry),
    /// The campaign ended. Only the first ending counts.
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
            leads: Vec::new(),
            encounter: None,
            last_encounter_at: None,
            flags: BTreeSet::new(),
            sequels: Vec::new(),
            rehearsal: None,
            fate: None,
            annals: Vec::new(),
        }
    }
}

impl Saga {
    /// Returns the difficulty's definition, or `None` if its mod is off.
    pub fn difficulty<'a>(&self, content: &'a Content) -> Option<&'a DifficultyDef> {
        content.saga.difficulties.by_id(&self.difficulty)
    }

    /// Returns the stronghold that has been found in `chunk`, or `None` if there is none.
    pub fn stronghold_at<'a>(
        &self,
        content: &'a Content,
        chunk: Chunk,
    ) -> Option<&'a StrongholdDef> {
        let (id, _) = self.strongholds.iter().find(|(_, site)| *site == chunk)?;
        content.saga.strongholds.by_id(id)
    }

    /// Returns how many battles the party has lost.
    pub(crate) fn defeats(&self) -> usize {
        self.annals
            .iter()
            .filter(|(_, entry)| *entry == ChronicleEntry::Beaten)
            .count()
    }

    /// Checks that the story lets the company sail, land and give orders.
    ///
    /// # Errors
    ///
    /// Fails if the campaign has ended, or a story event is in progress.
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
            SagaEvent::LeadsSet(leads) => self.leads = leads,
            SagaEvent::Encounter(encounter) => {
                self.encounter = encounter.map(|encounter| *encounter)
            }
            SagaEvent::EncounterTimed(tick) => self.last_encounter_at = Some(tick),
            SagaEvent::FlagSet(flag, true) => _ = self.flags.insert(flag),
            SagaEvent::FlagSet(flag, false) => _ = self.flags.remove(&flag),
            SagaEvent::Scheduled(sequel) => self.sequels.push(*sequel),
            SagaEvent::Unscheduled(index) => {
                if index < self.sequels.len() {
                    self.sequels.remove(index);
                }
            }
            SagaEvent::RehearsalBegan(rehearsal) => self.rehearsal = Some(rehearsal),
            SagaEvent::Written(day, entry) => self.annals.push((day, entry)),
            SagaEvent::Ended(ending) => self.fate = self.fate.or(Some(ending)),
        }
    }
}
