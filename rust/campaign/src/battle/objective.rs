//! Every rule that depends on why a battle is fought or on how it came out.
#![deny(
    clippy::wildcard_enum_match_arm,
    reason = "a new cause or result must say what it does"
)]

use super::Battlefield;
use crate::common::board::Side;
use crate::common::motion::MotionState;
use crate::content::Milestone;
use crate::state::{BattleCause, BattleResult, CommandContext, Event, LANDING_SPOT};
use crate::strategy::pursuit;

/// Content could make a fight that neither side can win. After this many turns, the party loses.
const MAX_TURNS: u32 = 1000;
/// A defeat costs the company's ore divided by this.
const DEFEAT_ORE_DIVISOR: u64 = 3;

impl BattleCause {
    /// Whether the foes are ready before the party is.
    pub(super) fn surprises_party(self) -> bool {
        match self {
            Self::Ambush => true,
            Self::Guards { .. } | Self::Skirmish => false,
        }
    }
}

impl Battlefield<'_, '_> {
    /// How the battle has come out, or `None` while it goes on. The clock asks before every turn.
    /// A met objective routs the foes, so every victory ends with none of them standing.
    pub(super) fn result(self) -> Option<BattleResult> {
        let is_beaten = |side| self.standing(side).next().is_none();
        if is_beaten(Side::Party) {
            Some(BattleResult::Defeat)
        } else if is_beaten(Side::Foes) {
            Some(BattleResult::Victory)
        } else {
            (self.battle.turns >= MAX_TURNS).then_some(BattleResult::Defeat)
        }
    }
}

impl BattleResult {
    /// Whether the party takes what the foes carried.
    pub(super) fn wins_loot(self) -> bool {
        match self {
            Self::Victory => true,
            Self::Bribed | Self::Escaped | Self::Defeat => false,
        }
    }

    /// How much the company loses of the ore that it holds, apart from any bribe.
    pub(super) fn ore_lost(self, held: u64) -> u64 {
        match self {
            Self::Defeat => held / DEFEAT_ORE_DIVISOR,
            Self::Victory | Self::Bribed | Self::Escaped => 0,
        }
    }

    /// The milestone that each of the party reaches. A victory over foes who all fled is none.
    pub(super) fn milestone(self, has_beaten_a_foe: bool) -> Option<Milestone> {
        match self {
            Self::Victory => has_beaten_a_foe.then_some(Milestone::Victory),
            Self::Defeat => Some(Milestone::Defeat),
            Self::Escaped => Some(Milestone::Flight),
            Self::Bribed => None,
        }
    }

    /// Whether the foes are gone from where they stood.
    fn removes_foes(self) -> bool {
        match self {
            Self::Victory | Self::Bribed => true,
            Self::Escaped | Self::Defeat => false,
        }
    }
}

/// Changes the world outside the battle, at the moment when the battle ends.
pub(super) fn on_ended(context: &mut CommandContext, cause: BattleCause, result: BattleResult) {
    match cause {
        BattleCause::Guards { planet, point } => {
            if result.removes_foes() {
                context.emit(Event::GuardsGone {
                    planet: planet.planet_id(),
                    point,
                });
            }
        }
        BattleCause::Ambush | BattleCause::Skirmish => {}
    }
}

/// Moves the party when the player leaves a finished battle: the beaten are carried aboard, and
/// those who ran are back at the ship.
pub(super) fn on_left(context: &mut CommandContext, result: BattleResult) {
    let is_landed = context.campaign().landing().is_some();
    match result {
        BattleResult::Defeat => {
            if is_landed {
                context.emit(Event::TookOff);
            }
            pursuit::defeated(context);
        }
        BattleResult::Escaped if is_landed => {
            context.emit(Event::Moved(MotionState::at(LANDING_SPOT)))
        }
        BattleResult::Victory | BattleResult::Bribed | BattleResult::Escaped => {}
    }
}
