//! The sky's own ground: banks of cloud and storm, and the currents that run between them.

use super::{Chunk, Sky};
use crate::common::motion::{Circle, LEAGUE, Point, UNIT};
use crate::common::streams::Stream;

/// Half the width of a current.
pub const CURRENT_REACH: i64 = 105 * UNIT;
const CURRENT_SPACING: i64 = 3 * LEAGUE;
const CURRENT_WAVELENGTH: i64 = 5 * LEAGUE;
const CURRENT_SWING: i64 = 2 * LEAGUE / 5;
const BANK_SCATTER: i64 = 60;
const SMALLEST_BANK: i64 = 250;
const LARGEST_BANK: i64 = 385;

/// A round patch of weather. There is at most one about each corner of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank {
    pub kind: BankKind,
    pub area: Circle,
}

/// What a bank is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BankKind {
    Cloud,
    Storm,
    /// A storm that blows only while a lieutenant gives the hunt that power.
    Frost,
}

/// One of the currents. They wind across the whole sky, in two families at right angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Current {
    /// Whether it runs along the y axis, and not the x axis.
    is_upright: bool,
    middle: i64,
    phase: i64,
}

impl Sky<'_, '_> {
    /// Returns the bank about the top left corner of `chunk`, if there is one.
    pub fn bank(self, chunk: Chunk) -> Option<Bank> {
        let mut number = Stream::Weather.number_at(self.seed(), [chunk.x, chunk.y]);
        let mut take = |sides: i64| {
            let rolled = number % sides as u64;
            number /= sides as u64;
            rolled as i64
        };
        // The first world lies in clear sky.
        let is_by_the_start = (0..=1).contains(&chunk.x) && (0..=1).contains(&chunk.y);
        let kind = match take(100) {
            _ if is_by_the_start => return None,
            0..32 => BankKind::Cloud,
            32..60 => BankKind::Storm,
            60..76 => BankKind::Frost,
            _ => return None,
        };
        let [x, y] = [(); 2].map(|()| take(2 * BANK_SCATTER) - BANK_SCATTER);
        let area = Circle {
            centre: chunk.corner() + Point::units(x, y),
            radius: (SMALLEST_BANK + take(LARGEST_BANK - SMALLEST_BANK)) * UNIT,
        };
        Some(Bank { kind, area })
    }

    /// Returns the bank that `point` is in, if any.
    pub fn bank_at(self, point: Point) -> Option<Bank> {
        let half = Point {
            x: LEAGUE / 2,
            y: LEAGUE / 2,
        };
        self.bank(Chunk::containing(point + half))
            .filter(|bank| bank.area.contains(point))
    }

    /// Returns the current of each family that is nearest to `point`.
    pub fn currents_near(self, point: Point) -> [Current; 2] {
        [(false, point.y), (true, point.x)].map(|(is_upright, across)| {
            let index = across.div_euclid(CURRENT_SPACING);
            let key = [index, i64::MIN + i64::from(is_upright)];
            let number = Stream::Weather.number_at(self.seed(), key);
            Current {
                is_upright,
                middle: index * CURRENT_SPACING + LEAGUE + (number % LEAGUE as u64) as i64,
                phase: (number >> 32) as i64 % CURRENT_WAVELENGTH,
            }
        })
    }

    /// Whether `point` is in a current.
    pub fn is_in_current(self, point: Point) -> bool {
        let mut currents = self.currents_near(point).into_iter();
        currents.any(|current| current.middle_beside(point).is_within(CURRENT_REACH, point))
    }
}

impl Current {
    /// Returns the middle of the current, level with `point`.
    pub fn middle_beside(self, point: Point) -> Point {
        let along = if self.is_upright { point.y } else { point.x };
        // Two parabolas stand in for a sine, which integers don't have.
        let half = CURRENT_WAVELENGTH / 2;
        let turn = (along + self.phase).rem_euclid(CURRENT_WAVELENGTH);
        let part = turn % half;
        let swing = 4 * CURRENT_SWING * part / half * (half - part) / half;
        let across = self.middle + if turn < half { swing } else { -swing };
        match self.is_upright {
            true => Point { x: across, ..point },
            false => Point { y: across, ..point },
        }
    }

    /// Whether it runs along the y axis, and not the x axis.
    pub fn is_upright(self) -> bool {
        self.is_upright
    }
}
