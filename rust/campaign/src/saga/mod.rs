//! The campaign's arc. Clues lead to the Margrave's strongholds (`hunt`) while his pursuit and the
//! company's needs close in (`pressure`), and things are met on the way (`encounter`).

mod annal;
pub mod chronicle;
pub(crate) mod consequence;
pub mod encounter;
pub mod encounter_view;
mod guidance;
pub(crate) mod hunt;
pub mod pressure;

use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

pub use self::annal::{Annal, Notice};
use self::encounter::Encounter;
pub use self::guidance::Objective;
use crate::content::{Catalogue, Content, DEFAULT_DIFFICULTY, DifficultyDef, StrongholdDef};
use crate::people::PersonId;
use crate::pipeline::Turn;
use crate::sky::Chunk;
use crate::state::Campaign;
pub use crate::tables::{Fate, Occasion};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saga {
    pub difficulty: String,
    /// At [`pressure::CAUGHT`] he has you.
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

/// Why the saga doesn't allow a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum Balk {
    Ended,
    Unanswered,
    NothingToAnswer,
    NoSuchChoice,
    Needs(Text),
    UnknownDifficulty(String),
    AlreadyUnderWay,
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

    pub(crate) fn apply(&mut self, twist: &Twist) {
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

impl Balk {
    pub fn text(&self) -> Text {
        match self {
            Self::Ended => text!("This campaign has ended."),
            Self::Unanswered => text!("There is a matter to settle first."),
            Self::NothingToAnswer => text!("Nothing is waiting for that answer."),
            Self::NoSuchChoice => text!("There is no such choice."),
            Self::Needs(what) => text!("Needs {what}.", what = what.clone()),
            Self::UnknownDifficulty(id) => {
                text!("There is no difficulty {id}.", id = Text::quoted(id))
            }
            Self::AlreadyUnderWay => text!("The difficulty is chosen before casting off."),
        }
    }
}

/// Gives a new campaign what its origin begins with.
pub(crate) fn begin(content: &Content, campaign: &mut Campaign) {
    let gifts = content
        .origin(campaign.origin_id())
        .into_iter()
        .flat_map(|it| &it.begins_with);
    let mut turn = Turn::new(content, campaign);
    gifts.for_each(|gift| consequence::befall(&mut turn, PersonId::LEADER, gift));
}

pub(crate) fn check_difficulty(
    content: &Content,
    campaign: &Campaign,
    id: &str,
) -> Result<(), Balk> {
    content
        .saga
        .difficulties
        .by_id(id)
        .ok_or_else(|| Balk::UnknownDifficulty(id.to_owned()))?;
    let is_fresh = campaign.clock().ticks() == 0 && campaign.battles() == 0;
    is_fresh.then_some(()).ok_or(Balk::AlreadyUnderWay)
}
