//! Moves fighters about the board: the free step, shoves and swaps, and covering a cell.

use super::context::BattleContext;
use super::push::{Push, Stop};
use super::{Battlefield, Board, Impact};
use crate::common::board::{Cell, Place};
use crate::common::refusal::{BattleRefusal, require};
use crate::content::{Definition, Milestone, MoveEffect, Trigger};
use crate::state::{FighterEvent, FighterId};

/// A fighter with this tag can't step.
const PINNED: &str = "pinned";

impl Battlefield<'_, '_> {
    /// Returns the cell where the actor began their turn.
    pub fn step_origin(self) -> Cell {
        self.battle
            .stepped_from
            .unwrap_or(self.fighter(self.battle.actor).cell)
    }

    /// Checks that the actor can end their step at `to`. Where they began is always allowed.
    ///
    /// # Errors
    ///
    /// Fails if the cell is too far or blocked, or if the actor or the friend there is pinned.
    pub fn check_step(self, to: Cell) -> Result<(), BattleRefusal> {
        let (actor, origin, board) = (self.battle.actor, self.step_origin(), self.board());
        if to == origin {
            return Ok(());
        }
        require(origin.is_beside(to), BattleRefusal::StepTooFar)?;
        require(!self.is_pinned(actor), BattleRefusal::Pinned)?;
        let place = to.on(self.fighter(actor).side());
        if let Some(obstacle) = board.obstacle_at(place) {
            return Err(BattleRefusal::CellBlocked(obstacle.name()));
        }
        match board
            .standing_at(place)
            .filter(|&friend| self.is_pinned(friend))
        {
            Some(friend) => Err(BattleRefusal::FriendPinned(self.short_name(friend))),
            None => Ok(()),
        }
    }

    /// Whether a shove into a pit takes a fighter out of the battle.
    pub(super) fn can_plunge(self, id: FighterId) -> bool {
        self.foe(id).is_some_and(|foe| !foe.is_boss())
    }

    pub(super) fn is_pinned(self, id: FighterId) -> bool {
        self.stats(id).has_tag(PINNED)
    }

    /// Returns the place beside `guard` that most needs covering: one that a blow will land on,
    /// and of those the one with least health.
    pub(super) fn neediest_neighbour(self, board: &Board, guard: FighterId) -> Option<Place> {
        let threatened = self.threatened_places(board);
        let health = |place| match board.body_at(place) {
            Some(friend) => Some(self.health(friend)),
            None => self
                .guarded_place()
                .filter(|&guarded| guarded == place)
                .map(|_| 0),
        };
        let needs = |place| Some((!threatened.contains(place), health(place)?, place));
        let (.., place) = board.place_of(guard).neighbours().filter_map(needs).min()?;
        Some(place)
    }
}

impl BattleContext<'_, '_> {
    /// Makes the actor's step final. Until now it could be taken back, so it had no effects.
    pub(super) fn finish_step(&mut self) -> Option<()> {
        let field = self.field()?;
        let actor = field.battle.actor;
        let Some(origin) = field.battle.stepped_from else {
            return Some(());
        };
        let friend = field
            .board()
            .standing_at(origin.on(field.fighter(actor).side()));
        [actor]
            .into_iter()
            .chain(friend)
            .try_for_each(|id| self.arrive(id))
    }

    /// Applies a shove or a swap to everyone whom the move covers.
    pub(super) fn displace(
        &mut self,
        user: FighterId,
        effect: &MoveEffect,
        impact: Impact,
        before: &Board,
    ) -> Option<()> {
        for target in self.field()?.push_order(before, user, effect, impact) {
            let field = self.field()?;
            let board = field.board();
            // Someone else may have been summoned into the slot of one who fell.
            let is_still_there = board.standing_at(before.place_of(target)) == Some(target);
            if let Some(push) = field
                .push(&board, user, target, effect, impact)
                .filter(|_| is_still_there)
            {
                self.carry_out(user, target, push)?;
            }
        }
        Some(())
    }

    /// Has `guard` cover `target`'s cell, or if that is their own, a neighbour's.
    pub(super) fn cover(&mut self, guard: FighterId, target: FighterId) -> Option<()> {
        let field = self.field()?;
        let place = if target == guard {
            field.neediest_neighbour(&field.board(), guard)
        } else {
            Some(field.fighter(target).place())
        };
        if let Some(place) = place.filter(|place| place.side == field.fighter(guard).side()) {
            self.emit(guard, FighterEvent::Covered(place.cell));
        }
        Some(())
    }

    /// Triggers whatever follows from a fighter coming to their cell.
    pub(super) fn arrive(&mut self, id: FighterId) -> Option<()> {
        self.react(id, id, |status| &status.when_moved)?;
        let place = self.field()?.fighter(id).place();
        self.enter_feature(place, id)
    }

    fn carry_out(
        &mut self,
        user: FighterId,
        target: FighterId,
        Push { to, stop }: Push,
    ) -> Option<()> {
        let field = self.field()?;
        let has_moved = field.fighter(target).place() != to;
        let swapped = field.board().standing_at(to).filter(|_| has_moved);
        let is_hostile = field.fighter(user).side() != field.fighter(target).side();
        let before = field.before_the_blow(target);
        let can_plunge = field.can_plunge(target);
        let collision = &field.content.battle.basics.collision;
        if has_moved {
            self.emit(target, FighterEvent::Displaced(to.cell));
        }
        match stop {
            None => {}
            Some(Stop::Pit(pit)) if can_plunge => {
                self.emit(target, FighterEvent::Displaced(pit.cell));
                self.emit(target, FighterEvent::Plunged);
                self.witness(user, Milestone::Plunge, None)?;
                self.after_fall(target, before)?;
            }
            Some(Stop::Pit(pit)) => self.enter_feature(pit, target)?,
            Some(stop) => {
                self.emit(target, FighterEvent::Collided);
                self.suffer(target, collision)?;
                match stop {
                    Stop::Body(other) => self.suffer(other, collision)?,
                    Stop::Obstacle(place) => self.wear_feature(place, collision)?,
                    Stop::Edge | Stop::Pit(_) => {}
                }
            }
        }
        let moved = has_moved.then_some(target).into_iter().chain(swapped);
        moved.into_iter().try_for_each(|id| self.arrive(id))?;
        let triggers = [Some(Trigger::Shove), stop.map(|_| Trigger::Slam)];
        let mut triggers = triggers.into_iter().flatten().filter(|_| is_hostile);
        triggers.try_for_each(|trigger| self.fire(user, trigger, Some(target)))
    }
}
