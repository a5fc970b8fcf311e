//! Has the foes break and run once a fight is decided.

use super::Battlefield;
use super::context::BattleContext;
use crate::common::board::Side;
use crate::common::tables::Pool;
use crate::state::{FighterEvent, ObjectiveState};

/// The foes break when they have no more than this share of their health left between them.
const BREAKING_PERCENT: i64 = 30;

impl Battlefield<'_, '_> {
    /// The foes run if the objective is met or their boss is beaten. Without a boss, they run when
    /// one of them is beaten, little of their health is left, and they no longer outnumber the party.
    pub(super) fn are_foes_broken(self) -> bool {
        let foes = || self.side(Side::Foes);
        if self
            .battle
            .objective
            .as_ref()
            .is_some_and(|objective| objective.state == ObjectiveState::Met)
        {
            return true;
        }
        if foes().any(|id| self.is_boss(id)) {
            return !self.standing(Side::Foes).any(|id| self.is_boss(id));
        }
        let left: i64 = self.standing(Side::Foes).map(|id| self.health(id)).sum();
        let whole: i64 = foes().map(|id| self.pool(id, Pool::Health).1).sum();
        foes().any(|id| self.fighter(id).is_out && !self.fighter(id).has_fled())
            && 100 * left <= BREAKING_PERCENT * whole
            && self.standing(Side::Foes).count() <= self.standing(Side::Party).count()
    }
}

impl BattleContext<'_, '_> {
    pub(super) fn check_morale(&mut self) -> Option<()> {
        let field = self.field()?;
        if field.standing(Side::Party).next().is_some() && field.are_foes_broken() {
            for id in Vec::from_iter(field.standing(Side::Foes)) {
                self.emit(id, FighterEvent::Routed);
            }
        }
        Some(())
    }
}
