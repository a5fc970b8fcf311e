//! A battle in progress, and everyone in it.

mod board;
mod event;
mod objective;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::board::{BoardEvent, Feature};
pub use self::event::FighterEvent;
pub use self::objective::{BattleCause, BattleEnding, Objective, ObjectiveState, Reinforcements};
use super::person::PersonId;
use crate::common::board::{Cell, Offset, Place, Side};
use crate::common::tables::{MAX_FOES, MAX_PARTY_SIZE, Skill};
use crate::common::unbounded::Unbounded;
use crate::content::{
    ArenaId, FoeId, GoodId, ItemId, Milestone, PerkId, StatusId, TechniqueId, TieId, TraitId,
};

/// The most fighters in a battle at once: the party, an ally, and the foes.
pub const MAX_FIGHTERS: usize = MAX_PARTY_SIZE + 1 + MAX_FOES;

/// The saved state of a battle. The rules read it through [`crate::battle::Battlefield`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    pub cause: BattleCause,
    pub danger: u32,
    /// The current tick of the battle's clock.
    pub now: u32,
    /// The party, and then the foes.
    pub fighters: Vec<Fighter>,
    /// Whose turn it is.
    pub actor: FighterId,
    /// Where the actor began their turn, if they have stepped.
    pub stepped_from: Option<Cell>,
    /// What is on the board besides the fighters, at most one to a cell.
    pub features: Vec<Feature>,
    /// The ground that it is fought on. Without one, it looks like the place where the company is.
    pub arena: Option<ArenaId>,
    pub objective: Option<Objective>,
    pub reinforcements: Option<Reinforcements>,
    /// How many turns have come so far. It seeds each command's dice.
    pub(crate) turns: u32,
    pub(crate) failed_escapes: u32,
    /// Whether the foes have refused a bribe.
    pub(crate) is_bribe_spurned: bool,
    /// The company's ore when the battle began.
    pub(crate) ore_before: Unbounded<u64>,
    /// How many entries the chronicle had then.
    pub(crate) annals_before: usize,
    /// The beaten foes whose slots were taken by summoned ones. They still count for loot.
    pub(crate) replaced: Vec<Fighter>,
    /// Set once it is over. The battle stays until the player leaves it.
    pub ending: Option<BattleEnding>,
}

/// An index into [`Battle::fighters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FighterId(pub usize);

/// One party member or foe in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    /// Which person or kind of foe this is.
    pub who: FighterKind,
    /// Where they are on their side's board. No two of a side share a cell, even when they are out.
    pub cell: Cell,
    /// The cells whose blows they take, until their next turn.
    pub covers: Vec<Cell>,
    /// How many of a boss's phases have begun.
    pub phases: u8,
    /// The tick of their next turn.
    pub next: u32,
    /// Their statuses, each with the tick at which it expires if it has one.
    pub statuses: BTreeMap<StatusId, Option<u32>>,
    /// What a foe will do at its next turn, or the slow move that one of the party has begun.
    pub intent: Option<Intent>,
    /// Whether they have fallen or fled.
    pub is_out: bool,
    /// How many of their own turns have begun. Cooldowns are counted in these.
    pub(crate) turns: u32,
    /// For each move, how often it has been used and on which of their turns it last was.
    used: Vec<(MoveId, u32, u32)>,
    pub(crate) blows_dealt: u32,
    pub(crate) blows_taken: u32,
    /// Ore taken from the other side.
    pub(crate) stolen: Unbounded<u64>,
    /// Who last damaged them with a move.
    pub(crate) last_struck_by: Option<FighterId>,
    /// How many foes have fallen in their turns.
    pub(crate) kills: u32,
    /// What they have been seen to do, each with the friend whom it concerned.
    pub(crate) acts: Vec<(Milestone, Option<PersonId>)>,
    /// How often each of their reactions has happened.
    reacted: Vec<(ReactionSource, usize, u32)>,
}

/// What gives a person a reaction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReactionSource {
    Perk(PerkId),
    Item(ItemId),
    Trait(TraitId),
    Tie(TieId),
}

/// Whether a fighter is a party member or a foe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterKind {
    /// A party member, whose health is stored on the person. `deeds` and `progress` are the length
    /// of their history and their skill progress when the battle began, so that the ending can show
    /// what they gained.
    Person {
        id: PersonId,
        deeds: usize,
        progress: BTreeMap<Skill, u64>,
    },
    /// A foe. `wounds` is the health that it has lost.
    Foe {
        kind: FoeId,
        wounds: i64,
        has_fled: bool,
    },
}

/// A move together with its chosen target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub action: MoveId,
    pub target: Option<Target>,
    /// The cells that a foe's blow will land on, as seen from wherever the foe is by then. It is
    /// empty for a move that goes to its target.
    pub aim: Vec<Offset>,
}

/// Whom or where a move is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a target is a fighter's id, or {side, cell: {lane, rank}} with a lane and a rank from 0 to 2"
)]
pub enum Target {
    Fighter(FighterId),
    Cell(Place),
}

/// Names a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveId {
    /// The basic attack.
    Tackle,
    Defend,
    Technique(TechniqueId),
    Good(GoodId),
    /// One of a foe's own moves, by its index.
    Habit(usize),
}

impl Target {
    /// Returns the fighter, or `None` for a cell.
    pub fn fighter(self) -> Option<FighterId> {
        match self {
            Self::Fighter(id) => Some(id),
            Self::Cell(_) => None,
        }
    }
}

impl Fighter {
    pub(crate) fn new(kind: FighterKind, cell: Cell, next: u32) -> Self {
        Self {
            who: kind,
            cell,
            covers: Vec::new(),
            phases: 0,
            next,
            statuses: BTreeMap::new(),
            intent: None,
            is_out: false,
            turns: 0,
            used: Vec::new(),
            blows_dealt: 0,
            blows_taken: 0,
            stolen: Unbounded(0),
            last_struck_by: None,
            kills: 0,
            acts: Vec::new(),
            reacted: Vec::new(),
        }
    }

    /// Returns the person's id, or `None` for a foe.
    pub fn person(&self) -> Option<PersonId> {
        match self.who {
            FighterKind::Person { id, .. } => Some(id),
            FighterKind::Foe { .. } => None,
        }
    }

    /// Returns the side that they fight on.
    pub fn side(&self) -> Side {
        match self.who {
            FighterKind::Person { .. } => Side::Party,
            FighterKind::Foe { .. } => Side::Foes,
        }
    }

    /// Returns where they are.
    pub fn place(&self) -> Place {
        self.cell.on(self.side())
    }

    /// Whether they fight against the party.
    pub fn is_foe(&self) -> bool {
        self.side() == Side::Foes
    }

    /// Whether this is a foe that ran away.
    pub(crate) fn has_fled(&self) -> bool {
        matches!(self.who, FighterKind::Foe { has_fled: true, .. })
    }

    pub(crate) fn times_used(&self, action: &MoveId) -> u32 {
        self.used
            .iter()
            .find(|(id, ..)| id == action)
            .map_or(0, |&(_, times, _)| times)
    }

    /// How often the reaction at `index` of `source` has happened.
    pub(crate) fn times_reacted(&self, source: &ReactionSource, index: usize) -> u32 {
        let mut reacted = self.reacted.iter();
        reacted
            .find(|(other, other_index, _)| other == source && *other_index == index)
            .map_or(0, |&(.., times)| times)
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
