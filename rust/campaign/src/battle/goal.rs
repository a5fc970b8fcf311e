//! The rules of each [`Goal`]: what meets an objective, and what fails it. A new goal needs an arm
//! in each match here, and its progress line in `view/battle/objective.rs`.
#![deny(
    clippy::wildcard_enum_match_arm,
    reason = "a new goal must say what decides it"
)]

use super::context::BattleContext;
use super::{Battlefield, Board};
use crate::common::board::{Place, Shape, Side};
use crate::content::{Catalogue, FeatureId, FoeId, Goal, ObjectiveDef};
use crate::state::{BoardEvent, FighterEvent, FighterId, MoveId, ObjectiveState};

impl<'a> Battlefield<'a, '_> {
    /// Returns the battle's objective, and how it stands.
    pub fn objective(self) -> Option<(&'a ObjectiveDef, ObjectiveState)> {
        let objective = self.battle.objective.as_ref()?;
        Some((
            self.content.battle.objectives.by_id(&objective.id)?,
            objective.state,
        ))
    }

    /// Returns the goal, while it is neither met nor failed.
    pub fn open_goal(self) -> Option<&'a Goal> {
        let (objective, state) = self.objective()?;
        (state == ObjectiveState::Open).then_some(&objective.goal)
    }

    /// Returns the place of the feature or the foe that the open goal is about.
    pub fn goal_place(self) -> Option<Place> {
        match self.open_goal()? {
            Goal::Destroy(feature) | Goal::Protect(feature) | Goal::Free { feature, .. } => {
                self.find_feature(feature)
            }
            Goal::Beat(kind) => Some(self.fighter(self.find_foe(kind)?).place()),
            Goal::HoldOut | Goal::Cross => None,
        }
    }

    /// Returns the place that the foes try to strike and the party to guard.
    pub(super) fn guarded_place(self) -> Option<Place> {
        self.find_feature(self.open_goal()?.guarded_feature()?)
    }

    /// Whether making a move from where they are on `board` takes a fighter toward the goal.
    pub(super) fn works_on_goal(self, board: &Board, id: FighterId, action: &MoveId) -> bool {
        match self.open_goal() {
            // Guarding the captive and freeing them must be a choice.
            Some(Goal::Free { .. }) => {
                let mut beside = board.place_of(id).neighbours();
                *action != MoveId::Defend && beside.any(|place| Some(place) == self.goal_place())
            }
            Some(Goal::Cross) => has_a_way_through(board, id),
            Some(Goal::Destroy(_) | Goal::HoldOut | Goal::Protect(_) | Goal::Beat(_)) | None => {
                false
            }
        }
    }

    /// Returns the ore that the objective has earned.
    pub(crate) fn objective_reward(self) -> u64 {
        let met = self
            .objective()
            .filter(|&(_, state)| state == ObjectiveState::Met);
        met.map_or(0, |(objective, _)| {
            self.at_danger(&objective.reward).unsigned_abs()
        })
    }

    fn find_feature(self, kind: &FeatureId) -> Option<Place> {
        let mut features = self.battle.features.iter();
        features
            .find(|feature| feature.kind == *kind)
            .map(|feature| feature.place)
    }

    fn find_foe(self, kind: &FoeId) -> Option<FighterId> {
        self.side(Side::Foes)
            .find(|&id| self.foe(id).is_some_and(|foe| foe.id == *kind))
    }

    fn goal_verdict(self) -> Option<ObjectiveState> {
        let worked = self.battle.objective.as_ref()?.turns_worked;
        let (is_met, is_failed) = match self.open_goal()? {
            Goal::Destroy(_) => (self.goal_place().is_none(), false),
            Goal::HoldOut => (false, false),
            Goal::Protect(_) => (false, self.goal_place().is_none()),
            Goal::Free { turns, .. } => (worked >= *turns, self.goal_place().is_none()),
            Goal::Beat(kind) => {
                let officer = self.find_foe(kind).map(|id| self.fighter(id));
                (
                    officer.is_none_or(|officer| officer.is_out),
                    officer.is_some_and(|officer| officer.has_fled()),
                )
            }
            Goal::Cross => {
                let (board, mut party) = (self.board(), self.standing(Side::Party));
                (party.any(|id| has_a_way_through(&board, id)), false)
            }
        };
        if is_failed {
            Some(ObjectiveState::Failed)
        } else {
            (is_met || self.are_foes_broken() || self.standing(Side::Foes).next().is_none())
                .then_some(ObjectiveState::Met)
        }
    }
}

/// Whether one of the party stands at the front of a lane that is empty on the foes' board.
fn has_a_way_through(board: &Board, id: FighterId) -> bool {
    let cell = board.place_of(id).cell;
    let lane = Shape::Lane.around(cell.on(Side::Foes));
    cell.rank() == 0 && lane.iter().all(|ahead| board.is_open(ahead))
}

impl BattleContext<'_, '_> {
    /// Counts the turn that a fighter has just taken toward the goal, if it was in the right place.
    pub(super) fn work_on_goal(&mut self, id: FighterId, action: &MoveId) -> Option<()> {
        let field = self.field()?;
        if !field.fighter(id).is_out && field.works_on_goal(&field.board(), id, action) {
            self.emit_board(BoardEvent::ObjectiveAdvanced);
        }
        Some(())
    }

    pub(super) fn check_goal(&mut self) -> Option<()> {
        let field = self.field()?;
        match field
            .goal_verdict()
            .filter(|_| field.standing(Side::Party).next().is_some())
        {
            Some(state) => self.decide_goal(state),
            None => Some(()),
        }
    }

    /// Decides the goal if its time runs out before the next turn.
    pub(super) fn check_deadline(&mut self) -> Option<()> {
        let field = self.field()?;
        let next = field.turn_order().first().map(|&id| field.fighter(id).next);
        let deadline = field.objective().and_then(|(objective, _)| objective.ticks);
        let is_up = next
            .zip(deadline)
            .is_some_and(|(next, deadline)| next > deadline.into());
        let Some(goal) = field
            .open_goal()
            .filter(|_| is_up && field.result().is_none())
        else {
            return Some(());
        };
        let (state, officer) = match goal {
            Goal::HoldOut | Goal::Protect(_) => (ObjectiveState::Met, None),
            Goal::Destroy(_) | Goal::Free { .. } | Goal::Cross => (ObjectiveState::Failed, None),
            Goal::Beat(kind) => (ObjectiveState::Failed, field.find_foe(kind)),
        };
        self.decide_goal(state)?;
        officer
            .into_iter()
            .for_each(|officer| self.emit(officer, FighterEvent::Fled));
        self.check_morale()
    }

    fn decide_goal(&mut self, state: ObjectiveState) -> Option<()> {
        let (objective, _) = self.field()?.objective()?;
        self.emit_board(BoardEvent::ObjectiveDecided(state));
        let mut joining = objective
            .reinforcements
            .iter()
            .filter(|_| state == ObjectiveState::Failed);
        joining.try_for_each(|kind| self.summon(kind))
    }
}
