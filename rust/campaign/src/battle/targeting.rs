//! Whom a move can be aimed at, and where an intended move will land.

use super::{Battlefield, Board, Impact};
use crate::common::board::{Cell, Place, PlaceSet, Side};
use crate::content::{Move, Targeting};
use crate::state::{FighterId, Intent, MoveId, Target};

/// Hostile moves with one target must be aimed at someone with this tag, if anyone has it.
const TAUNTING: &str = "taunting";
/// Hostile moves with one target can't be aimed at someone with this tag, unless no one else is
/// left.
const HIDDEN: &str = "hidden";

impl Battlefield<'_, '_> {
    /// Lists the valid values of `target` when the actor makes this move.
    pub fn target_options(self, id: &MoveId, action: &Move) -> Vec<Option<Target>> {
        let actor = self.battle.actor;
        let cells = Cell::all().map(|cell| cell.on(self.fighter(actor).side().opposite()));
        let fighters = self
            .in_reach(actor, id, action)
            .into_iter()
            .map(Target::Fighter);
        match action.target {
            Targeting::Itself | Targeting::Allies | Targeting::Foes => vec![None],
            Targeting::Ally | Targeting::Fallen => fighters.map(Some).collect(),
            Targeting::Cell => cells.map(Target::Cell).map(Some).collect(),
            Targeting::Foe => {
                let board = self.board();
                let breakable = cells
                    .filter(|&place| board.is_breakable(place) && action.damage_effect().is_some());
                fighters
                    .chain(breakable.map(Target::Cell))
                    .map(Some)
                    .collect()
            }
        }
    }

    /// As [`Self::target_options`], less the cells where the move would do nothing, or the same as
    /// at an earlier one.
    pub fn useful_targets(self, id: &MoveId, action: &Move) -> Vec<Option<Target>> {
        let (mut options, mut seen) = (self.target_options(id, action), Vec::new());
        if action.target == Targeting::Cell {
            let (actor, board) = (self.battle.actor, self.board());
            options.retain(|&target| {
                let places = board.impact(actor, action, target, &[]).places;
                let is_new = !seen.contains(&places);
                seen.push(places);
                is_new
                    && (action.leaves_a_feature()
                        || places
                            .iter()
                            .any(|place| board.victim(actor, place).is_some()))
            });
        }
        options
    }

    /// Lists the fighters whom `user`'s move is for, or could be aimed at.
    pub(crate) fn in_reach(self, user: FighterId, id: &MoveId, action: &Move) -> Vec<FighterId> {
        let side = self.fighter(user).side();
        let enemies = || self.standing(side.opposite());
        match action.target {
            Targeting::Itself => vec![user],
            Targeting::Ally if action.needs_another() => {
                self.standing(side).filter(|&ally| ally != user).collect()
            }
            Targeting::Ally | Targeting::Allies => self.standing(side).collect(),
            Targeting::Fallen => {
                let board = self.board();
                let can_rise = |&ally: &FighterId| {
                    let fighter = self.fighter(ally);
                    fighter.is_out
                        && !fighter.has_fled()
                        && board.obstacle_at(fighter.place()).is_none()
                };
                self.side(side).filter(can_rise).collect()
            }
            Targeting::Foes | Targeting::Cell => enemies().collect(),
            Targeting::Foe if *id == MoveId::Tackle => enemies().collect(),
            Targeting::Foe => {
                let priority = |enemy| {
                    let stats = self.stats(enemy);
                    (stats.has_tag(TAUNTING), !stats.has_tag(HIDDEN))
                };
                let most = enemies().map(priority).max();
                enemies()
                    .filter(|&enemy| Some(priority(enemy)) == most)
                    .collect()
            }
        }
    }

    /// Returns the target that an intended move goes to now. If the chosen fighter is out of
    /// reach, it is the first who is in reach.
    pub fn current_target(self, user: FighterId, action: &Move, intent: &Intent) -> Option<Target> {
        if !action.target.needs_chosen_target() || !intent.aim.is_empty() {
            return None;
        }
        if let Some(cell @ Target::Cell(_)) = intent.target {
            return Some(cell);
        }
        let reached = self
            .in_reach(user, &intent.action, action)
            .into_iter()
            .map(Target::Fighter);
        reached
            .clone()
            .find(|&target| Some(target) == intent.target)
            .or(reached.into_iter().next())
    }

    /// Returns where a fighter's intended move would land now, if it is a hostile one.
    pub fn intended_impact(self, board: &Board, id: FighterId) -> Option<Impact> {
        let (intent, action) = self
            .intended_move(id)
            .filter(|(_, action)| action.target.is_hostile())?;
        Some(board.impact(
            id,
            action,
            self.current_target(id, action, intent),
            &intent.aim,
        ))
    }

    /// Lists the cells of the party's board that a foe's next move would land on now.
    pub fn threatens(self, id: FighterId) -> Vec<Cell> {
        let impact = self
            .intended_impact(&self.board(), id)
            .filter(|_| self.battle.ending.is_none());
        let places = impact.unwrap_or_default().places.iter();
        places
            .filter(|place| place.side == Side::Party)
            .map(|place| place.cell)
            .collect()
    }

    /// Returns every place that some foe's next move would land on now.
    pub(super) fn threatened_places(self, board: &Board) -> PlaceSet {
        let impacts = self
            .standing(Side::Foes)
            .filter_map(|foe| self.intended_impact(board, foe));
        impacts.flat_map(|impact| impact.places.iter()).collect()
    }

    /// Returns the place that a target is at.
    pub fn place_of(self, target: Target) -> Place {
        match target {
            Target::Fighter(id) => self.fighter(id).place(),
            Target::Cell(place) => place,
        }
    }
}
