//! Where a person is, and what they do there.

use serde::{Deserialize, Serialize};

use crate::common::tables::{Post, Skill};
use crate::worldgen::Chunk;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assignment {
    Core,
    Camp,
    Site(Chunk),
    Mission,
    Settlement(Chunk),
    Party,
    Training(Skill),
    Teaching,
    Governance(Chunk),
}

impl Assignment {
    pub fn post(self) -> Post {
        match self {
            Self::Core => Post::Core,
            Self::Camp => Post::Camp,
            Self::Site(_) => Post::Site,
            Self::Mission => Post::Mission,
            Self::Settlement(_) => Post::Settlement,
            Self::Party => Post::Party,
            Self::Training(_) => Post::Training,
            Self::Teaching => Post::Teaching,
            Self::Governance(_) => Post::Governance,
        }
    }

    pub fn planet(self) -> Option<Chunk> {
        match self {
            Self::Site(chunk) | Self::Settlement(chunk) | Self::Governance(chunk) => Some(chunk),
            _ => None,
        }
    }

    pub fn is_aboard(self) -> bool {
        self.planet().is_none() && self != Self::Mission
    }
}
