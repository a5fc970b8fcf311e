//! Where a person is, and what they do there.

use serde::{Deserialize, Serialize};

use crate::common::tables::{Post, Skill};
use crate::worldgen::Chunk;

/// A person's job in the company.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assignment {
    /// Sails the ship. The best seamanship here speeds the fleet.
    Core,
    /// Runs the camp, which improves rests and shares the person's tags with the company.
    Camp,
    /// Oversees production on this planet.
    Site(Chunk),
    /// Is away looking for clues.
    Mission,
    /// Produces supplies on this planet.
    Settlement(Chunk),
    /// Lands and fights with the leader.
    Party,
    /// Trains this skill.
    Training(Skill),
    /// Speeds up those in training.
    Teaching,
    /// Collects dues from this planet, and protects it from raids.
    Governance(Chunk),
}

impl Assignment {
    /// Returns the kind of assignment, without its planet or skill.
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

    /// Returns the planet where the work is done, or `None` if it is not on one.
    pub fn planet(self) -> Option<Chunk> {
        match self {
            Self::Site(chunk) | Self::Settlement(chunk) | Self::Governance(chunk) => Some(chunk),
            _ => None,
        }
    }

    /// Whether the person travels with the ship.
    pub fn is_aboard(self) -> bool {
        self.planet().is_none() && self != Self::Mission
    }
}
