//! The cells that a hand-laid board gives to its foes and its features.

use crate::common::board::{Cell, PlaceSet, Side};
use crate::content::{ArenaDef, Catalogue, Content, FoeId, FoePost};
use crate::state::PersonId;

/// What a board has yet to put in place as its battle begins.
#[derive(Default)]
pub(super) struct Posts<'a> {
    foes: Vec<&'a FoePost>,
    /// The cells of its fixed features.
    features: PlaceSet,
    /// Those of them that nobody can stand on.
    obstacles: PlaceSet,
}

impl<'a> Posts<'a> {
    pub(super) fn of(content: &Content, arena: &'a ArenaDef) -> Self {
        let is_obstacle = |id| {
            let feature = content.battle.features.by_id(id);
            feature.is_some_and(|feature| !feature.can_be_entered())
        };
        let obstacles = arena.fixed_features().filter(|&(id, _)| is_obstacle(id));
        Self {
            foes: arena.foes.iter().collect(),
            features: arena.fixed_features().map(|(_, place)| place).collect(),
            obstacles: obstacles.map(|(_, place)| place).collect(),
        }
    }

    /// Returns the cells that nothing else should take while another is free.
    pub(super) fn reserved(&self) -> PlaceSet {
        let foes = self.foes.iter().filter_map(|post| post.cell());
        let foes = foes.map(|cell| cell.on(Side::Foes));
        foes.chain(self.features.iter()).collect()
    }

    /// Returns the next cell that is meant for this kind of foe.
    pub(super) fn claim(&mut self, kind: &FoeId) -> Option<Cell> {
        let index = self.foes.iter().position(|post| post.foe == *kind)?;
        self.foes.remove(index).cell()
    }

    /// Moves each of the party whose cell is meant for an obstacle to the nearest one that is free.
    pub(super) fn make_room(&self, formation: &mut [(PersonId, Cell)]) {
        let is_open = |cell: Cell| !self.obstacles.contains(cell.on(Side::Party));
        for index in 0..formation.len() {
            let own = formation[index].1;
            let is_free =
                |&cell: &Cell| is_open(cell) && formation.iter().all(|&(_, taken)| taken != cell);
            let steps =
                |cell: &Cell| cell.lane().abs_diff(own.lane()) + cell.rank().abs_diff(own.rank());
            if !is_open(own) {
                formation[index].1 = Cell::all().filter(is_free).min_by_key(steps).unwrap_or(own);
            }
        }
    }
}
