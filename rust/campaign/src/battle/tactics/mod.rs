//! Chooses the party's step and move, for the bot and for Auto. It tries each of them on a copy of
//! the board, and knows only what the screen shows.
//!
//! `situation` reads the battle once, `gain` scores what a move achieves, and `exposure` scores the
//! blows that would then land.

mod exposure;
mod gain;
mod situation;

use self::gain::Trial;
use self::situation::Situation;
use super::{BattleCommand, Battlefield};
use crate::common::board::Cell;
use crate::state::MoveId;

/// Scores are in hundredths of a point of health.
type Score = i64;

/// What a player takes into account. Leaving something out measures what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attention {
    /// Whether they step, and shove with a purpose.
    pub position: bool,
    /// Whether they see what the foes will do.
    pub intents: bool,
    /// Whether they make joint moves.
    pub bonds: bool,
}

impl Attention {
    /// Takes everything into account.
    pub const FULL: Self = Self {
        position: true,
        intents: true,
        bonds: true,
    };
    /// Only trades blows.
    pub const NONE: Self = Self {
        position: false,
        intents: false,
        bonds: false,
    };
}

impl Default for Attention {
    fn default() -> Self {
        Self::FULL
    }
}

/// Returns the actor's best turn: perhaps a step, and then a move. Once the battle is over, it is
/// `Leave`.
pub fn plan<'a>(field: Battlefield<'a, '_>, attention: Attention) -> Vec<BattleCommand> {
    if field.battle.ending.is_some() {
        return vec![BattleCommand::Leave];
    }
    let here = field.fighter(field.battle.actor).cell;
    let situation = Situation::new(field, attention);
    let is_joint = |id: &MoveId| field.partner_in(field.battle.actor, id) != Ok(None);
    let (joint, solo): (Vec<_>, Vec<_>) = field.known_moves().into_iter().partition(is_joint);
    let usable =
        |field: Battlefield<'a, '_>, id: &MoveId| Some((field.usable_move(id).ok()?, id.clone()));
    let moves = Vec::from_iter(solo.iter().filter_map(|id| usable(field, id)));
    let steps = Cell::all()
        .filter(|&cell| attention.position && cell != here && field.check_step(cell).is_ok());
    let mut best = (Score::MIN, here, BattleCommand::Run);
    for cell in [here].into_iter().chain(steps) {
        let battle = field.battle.after_step(cell);
        let field = Battlefield {
            battle: &battle,
            ..field
        };
        let stepped = Trial::after_step(&situation, field);
        // Whether a joint move can be made depends on the step.
        let joint = joint.iter().filter(|_| attention.bonds);
        let joint = Vec::from_iter(joint.filter_map(|id| usable(field, id)));
        for (action, id) in moves.iter().chain(&joint) {
            let prepared = stepped.preparing(id, action);
            for target in field.useful_targets(id, action) {
                let score = prepared.score(id, action, target);
                if score > best.0 {
                    best = (
                        score,
                        cell,
                        BattleCommand::Use {
                            action: id.clone(),
                            target,
                        },
                    );
                }
            }
        }
    }
    let (_, cell, command) = best;
    (cell != here)
        .then_some(BattleCommand::Step(cell))
        .into_iter()
        .chain([command])
        .collect()
}
