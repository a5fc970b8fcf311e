//! Begins a boss's phases as its health falls.

use super::Battlefield;
use super::context::BattleContext;
use crate::common::board::Side;
use crate::content::{Condition, Phase};
use crate::state::{FighterEvent, FighterId};

impl<'a> Battlefield<'a, '_> {
    /// Lists the phases that a boss has begun, in order.
    pub fn phases_begun(
        self,
        id: FighterId,
    ) -> impl DoubleEndedIterator<Item = &'a Phase> + use<'a> {
        let phases = self.foe(id).map_or(&[][..], |foe| &foe.phases);
        phases.iter().take(self.fighter(id).phases.into())
    }

    /// Whether a fighter is a boss.
    pub fn is_boss(self, id: FighterId) -> bool {
        self.foe(id).is_some_and(|foe| foe.is_boss())
    }

    fn due_phase(self) -> Option<(FighterId, &'a Phase)> {
        self.standing(Side::Foes).find_map(|id| {
            let phase = self
                .foe(id)?
                .phases
                .get(usize::from(self.fighter(id).phases))?;
            self.meets_condition(&Condition::Hurt(phase.health), id, id)
                .then_some((id, phase))
        })
    }
}

impl BattleContext<'_, '_> {
    pub(super) fn begin_phases(&mut self) -> Option<()> {
        while let Some((boss, phase)) = self.field()?.due_phase()
            && self.may_trigger()
        {
            self.emit(boss, FighterEvent::PhaseBegan);
            self.scatter(&phase.features, None)?;
            self.suffer(boss, &phase.does)?;
        }
        Some(())
    }
}
