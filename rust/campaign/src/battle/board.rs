//! What is where on the board, which cells a move lands on, and what it finds there.

use super::Battlefield;
use crate::common::board::{Cell, Offset, PLACES, Place, PlaceSet, Side};
use crate::content::{Catalogue, FeatureDef, Footing, Move, Targeting};
use crate::state::{FighterId, MAX_FIGHTERS, Target};

/// A snapshot of the board. It is cheap to copy and to change, so that a move can be tried on it.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    places: [Place; MAX_FIGHTERS],
    bodies: [Option<Body>; PLACES],
    features: [Option<&'a FeatureDef>; PLACES],
    /// Who takes the blows that land on each place.
    guards: [Option<FighterId>; PLACES],
}

/// Someone in a cell. A beaten foe leaves no body.
#[derive(Clone, Copy)]
struct Body {
    id: FighterId,
    is_down: bool,
}

/// Where a move lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Impact {
    /// The place that its shape is drawn around, if it has one and that is on the board.
    pub centre: Option<Place>,
    pub places: PlaceSet,
}

/// What takes a hostile move that lands on a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    /// Whoever stands there.
    Fighter(FighterId),
    /// Someone who stands elsewhere, and covers the place.
    Guard(FighterId),
    /// One of the party who is down.
    Fallen(FighterId),
    /// A feature that can be broken.
    Feature,
    /// A feature that stops the blow.
    Ward,
}

impl<'a> Battlefield<'a, '_> {
    /// Takes a snapshot of the board.
    pub fn board(self) -> Board<'a> {
        let mut board = Board {
            places: [Cell::CENTRE.on(Side::Party); MAX_FIGHTERS],
            bodies: [None; PLACES],
            features: [None; PLACES],
            guards: [None; PLACES],
        };
        for id in self.everyone() {
            let fighter = self.fighter(id);
            board.places[id.0] = fighter.place();
            if !(fighter.is_out && fighter.is_foe()) {
                let is_down = fighter.is_out;
                board.bodies[fighter.place().index()] = Some(Body { id, is_down });
            }
            for cell in fighter.covers.iter().filter(|_| !fighter.is_out) {
                board.set_guard(cell.on(fighter.side()), id);
            }
        }
        for feature in &self.battle.features {
            board.set_feature(
                feature.place,
                self.content.battle.features.by_id(&feature.kind),
            );
        }
        board
    }
}

impl Victim {
    /// Returns the fighter who is harmed, if one is.
    pub fn fighter(self) -> Option<FighterId> {
        match self {
            Self::Fighter(id) | Self::Guard(id) => Some(id),
            Self::Fallen(_) | Self::Feature | Self::Ward => None,
        }
    }
}

impl<'a> Board<'a> {
    /// Returns where a fighter is.
    pub fn place_of(&self, id: FighterId) -> Place {
        self.places[id.0]
    }

    /// Returns whoever is on their feet at `place`.
    pub fn standing_at(&self, place: Place) -> Option<FighterId> {
        let body = self.bodies[place.index()]?;
        (!body.is_down).then_some(body.id)
    }

    /// Returns whoever is at `place`, on their feet or down.
    pub fn body_at(&self, place: Place) -> Option<FighterId> {
        self.bodies[place.index()].map(|body| body.id)
    }

    /// Returns the definition of the feature at `place`.
    pub fn feature_at(&self, place: Place) -> Option<&'a FeatureDef> {
        self.features[place.index()]
    }

    /// Returns the feature that keeps everyone out of `place`, if there is one.
    pub fn obstacle_at(&self, place: Place) -> Option<&'a FeatureDef> {
        self.feature_at(place)
            .filter(|feature| !feature.can_be_entered())
    }

    /// Whether a fighter could be put at `place` without moving anyone.
    pub(super) fn is_open(&self, place: Place) -> bool {
        self.body_at(place).is_none() && self.obstacle_at(place).is_none()
    }

    /// Whether a feature that can be broken is at `place`.
    pub fn is_breakable(&self, place: Place) -> bool {
        self.obstacle_at(place)
            .is_some_and(|feature| feature.health.is_some())
    }

    /// Returns where `user`'s move lands. An `aim` is a foe's, and counts from where the foe is now.
    pub fn impact(
        &self,
        user: FighterId,
        action: &Move,
        target: Option<Target>,
        aim: &[Offset],
    ) -> Impact {
        let from = self.place_of(user);
        if let Some(&first) = aim.first() {
            return Impact {
                centre: from.shifted(first),
                places: aim
                    .iter()
                    .filter_map(|&offset| from.shifted(offset))
                    .collect(),
            };
        }
        let whole = |side| Impact {
            centre: Some(Cell::CENTRE.on(side)),
            places: PlaceSet::board(side),
        };
        let centre = match (action.target, target) {
            (Targeting::Foes, _) => return whole(from.side.opposite()),
            (Targeting::Allies, _) => return whole(from.side),
            (Targeting::Itself, _) => from,
            (_, None) => return Impact::default(),
            (_, Some(Target::Cell(place))) => place,
            (_, Some(Target::Fighter(id)))
                if from.side == Side::Foes && action.target.is_hostile() =>
            {
                self.first_in_the_way(self.place_of(id))
            }
            (_, Some(Target::Fighter(id))) => self.place_of(id),
        };
        Impact {
            centre: Some(centre),
            places: action.shape.around(centre),
        }
    }

    /// Returns what takes a hostile move of `user`'s at `place`, or `None` if it finds nothing.
    pub fn victim(&self, user: FighterId, place: Place) -> Option<Victim> {
        let victim = match self.bodies[place.index()] {
            Some(body) if body.id == user => return None,
            Some(body) if body.is_down => Victim::Fallen(body.id),
            Some(body) => Victim::Fighter(body.id),
            None if self.is_breakable(place) => Victim::Feature,
            None => return None,
        };
        let guard = self.guards[place.index()]
            .filter(|&guard| guard != user && self.place_of(guard) != place);
        Some(match guard {
            _ if self
                .feature_at(place)
                .is_some_and(|feature| feature.stops_a_blow) =>
            {
                Victim::Ward
            }
            Some(guard) => Victim::Guard(guard),
            None => victim,
        })
    }

    /// Moves a fighter, who trades places with whoever is there and stops covering anyone.
    pub(super) fn move_to(&mut self, id: FighterId, to: Place) {
        let from = self.place_of(id);
        if let Some(other) = self.body_at(to) {
            self.places[other.0] = from;
        }
        self.places[id.0] = to;
        self.bodies.swap(from.index(), to.index());
        self.guards = self.guards.map(|guard| guard.filter(|&guard| guard != id));
    }

    /// Takes a fighter off the board.
    pub(super) fn remove(&mut self, id: FighterId) {
        self.bodies[self.place_of(id).index()] = None;
    }

    pub(super) fn set_feature(&mut self, place: Place, feature: Option<&'a FeatureDef>) {
        self.features[place.index()] = feature;
    }

    pub(super) fn set_guard(&mut self, place: Place, guard: FighterId) {
        self.guards[place.index()] = Some(guard);
    }

    /// Returns the first place in front of `target` that stops a shot, or else `target`.
    fn first_in_the_way(&self, target: Place) -> Place {
        let stops_a_shot = |&place: &Place| {
            self.standing_at(place).is_some()
                || self
                    .feature_at(place)
                    .is_some_and(|feature| feature.footing == Footing::Solid)
        };
        target
            .places_in_front()
            .find(stops_a_shot)
            .unwrap_or(target)
    }
}
