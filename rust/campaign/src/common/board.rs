//! The geometry of a battle: two boards of three lanes by three ranks, which face each other.

use serde::{Deserialize, Serialize};

pub use super::shape::{Pattern, Shape};

/// The lanes on a board, and also the ranks.
pub const BOARD_SIZE: u8 = 3;
/// The cells on both boards together.
pub const PLACES: usize = 2 * (BOARD_SIZE * BOARD_SIZE) as usize;
const LAST: u8 = BOARD_SIZE - 1;

table!(
    /// One of the two sides of a battle.
    Side { Party, Foes }
);

/// A cell of one side's board. Rank 0 is the front, and lane 0 is the farthest from the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "UncheckedCell")]
pub struct Cell {
    lane: u8,
    rank: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UncheckedCell {
    lane: i64,
    rank: i64,
}

/// A cell, and whose board it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub side: Side,
    pub cell: Cell,
}

/// The way from one place to another. Columns run from the party's back rank to the foes'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offset {
    pub lanes: i8,
    pub columns: i8,
}

/// A set of places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceSet(u32);

impl Side {
    /// The side that this one fights.
    pub fn opposite(self) -> Self {
        match self {
            Self::Party => Self::Foes,
            Self::Foes => Self::Party,
        }
    }

    /// The way from this side's front rank to its back.
    pub(crate) fn backward(self) -> Offset {
        let columns = match self {
            Self::Party => -1,
            Self::Foes => 1,
        };
        Offset { lanes: 0, columns }
    }
}

impl Cell {
    /// The middle of a board.
    pub const CENTRE: Self = Self { lane: 1, rank: 1 };

    /// Returns the cell, or `None` if it is off the board.
    pub fn new(lane: u8, rank: u8) -> Option<Self> {
        (lane <= LAST && rank <= LAST).then_some(Self { lane, rank })
    }

    /// Lists every cell, rank by rank from the front, with the middle lane first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BOARD_SIZE).flat_map(|rank| [1, 0, 2].map(|lane| Self { lane, rank }))
    }

    /// Returns its lane, from 0 to 2.
    pub fn lane(self) -> u8 {
        self.lane
    }

    /// Returns its rank, from 0 at the front to 2.
    pub fn rank(self) -> u8 {
        self.rank
    }

    /// Returns the cell that is so many lanes nearer and ranks further back, if there is one.
    pub fn shifted(self, lanes: i8, ranks: i8) -> Option<Self> {
        Self::new(
            self.lane.checked_add_signed(lanes)?,
            self.rank.checked_add_signed(ranks)?,
        )
    }

    /// Returns the front cell of its lane.
    pub(crate) fn front(self) -> Self {
        Self { rank: 0, ..self }
    }

    /// Returns the back cell of its lane.
    pub(crate) fn back(self) -> Self {
        Self { rank: LAST, ..self }
    }

    /// Whether the two share an edge.
    pub fn is_beside(self, other: Self) -> bool {
        self.lane.abs_diff(other.lane) + self.rank.abs_diff(other.rank) == 1
    }

    /// Returns this cell of `side`'s board.
    pub fn on(self, side: Side) -> Place {
        Place { side, cell: self }
    }
}

impl TryFrom<UncheckedCell> for Cell {
    type Error = &'static str;

    fn try_from(UncheckedCell { lane, rank }: UncheckedCell) -> Result<Self, Self::Error> {
        let narrow = |number| u8::try_from(number).ok();
        narrow(lane)
            .zip(narrow(rank))
            .and_then(|(lane, rank)| Self::new(lane, rank))
            .ok_or("a lane and a rank are each 0, 1 or 2")
    }
}

impl Place {
    /// Lists every place, in the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PLACES).filter_map(Self::from_index)
    }

    /// Numbers the places from 0, lane by lane and then column by column.
    pub fn index(self) -> usize {
        usize::from(self.cell.lane * 2 * BOARD_SIZE + self.column())
    }

    /// Returns the place with this [`Self::index`], or `None` if there is none.
    pub fn from_index(index: usize) -> Option<Self> {
        let (index, width) = (u8::try_from(index).ok()?, 2 * BOARD_SIZE);
        Self::at(index / width, index % width)
    }

    /// Returns its column, from 0 at the party's back rank to 5 at the foes'.
    pub fn column(self) -> u8 {
        match self.side {
            Side::Party => LAST - self.cell.rank,
            Side::Foes => BOARD_SIZE + self.cell.rank,
        }
    }

    /// Returns the way from here to `other`.
    pub(crate) fn offset_to(self, other: Self) -> Offset {
        Offset {
            lanes: other.cell.lane as i8 - self.cell.lane as i8,
            columns: other.column() as i8 - self.column() as i8,
        }
    }

    /// Returns the place that `offset` leads to, on either board, or `None` if it is off both.
    pub(crate) fn shifted(self, offset: Offset) -> Option<Self> {
        Self::at(
            self.cell.lane.checked_add_signed(offset.lanes)?,
            self.column().checked_add_signed(offset.columns)?,
        )
    }

    /// Counts the cells that lie between two places.
    pub(crate) fn gap_to(self, other: Self) -> u8 {
        let Offset { lanes, columns } = self.offset_to(other);
        (lanes.unsigned_abs() + columns.unsigned_abs()).saturating_sub(1)
    }

    /// Lists the places beside this one on the same board.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Cell::all()
            .filter(move |cell| cell.is_beside(self.cell))
            .map(move |cell| cell.on(self.side))
    }

    /// Lists its lane on its own board, from the front up to and without this place.
    pub(crate) fn places_in_front(self) -> impl Iterator<Item = Self> {
        (0..self.cell.rank).map(move |rank| Cell { rank, ..self.cell }.on(self.side))
    }

    fn at(lane: u8, column: u8) -> Option<Self> {
        Some(match column.checked_sub(BOARD_SIZE) {
            Some(rank) => Cell::new(lane, rank)?.on(Side::Foes),
            None => Cell::new(lane, LAST - column)?.on(Side::Party),
        })
    }
}

impl Offset {
    /// Returns the opposite way.
    pub(crate) fn reversed(self) -> Self {
        Self {
            lanes: -self.lanes,
            columns: -self.columns,
        }
    }
}

impl PlaceSet {
    /// Returns the whole of one side's board.
    pub fn board(side: Side) -> Self {
        Cell::all().map(|cell| cell.on(side)).collect()
    }

    /// Whether `place` is in the set.
    pub fn contains(self, place: Place) -> bool {
        self.0 & 1 << place.index() != 0
    }

    /// Whether the set has no place in it.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Lists the places, in the order of [`Place::index`].
    pub fn iter(self) -> impl Iterator<Item = Place> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let place = Place::from_index(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(place)
        })
    }
}

impl FromIterator<Place> for PlaceSet {
    fn from_iter<Places: IntoIterator<Item = Place>>(places: Places) -> Self {
        let bits = places.into_iter().map(|place| 1 << place.index());
        Self(bits.fold(0, |set, bit| set | bit))
    }
}
