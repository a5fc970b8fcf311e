//! The cells that a move covers around the one that it is aimed at.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::board::{BOARD_SIZE, Place, PlaceSet};

/// How far a cell can be from another on one board, in lanes or in ranks.
const REACH: i8 = BOARD_SIZE as i8 - 1;
const SPAN: RangeInclusive<i8> = -REACH..=REACH;
const WIDTH: i8 = 2 * REACH + 1;
const AIM: char = 'o';
const COVERED: char = 'x';
const CLEAR: char = '.';

/// The cells that a move covers around the one that it is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// That cell alone.
    #[default]
    Single,
    /// That cell and the one behind it.
    Pair,
    /// Its whole lane.
    Lane,
    /// Its whole rank.
    Rank,
    /// That cell and those beside it.
    Cross,
    /// That cell and those that touch its corners.
    Saltire,
    /// One row of marks for each lane, with the front at the left: `o` is the cell that is aimed
    /// at, `x` is covered and `.` is not.
    Painted(#[schemars(with = "Vec<String>")] Pattern),
}

/// A set of steps from the aimed cell, each so many lanes nearer and ranks further back. It always
/// has the aimed cell itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Pattern(u32);

impl Shape {
    /// The shapes that have names.
    pub const NAMED: [Self; 6] = [
        Self::Single,
        Self::Pair,
        Self::Lane,
        Self::Rank,
        Self::Cross,
        Self::Saltire,
    ];

    /// Reads a shape, and gives a painting its name if it has one.
    pub(crate) fn read<'de, Reader: Deserializer<'de>>(
        reader: Reader,
    ) -> Result<Self, Reader::Error> {
        Ok(Self::deserialize(reader)?.pattern().into())
    }

    /// Returns the cells that it covers.
    pub fn pattern(self) -> Pattern {
        match self {
            Self::Single => Pattern::from_iter([]),
            Self::Pair => Pattern::from_iter([(0, 1)]),
            Self::Lane => SPAN.map(|ranks| (0, ranks)).collect(),
            Self::Rank => SPAN.map(|lanes| (lanes, 0)).collect(),
            Self::Cross => Pattern::from_iter([(-1, 0), (1, 0), (0, -1), (0, 1)]),
            Self::Saltire => Pattern::from_iter([(-1, -1), (-1, 1), (1, -1), (1, 1)]),
            Self::Painted(pattern) => pattern,
        }
    }

    /// Returns the places that the shape covers around `centre`, on that board only.
    pub fn around(self, centre: Place) -> PlaceSet {
        self.pattern()
            .steps()
            .filter_map(|(lanes, ranks)| centre.cell.shifted(lanes, ranks))
            .map(|cell| cell.on(centre.side))
            .collect()
    }

    /// Returns the most cells that it covers at once, wherever it is aimed.
    pub fn most_cells(self) -> usize {
        let counts = Place::all().map(|centre| self.around(centre).iter().count());
        counts.max().unwrap_or_default()
    }
}

impl From<Pattern> for Shape {
    fn from(pattern: Pattern) -> Self {
        let mut named = Self::NAMED.into_iter();
        named
            .find(|shape| shape.pattern() == pattern)
            .unwrap_or(Self::Painted(pattern))
    }
}

impl Pattern {
    /// Lists its steps as `(lanes, ranks)`.
    pub fn steps(self) -> impl Iterator<Item = (i8, i8)> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let index = (left != 0).then(|| left.trailing_zeros() as i8)?;
            left &= left - 1;
            Some((index / WIDTH - REACH, index % WIDTH - REACH))
        })
    }

    /// Returns a step's bit, or `None` if the step leads off the board from every cell.
    fn bit((lanes, ranks): (i8, i8)) -> Option<u32> {
        (SPAN.contains(&lanes) && SPAN.contains(&ranks))
            .then(|| 1 << ((lanes + REACH) * WIDTH + ranks + REACH))
    }
}

impl FromIterator<(i8, i8)> for Pattern {
    fn from_iter<Steps: IntoIterator<Item = (i8, i8)>>(steps: Steps) -> Self {
        let bits = steps.into_iter().chain([(0, 0)]).filter_map(Self::bit);
        Self(bits.fold(0, |pattern, bit| pattern | bit))
    }
}

impl TryFrom<Vec<String>> for Pattern {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let width = WIDTH as usize;
        if rows.len() > width || rows.iter().any(|row| row.chars().nth(width).is_some()) {
            return Err(format!("must be at most {WIDTH} rows of {WIDTH} marks"));
        }
        let (mut aims, mut covered) = (Vec::new(), Vec::new());
        for (row, lane) in rows.iter().zip(0..) {
            for (mark, rank) in row.chars().zip(0..) {
                match mark.to_ascii_lowercase() {
                    AIM => aims.push((lane, rank)),
                    COVERED => covered.push((lane, rank)),
                    CLEAR => {}
                    _ => {
                        return Err(format!(
                            "has the mark {mark:?}; write `{AIM}` for the aimed cell, `{COVERED}` for a covered one and `{CLEAR}` for the rest"
                        ));
                    }
                }
            }
        }
        let [(aim_lane, aim_rank)] = aims[..] else {
            return Err(format!(
                "must have one `{AIM}`, for the cell that is aimed at"
            ));
        };
        let steps = covered
            .iter()
            .map(|(lane, rank)| (lane - aim_lane, rank - aim_rank));
        if steps.clone().any(|step| Self::bit(step).is_none()) {
            return Err(format!(
                "has an `{COVERED}` more than {REACH} cells from the `{AIM}`, which is off any board"
            ));
        }
        Ok(steps.collect())
    }
}

impl From<Pattern> for Vec<String> {
    fn from(pattern: Pattern) -> Self {
        let steps = Vec::from_iter(pattern.steps());
        let span = |axis: fn(&(i8, i8)) -> i8| {
            let along = || steps.iter().map(axis);
            along().fold(0, i8::min)..=along().fold(0, i8::max)
        };
        let mark = |step| match step {
            (0, 0) => AIM,
            _ if steps.contains(&step) => COVERED,
            _ => CLEAR,
        };
        let row = |lanes| {
            span(|step| step.1)
                .map(|ranks| mark((lanes, ranks)))
                .collect()
        };
        span(|step| step.0).map(row).collect()
    }
}
