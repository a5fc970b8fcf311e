//! A named person. Only what was chosen is stored; scores come again from the seed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::roll::{Luck, Roll};
use crate::common::tables::{Calling, Race, Scores, Skill};
use crate::common::unbounded::Unbounded;

/// Made only by [`crate::person::creation::construct`], so always legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub(crate) name: String,
    pub(crate) race: Race,
    pub(crate) calling: Calling,
    pub(crate) seed: Unbounded<i64>,
    pub(crate) spend: Scores,
    pub(crate) learned: BTreeSet<Skill>,
}

impl Character {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn race(&self) -> Race {
        self.race
    }

    pub fn calling(&self) -> Calling {
        self.calling
    }

    pub fn seed(&self) -> i64 {
        self.seed.0
    }

    pub fn attributes(&self) -> Scores {
        Roll::new(self.seed.0).scores_with(&self.spend)
    }

    /// What the character learned and what their race grants.
    pub fn skills(&self) -> BTreeSet<Skill> {
        let granted = self.race.rules().granted_skills;
        self.learned.iter().chain(granted).copied().collect()
    }

    pub(crate) fn luck(&self) -> Luck {
        Roll::new(self.seed.0).luck
    }
}
