//! Chooses a foe's next move from its list of habits.

use super::Battlefield;
use super::context::BattleContext;
use crate::content::{Habit, TargetPreference};
use crate::state::{FighterEvent, FighterId, Intent, MoveId};

impl BattleContext<'_, '_> {
    /// Picks the foe's first usable habit as its next move. A windup delays the foe's turn.
    pub(super) fn choose_intent(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let Some(foe) = field.foe(id).filter(|_| !field.fighter(id).is_out) else {
            return Some(());
        };
        for (index, habit) in foe.habits.iter().enumerate() {
            let field = self.field()?;
            let action = MoveId::Habit(index);
            let targets = field.targets_of_habit(id, &action, habit);
            let next = field.fighter(id).next + field.windup(id, &habit.action);
            if targets.is_empty() || !self.dice.chance(habit.chance.map_or(100, u32::from)) {
                continue;
            }
            let target = self.dice.pick(&targets).copied();
            self.emit(id, FighterEvent::TurnBegan);
            self.emit(id, FighterEvent::Committed(action.clone()));
            self.emit(id, FighterEvent::Scheduled(next));
            self.emit(id, FighterEvent::Intended(Some(Intent { action, target })));
            break;
        }
        Some(())
    }
}

impl Battlefield<'_, '_> {
    /// Lists the foe's equally preferred targets for a habit. It is empty if the habit can't be
    /// used now.
    fn targets_of_habit(self, id: FighterId, action: &MoveId, habit: &Habit) -> Vec<FighterId> {
        let fighter = self.fighter(id);
        // The turn that it is choosing for has not been counted yet.
        let is_ready = fighter.cooldown_left(action, habit.action.cooldown) <= 1
            && habit
                .uses
                .is_none_or(|uses| fighter.times_used(action) < uses.into())
            && habit
                .when
                .iter()
                .all(|condition| self.meets_condition(condition, id, id));
        let mut targets = if is_ready {
            self.in_reach(id, habit.action.target)
        } else {
            Vec::new()
        };
        targets.retain(|&target| {
            habit
                .on
                .as_ref()
                .is_none_or(|condition| self.meets_condition(condition, target, id))
        });
        let appeal = |target| match habit.picks {
            TargetPreference::Any => 0,
            TargetPreference::Weakest => -self.health(target),
            TargetPreference::Strongest => self.health(target),
        };
        let most = targets.iter().copied().map(appeal).max();
        targets.retain(|&target| Some(appeal(target)) == most);
        targets
    }
}
