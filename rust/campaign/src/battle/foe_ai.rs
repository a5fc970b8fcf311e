//! Chooses a foe's step, and its next move from its list of habits.

use kernel::dice::Dice;

use super::Battlefield;
use super::context::BattleContext;
use crate::common::board::{Cell, Place, Side};
use crate::common::streams::Stream;
use crate::content::{Aim, Goal};
use crate::state::{FighterEvent, FighterId};

impl BattleContext<'_, '_> {
    /// Has a foe take its free step, and then choose its next move from there.
    pub(super) fn step_and_choose(&mut self, id: FighterId) -> Option<()> {
        if let Some(to) = self.field()?.foe_step(id) {
            self.emit(id, FighterEvent::Walked(to));
            self.arrive(id)?;
        }
        self.choose_intent(id)
    }

    /// Picks the foe's first usable habit as its next move. A windup delays the foe's turn, and so
    /// does the rule that the party gets a turn between seeing a blow and taking it.
    pub(super) fn choose_intent(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let Some(foe) = field.foe(id).filter(|_| !field.fighter(id).is_out) else {
            return Some(());
        };
        let mut dice = field.choosing_dice(id);
        let chosen = foe.habits.iter().enumerate().find_map(|(index, habit)| {
            Some((habit, field.try_habit(id, index, habit, &mut dice).ok()?))
        });
        let Some((habit, intent)) = chosen else {
            return Some(());
        };
        let mut next = field.fighter(id).next + field.windup(id, &habit.action);
        if habit.action.target.is_hostile() {
            let choices = field
                .standing(Side::Party)
                .map(|member| field.next_choice_of(member));
            next = next.max(choices.min().unwrap_or_default());
        }
        self.emit(id, FighterEvent::TurnBegan);
        self.emit(id, FighterEvent::Committed(intent.action.clone()));
        self.emit(id, FighterEvent::Scheduled(next));
        self.emit(id, FighterEvent::Intended(Some(intent)));
        Some(())
    }
}

impl Battlefield<'_, '_> {
    /// A foe chooses with dice of its own, so that a preview shows the choice that it will make.
    pub(super) fn choosing_dice(self, id: FighterId) -> Dice {
        let when = [
            self.campaign.battles().into(),
            id.0 as i64,
            self.fighter(id).turns.into(),
        ];
        Stream::FoeChoice.dice_at(self.campaign.world_seed(), &when)
    }

    /// Returns the cell that a foe steps to, or `None` if it stays. It gets off hazards and out of
    /// its friends' blows, keeps to its role's rank, and lines up if it strikes straight ahead.
    fn foe_step(self, id: FighterId) -> Option<Cell> {
        let foe = self
            .foe(id)
            .filter(|_| !self.fighter(id).is_out && !self.is_pinned(id))?;
        let (board, here) = (self.board(), self.fighter(id).place());
        let threatened = self.threatened_places(&board);
        let strikes_ahead = foe
            .habits
            .iter()
            .any(|habit| habit.action.aim == Aim::Ahead);
        let holds_lanes = matches!(self.open_goal(), Some(Goal::Cross));
        let lanes_from = |side, place: Place| {
            let others = self.standing(side).filter(|&other| other != id);
            others
                .map(|other| self.fighter(other).cell.lane().abs_diff(place.cell.lane()))
                .min()
        };
        let discomfort = |&place: &Place| {
            (
                board.feature_at(place).is_some_and(|feature| {
                    feature.is_hazard() && (place != here || !feature.each_turn.is_empty())
                }),
                threatened.contains(place),
                holds_lanes && lanes_from(Side::Foes, place) == Some(0),
                lanes_from(Side::Party, place).filter(|_| strikes_ahead),
                place.cell.rank().abs_diff(foe.role.rank()),
            )
        };
        let open = here.neighbours().filter(|&place| board.is_open(place));
        let best = [here].into_iter().chain(open).min_by_key(discomfort)?;
        (best != here).then_some(best.cell)
    }
}
