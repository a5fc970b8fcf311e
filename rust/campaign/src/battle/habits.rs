//! Decides whether a foe uses one of its habits now, and if not, why not.

use kernel::dice::Dice;

use super::Battlefield;
use crate::content::{Condition, Habit, TargetPreference};
use crate::state::{FighterId, Intent, MoveId};

/// Why a foe passes over a habit.
#[derive(Clone, Copy, Debug)]
pub enum Hindrance<'a> {
    /// The battle's danger is below its `least_danger`.
    TooSafe,
    UsedUp,
    /// It is ready after this many more of the foe's turns.
    Cooling(u32),
    /// This condition of its `when` is not true of the foe.
    Unmet(&'a Condition),
    /// There is no one whom the move could be for.
    NoTarget,
    /// Its `on` is true of none of those whom the move could be for.
    NoTargetMeets(&'a Condition),
    /// The roll for its `chance` failed.
    Unlucky,
    /// Its shape can't be laid on a target from where the foe stands.
    OutOfReach,
}

/// What a foe makes of one of its habits.
#[derive(Clone, Debug)]
pub struct HabitVerdict<'a> {
    /// How it would be aimed if its turn came and its `chance` fell well, or what rules it out.
    pub aim: Result<Intent, Hindrance<'a>>,
    /// Whether it is the foe's next move.
    pub is_chosen: bool,
    /// The percentage of such turns on which it is chosen, however the dice fall.
    pub share: u32,
}

impl<'a> Battlefield<'a, '_> {
    /// Says what a foe that is about to choose makes of each of its habits, in order.
    pub fn weigh_habits(self, id: FighterId) -> Vec<HabitVerdict<'a>> {
        const WHOLE: u32 = 1_000_000;
        let habits = self.foe(id).map_or(&[][..], |foe| &foe.habits);
        let (mut dice, mut has_chosen, mut left) = (self.choosing_dice(id), false, WHOLE);
        let weigh = |(index, habit): (usize, &'a Habit)| {
            let tried = (!has_chosen).then(|| self.try_habit(id, index, habit, &mut dice));
            let chosen = tried.and_then(Result::ok);
            let is_chosen = chosen.is_some();
            let aim = chosen.map_or_else(|| self.aim_with_luck(id, index, habit), Ok);
            let share = aim.as_ref().map_or(0, |_| left * chance_of(habit) / 100);
            has_chosen |= is_chosen;
            left -= share;
            HabitVerdict {
                aim,
                is_chosen,
                share: (100 * share + WHOLE / 2) / WHOLE,
            }
        };
        habits.iter().enumerate().map(weigh).collect()
    }

    /// Returns the foe's next move if it takes up this habit, and rolls for its `chance`.
    pub(super) fn try_habit(
        self,
        id: FighterId,
        index: usize,
        habit: &'a Habit,
        dice: &mut Dice,
    ) -> Result<Intent, Hindrance<'a>> {
        let action = MoveId::Habit(index);
        let targets = self.targets_of_habit(id, &action, habit)?;
        require(dice.chance(chance_of(habit)), Hindrance::Unlucky)?;
        self.aim_habit(id, action, habit, &targets, dice)
            .ok_or(Hindrance::OutOfReach)
    }

    fn aim_with_luck(
        self,
        id: FighterId,
        index: usize,
        habit: &'a Habit,
    ) -> Result<Intent, Hindrance<'a>> {
        let action = MoveId::Habit(index);
        let targets = self.targets_of_habit(id, &action, habit)?;
        self.aim_habit(id, action, habit, &targets, &mut self.choosing_dice(id))
            .ok_or(Hindrance::OutOfReach)
    }

    /// Lists the foe's equally preferred targets for a habit. There is at least one.
    fn targets_of_habit(
        self,
        id: FighterId,
        action: &MoveId,
        habit: &'a Habit,
    ) -> Result<Vec<FighterId>, Hindrance<'a>> {
        let fighter = self.fighter(id);
        let is_dangerous_enough = u32::from(habit.least_danger) <= self.battle.danger;
        require(is_dangerous_enough, Hindrance::TooSafe)?;
        let has_uses = (habit.uses).is_none_or(|uses| fighter.times_used(action) < uses.into());
        require(has_uses, Hindrance::UsedUp)?;
        // The turn that it is choosing for has not been counted yet.
        let wait = (fighter.cooldown_left(action, habit.action.cooldown)).saturating_sub(1);
        require(wait == 0, Hindrance::Cooling(wait))?;
        for condition in &habit.when {
            let is_met = self.meets_condition(condition, id, id);
            require(is_met, Hindrance::Unmet(condition))?;
        }
        let mut targets = self.in_reach(id, action, &habit.action);
        require(!targets.is_empty(), Hindrance::NoTarget)?;
        if let Some(condition) = &habit.on {
            targets.retain(|&target| self.meets_condition(condition, target, id));
            require(!targets.is_empty(), Hindrance::NoTargetMeets(condition))?;
        }
        let appeal = |target| match habit.picks {
            TargetPreference::Any => 0,
            TargetPreference::Weakest => -self.health(target),
            TargetPreference::Strongest => self.health(target),
        };
        let most = targets.iter().copied().map(appeal).max();
        targets.retain(|&target| Some(appeal(target)) == most);
        Ok(targets)
    }
}

fn chance_of(habit: &Habit) -> u32 {
    habit.chance.map_or(100, |chance| chance.min(100).into())
}

fn require(is_so: bool, otherwise: Hindrance) -> Result<(), Hindrance> {
    if is_so { Ok(()) } else { Err(otherwise) }
}
