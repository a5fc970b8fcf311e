//! A battle in progress, and everyone in it.

mod event;
mod objective;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::event::FighterEvent;
pub use self::objective::{BattleCause, BattleEnding, BattleResult};
use super::person::PersonId;
use crate::common::tables::{MAX_FOES, MAX_PARTY_SIZE, Skill};
use crate::common::unbounded::Unbounded;
use crate::content::{FoeId, GoodId, StatusId, TechniqueId};

pub const MAX_FIGHTERS: usize = MAX_PARTY_SIZE + MAX_FOES;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    pub cause: BattleCause,
    pub danger: u32,
    pub now: u32,
    /// The party, and then the foes.
    pub fighters: Vec<Fighter>,
    /// Whose turn it is.
    pub actor: FighterId,
    /// Each turn has its own dice.
    pub(crate) turns: u32,
    pub(crate) failed_escapes: u32,
    pub(crate) is_bribe_spurned: bool,
    pub(crate) ore_before: Unbounded<u64>,
    /// The foes whose places on the stage others have taken.
    pub(crate) replaced: Vec<Fighter>,
    /// Set once it is over. The battle stays until the player leaves it.
    pub ending: Option<BattleEnding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FighterId(pub usize);

/// One of the two sides of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Party,
    Foes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub who: FighterKind,
    /// The tick of their next turn.
    pub next: u32,
    /// Each with the tick at which it runs out, if it does.
    pub statuses: BTreeMap<StatusId, Option<u32>>,
    /// What a foe will do at its next turn, or the slow move that one of the party has begun.
    pub intent: Option<Intent>,
    pub is_out: bool,
    turns: u32,
    /// For each move, how often it has been used and on which of their turns it last was.
    used: Vec<(MoveId, u32, u32)>,
    pub(crate) blows_dealt: u32,
    pub(crate) blows_taken: u32,
    /// Ore taken from the other side.
    pub(crate) stolen: Unbounded<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterKind {
    /// Their health is the person's own. The rest is how they arrived, to tell their growth by.
    Person {
        id: PersonId,
        deeds: usize,
        progress: BTreeMap<Skill, u64>,
    },
    Foe {
        kind: FoeId,
        wounds: i64,
        has_fled: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub action: MoveId,
    pub target: Option<FighterId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveId {
    Tackle,
    Defend,
    Technique(TechniqueId),
    Good(GoodId),
    Habit(usize),
}

impl Side {
    /// The side that this one fights.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Party => Self::Foes,
            Self::Foes => Self::Party,
        }
    }
}

impl Fighter {
    pub(crate) fn new(kind: FighterKind, next: u32) -> Self {
        Self {
            who: kind,
            next,
            statuses: BTreeMap::new(),
            intent: None,
            is_out: false,
            turns: 0,
            used: Vec::new(),
            blows_dealt: 0,
            blows_taken: 0,
            stolen: Unbounded(0),
        }
    }

    pub fn person(&self) -> Option<PersonId> {
        match self.who {
            FighterKind::Person { id, .. } => Some(id),
            FighterKind::Foe { .. } => None,
        }
    }

    pub fn side(&self) -> Side {
        match self.who {
            FighterKind::Person { .. } => Side::Party,
            FighterKind::Foe { .. } => Side::Foes,
        }
    }

    pub fn is_foe(&self) -> bool {
        self.side() == Side::Foes
    }

    pub(crate) fn has_fled(&self) -> bool {
        matches!(self.who, FighterKind::Foe { has_fled: true, .. })
    }

    pub(crate) fn times_used(&self, action: &MoveId) -> u32 {
        self.used
            .iter()
            .find(|(id, ..)| id == action)
            .map_or(0, |&(_, times, _)| times)
    }

    /// How many more of their turns must begin before the move is ready.
    pub(crate) fn cooldown_left(&self, action: &MoveId, cooldown: u8) -> u32 {
        let last = self
            .used
            .iter()
            .find(|(id, ..)| id == action)
            .filter(|_| cooldown > 0);
        last.map_or(0, |&(.., turn)| {
            (turn + u32::from(cooldown) + 1).saturating_sub(self.turns)
        })
    }
}
