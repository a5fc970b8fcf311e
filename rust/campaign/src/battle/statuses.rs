//! Adds, triggers and removes battle statuses.

use kernel::effects::GrantKind;

use super::context::BattleContext;
use super::move_effects::MoveHit;
use crate::content::{Catalogue, Move, MoveEffect, StatusDef, StatusId};
use crate::state::{FighterEvent, FighterId};

impl BattleContext<'_, '_> {
    pub(crate) fn add_status(&mut self, id: FighterId, status: &StatusId) -> Option<()> {
        let field = self.field()?;
        let is_immune = field
            .stats(id)
            .resolved
            .has(GrantKind::Defence, status.as_str());
        if let Some(status) = field
            .content
            .battle
            .statuses
            .by_id(status)
            .filter(|_| !is_immune)
        {
            let until = status
                .ticks
                .map(|ticks| field.battle.now + u32::from(ticks));
            self.emit(id, FighterEvent::StatusGained(status.id.clone(), until));
        }
        Some(())
    }

    /// Applies the chosen `effects` of each of `bearer`'s statuses to `target`.
    pub(crate) fn react(
        &mut self,
        bearer: FighterId,
        target: FighterId,
        effects: fn(&StatusDef) -> &[MoveEffect],
    ) -> Option<()> {
        let action = &Move::default();
        let statuses: Vec<_> = self.field()?.statuses(bearer).collect();
        for status in statuses
            .into_iter()
            .filter(|status| !effects(status).is_empty())
        {
            if !self.field()?.fighter(target).is_out && self.trigger(bearer, &status.id) {
                self.apply_effects(
                    MoveHit {
                        user: bearer,
                        action,
                        target,
                        is_reaction: true,
                    },
                    effects(status),
                )?;
            }
        }
        Some(())
    }

    pub(crate) fn end_statuses(
        &mut self,
        id: FighterId,
        ends: impl Fn(&StatusDef) -> bool,
    ) -> Option<()> {
        let ended: Vec<_> = self
            .field()?
            .statuses(id)
            .filter(|status| ends(status))
            .collect();
        ended
            .into_iter()
            .for_each(|status| self.emit(id, FighterEvent::StatusLost(status.id.clone())));
        Some(())
    }

    pub(crate) fn expire_statuses(&mut self) -> Option<()> {
        let field = self.field()?;
        let of = |id| {
            let statuses = field.fighter(id).statuses.iter();
            let expired =
                statuses.filter(|(_, until)| until.is_some_and(|until| until < field.battle.now));
            expired.map(move |(status, _)| (id, status.clone()))
        };
        for (id, status) in Vec::from_iter(field.everyone().flat_map(of)) {
            self.emit(id, FighterEvent::StatusLost(status));
        }
        Some(())
    }
}
