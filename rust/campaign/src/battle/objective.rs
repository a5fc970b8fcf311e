//! Every rule that depends on why a battle is fought or on how it came out.
#![deny(
    clippy::wildcard_enum_match_arm,
    reason = "a new cause or result must say what it does"
)]

use super::Battlefield;
use crate::common::board::Side;
use crate::common::motion::MotionState;
use crate::content::Milestone;
use crate::state::{BattleCause, BattleResult, ChronicleEntry, CommandContext, Event, HunterTask};
use crate::strategy::{convoys, hunters, pursuit};
use crate::worldgen::terrain::LANDING_SPOT;

/// Content could make a fight that neither side can win. After this many turns, the party loses.
const MAX_TURNS: u32 = 1000;
/// A defeat costs the company's ore divided by this.
const DEFEAT_ORE_DIVISOR: u64 = 3;

impl BattleCause {
    /// Whether the foes are ready before the party is.
    pub(super) fn surprises_party(self) -> bool {
        match self {
            Self::Hunter(_) => true,
            Self::Guards { .. } | Self::Convoy(_) | Self::Skirmish => false,
        }
    }

    /// Whether the foes leave anything. A hunter leaves nothing, so that it can't be farmed.
    pub(super) fn has_loot(self) -> bool {
        match self {
            Self::Hunter(_) => false,
            Self::Guards { .. } | Self::Convoy(_) | Self::Skirmish => true,
        }
    }

    /// The ore that is won besides what the foes carry.
    pub(super) fn prize(self, result: BattleResult, danger: u32) -> u64 {
        match self {
            Self::Convoy(_) if result.removes_foes() => convoys::cargo(danger).into(),
            Self::Convoy(_) | Self::Hunter(_) | Self::Guards { .. } | Self::Skirmish => 0,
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
            Self::Escaped | Self::Bribed => None,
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
        BattleCause::Hunter(index) => drive_off(context, index, result),
        BattleCause::Convoy(home) if result.removes_foes() => convoys::mark_taken(context, home),
        BattleCause::Convoy(_) | BattleCause::Skirmish => {}
    }
}

/// Returns how many hours a hunter is out of the hunt after a battle.
pub fn hours_bought(result: BattleResult) -> u32 {
    match result {
        BattleResult::Victory => 30,
        BattleResult::Bribed | BattleResult::Defeat => 14,
        BattleResult::Escaped => 3,
    }
}

fn drive_off(context: &mut CommandContext, index: usize, result: BattleResult) {
    let Some(hunter) = context.campaign().hunt().hunters.get(index).cloned() else {
        return;
    };
    let task = match result {
        BattleResult::Escaped => HunterTask::Crippled,
        BattleResult::Victory | BattleResult::Bribed | BattleResult::Defeat => {
            HunterTask::Refitting
        }
    };
    hunters::give_task(context, &hunter, task, None, hours_bought(result));
    if result == BattleResult::Victory {
        context.add_to_chronicle(ChronicleEntry::Repelled(hunter.id));
    }
}

/// Moves the party when the player leaves a finished battle: the beaten are carried aboard, and
/// those who ran are back at the ship.
pub(super) fn on_left(context: &mut CommandContext, cause: BattleCause, result: BattleResult) {
    let is_landed = context.campaign().landing().is_some();
    match result {
        BattleResult::Defeat => {
            if is_landed {
                context.emit(Event::TookOff);
            }
            pursuit::defeated(context, matches!(cause, BattleCause::Hunter(_)));
        }
        BattleResult::Escaped if is_landed => {
            context.emit(Event::Moved(MotionState::at(LANDING_SPOT)))
        }
        BattleResult::Victory | BattleResult::Bribed | BattleResult::Escaped => {}
    }
}
