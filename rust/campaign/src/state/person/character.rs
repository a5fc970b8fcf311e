//! What was chosen when a person was created. Attribute scores are not stored, but rolled again
//! from the seed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::roll::{Luck, Roll};
use crate::common::tables::{Scores, Skill};
use crate::common::unbounded::Unbounded;
use crate::content::{CallingDef, CallingId, Content, RaceDef, RaceId};

/// The choices that a person was created with. Only [`crate::person::creation::construct`] hands
/// one out, so it is always legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub(crate) name: String,
    pub(crate) race: RaceId,
    pub(crate) calling: CallingId,
    pub(crate) seed: Unbounded<i64>,
    /// The points added to each rolled attribute.
    pub(crate) spend: Scores,
    /// The skills that were picked at creation.
    pub(crate) learned: BTreeSet<Skill>,
    /// The seed of the face, if one was chosen. Otherwise the face comes from `seed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) face: Option<Unbounded<u32>>,
}

impl Character {
    /// Returns the full name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the id of the race.
    pub fn race(&self) -> &RaceId {
        &self.race
    }

    /// Returns the id of the calling.
    pub fn calling(&self) -> &CallingId {
        &self.calling
    }

    /// Returns the race, or a stand-in if `content` lacks it.
    pub fn race_in<'a>(&self, content: &'a Content) -> &'a RaceDef {
        content.races.or_stand_in(&self.race)
    }

    /// Returns the calling, or a stand-in if `content` lacks it.
    pub fn calling_in<'a>(&self, content: &'a Content) -> &'a CallingDef {
        content.callings.or_stand_in(&self.calling)
    }

    /// Returns the seed that the attributes and starting traits come from.
    pub fn seed(&self) -> i64 {
        self.seed.0
    }

    /// Returns the rolled attributes with the spent points added.
    pub fn attributes(&self) -> Scores {
        Roll::new(self.seed.0).scores_with(&self.spend)
    }

    /// Returns the starting skills: those picked, and those that the race grants.
    pub fn skills(&self, content: &Content) -> BTreeSet<Skill> {
        let granted = &self.race_in(content).granted_skills;
        self.learned.iter().chain(granted).copied().collect()
    }

    pub(crate) fn luck(&self) -> Luck {
        Roll::new(self.seed.0).luck
    }
}
