//! Works out where a shove or a swap takes someone, and what stops them.

use super::{Battlefield, Board, Impact};
use crate::common::board::{Offset, Place};
use crate::content::{Direction, Footing, MoveEffect};
use crate::state::FighterId;

/// A shove hurts a fighter with this tag where they stand, as an edge would.
const IMMOVABLE: &str = "immovable";

/// What comes of moving one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Push {
    /// Where they end up. Anyone who is there takes their old place.
    pub to: Place,
    pub stop: Option<Stop>,
}

/// What a fighter is driven into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Edge,
    Body(FighterId),
    Obstacle(Place),
    Pit(Place),
}

impl Battlefield<'_, '_> {
    /// Lists whom an effect moves. Those who are furthest along go first, and so make room.
    pub(super) fn push_order(
        self,
        board: &Board,
        user: FighterId,
        effect: &MoveEffect,
        impact: Impact,
    ) -> Vec<FighterId> {
        let standing = impact
            .places
            .iter()
            .filter_map(|place| board.standing_at(place));
        let is_lone_shove =
            matches!(effect, MoveEffect::Shove(_)) && impact.places.iter().count() == 1;
        let mut moved = Vec::from_iter(standing.filter(|&id| id != user || is_lone_shove));
        if let MoveEffect::Shove(direction) = *effect {
            moved.sort_by_key(|&id| {
                let place = board.place_of(id);
                let way = way_of(direction, board.place_of(user), place, impact);
                -(way.lanes * place.cell.lane() as i8 + way.columns * place.column() as i8)
            });
        }
        moved
    }

    /// Returns what `effect` does to `target`'s place, or `None` if it moves no one.
    pub(super) fn push(
        self,
        board: &Board,
        user: FighterId,
        target: FighterId,
        effect: &MoveEffect,
        impact: Impact,
    ) -> Option<Push> {
        let (from, place) = (board.place_of(user), board.place_of(target));
        let stay = |stop| Push {
            to: place,
            stop: Some(stop),
        };
        let is_immovable = |id| self.stats(id).has_tag(IMMOVABLE);
        Some(match *effect {
            MoveEffect::Swap if from.side == place.side => Push {
                to: from,
                stop: None,
            },
            MoveEffect::Swap | MoveEffect::Shove(_) if is_immovable(target) => stay(Stop::Edge),
            MoveEffect::Shove(direction) => {
                board.slide(place, way_of(direction, from, place, impact))
            }
            MoveEffect::Swap => {
                let front = from.cell.front().on(place.side);
                let to = if place == front {
                    from.cell.back().on(place.side)
                } else {
                    front
                };
                match board.stop_at(to) {
                    Some(Stop::Body(other)) if !is_immovable(other) => Push { to, stop: None },
                    Some(stop) => stay(stop),
                    None => Push { to, stop: None },
                }
            }
            _ => return None,
        })
    }
}

impl Board<'_> {
    fn slide(&self, mut place: Place, way: Offset) -> Push {
        let stop = loop {
            let Some(next) = place.shifted(way).filter(|next| next.side == place.side) else {
                break Some(Stop::Edge);
            };
            if let Some(stop) = self.stop_at(next) {
                break Some(stop);
            }
            place = next;
            if self
                .feature_at(next)
                .is_none_or(|feature| feature.footing != Footing::Slippery)
            {
                break None;
            }
        };
        Push { to: place, stop }
    }

    fn stop_at(&self, place: Place) -> Option<Stop> {
        match self.obstacle_at(place) {
            Some(feature) if feature.footing == Footing::Pit => Some(Stop::Pit(place)),
            Some(_) => Some(Stop::Obstacle(place)),
            None => self.body_at(place).map(Stop::Body),
        }
    }
}

/// Returns the one-cell way that a shove takes someone at `place`.
fn way_of(direction: Direction, user: Place, place: Place, impact: Impact) -> Offset {
    let back = place.side.backward();
    let across = |from: Place| {
        let lanes = from.offset_to(place).lanes.signum();
        (lanes != 0).then_some(Offset { lanes, columns: 0 })
    };
    match direction {
        Direction::Back => back,
        Direction::Forward => back.reversed(),
        Direction::Aside => across(user).unwrap_or(back),
        Direction::Inward => across(user).unwrap_or(back).reversed(),
        Direction::Outward => {
            let centre = impact.centre.unwrap_or(place);
            let is_in_front = centre.side == place.side && place.cell.rank() < centre.cell.rank();
            across(centre).unwrap_or(if is_in_front { back.reversed() } else { back })
        }
    }
}
