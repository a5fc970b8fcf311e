//! The ships that ply between worlds. Where one is depends only on the seed and the clock, so they
//! take up no state.

use super::{Chunk, Sky};
use crate::common::motion::{Point, UNIT};
use crate::common::streams::Stream;

/// How far these ships sail in a tick.
const SPEED: i64 = 9 * UNIT / 10;
/// They turn about this far short of each world.
const STANDOFF: i64 = 200 * UNIT;

table!(
    /// A kind of ship, other than the player's.
    ShipKind { Hunter, Patrol, Convoy, Trader }
);

/// One ship's run, to and fro between its own world and another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The chunk of its own world, which also identifies it.
    pub home: Chunk,
    pub kind: ShipKind,
    pub ends: [Point; 2],
    /// The ticks of a run one way.
    ticks: u64,
    phase: u64,
}

impl Sky<'_, '_> {
    /// Returns the run of the ship that sails from the world in `home`, if one does.
    pub fn lane(self, home: Chunk) -> Option<Lane> {
        let number = Stream::Traffic.number_at(self.seed(), [home.x, home.y]);
        let kind = match number % 100 {
            0..48 => ShipKind::Patrol,
            48..72 => ShipKind::Convoy,
            72..90 => ShipKind::Trader,
            _ => return None,
        };
        let from = self.planet(home)?.position;
        let others = Vec::from_iter(home.around(2).filter(|&chunk| chunk != home));
        let mut tried = others
            .iter()
            .cycle()
            .skip(((number >> 8) % others.len() as u64) as usize);
        let to = (0..others.len()).find_map(|_| {
            let position = self.planet(*tried.next()?)?.position;
            (!position.is_within(4 * STANDOFF, from)).then_some(position)
        })?;
        let standoff = (to - from).with_length(STANDOFF);
        let ends = [from + standoff, to - standoff];
        Some(Lane {
            home,
            kind,
            ends,
            ticks: (ends[0].distance(ends[1]) / SPEED) as u64,
            phase: number >> 40,
        })
    }
}

impl Lane {
    /// Returns where the ship is at `tick`.
    pub fn position_at(&self, tick: u64) -> Point {
        let to = self.bound_for(tick);
        let from = self.ends[usize::from(to == self.ends[0])];
        from + (to - from).scaled(((tick + self.phase) % self.ticks) as i64, self.ticks as i64)
    }

    /// Returns the end of the run that the ship is making for at `tick`.
    pub fn bound_for(&self, tick: u64) -> Point {
        self.ends[((tick + self.phase) / self.ticks % 2) as usize]
    }
}
