//! A timetable of places. The fleet, the party and the hunters all travel by one, so where any of
//! them will be at a given time is known exactly in advance.

use serde::{Deserialize, Serialize};

use super::motion::Point;

/// A place, and the tick of the campaign's clock at which it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    pub position: Point,
    pub tick: u64,
}

/// Stops in order of time, joined by straight lines. Two stops at one place make a wait.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    start: Stop,
    stops: Vec<Stop>,
}

impl Route {
    /// Starts a route that goes nowhere yet.
    pub fn starting_at(position: Point, tick: u64) -> Self {
        Self {
            start: Stop { position, tick },
            stops: Vec::new(),
        }
    }

    /// Adds a stop, which is reached `ticks` after the last.
    pub fn push(&mut self, position: Point, ticks: u64) {
        let tick = self.end().tick + ticks;
        self.stops.push(Stop { position, tick });
    }

    /// Returns the last stop.
    pub fn end(&self) -> Stop {
        self.stops.last().copied().unwrap_or(self.start)
    }

    /// Returns how many ticks the whole route takes.
    pub fn ticks(&self) -> u64 {
        self.end().tick.saturating_sub(self.start.tick)
    }

    /// Lists every stop, with the start first.
    pub fn stops(&self) -> impl Iterator<Item = Stop> {
        [self.start].into_iter().chain(self.stops.iter().copied())
    }

    /// Returns where the traveller is at `tick`. After the end, that is the last stop.
    pub fn position_at(&self, tick: u64) -> Point {
        let next = self.stops.partition_point(|stop| stop.tick <= tick);
        let from = next
            .checked_sub(1)
            .map_or(self.start, |last| self.stops[last]);
        let Some(to) = self.stops.get(next) else {
            return from.position;
        };
        let whole = to.tick.saturating_sub(from.tick).max(1);
        let done = tick.saturating_sub(from.tick).min(whole);
        from.position + (to.position - from.position).scaled(done as i64, whole as i64)
    }

    /// Lists where the traveller is after each step of `ticks`, up to the one that arrives.
    pub fn steps(&self, ticks: u32) -> impl Iterator<Item = Stop> {
        let step = u64::from(ticks);
        (1..=self.ticks().div_ceil(step)).map(move |count| {
            let tick = self.start.tick + count * step;
            Stop {
                position: self.position_at(tick),
                tick,
            }
        })
    }
}

/// Lists points along a line, after `from` and up to `to`, that are at most `spacing` apart.
pub fn points_between(from: Point, to: Point, spacing: i64) -> impl Iterator<Item = Point> {
    let count = from.distance(to) / spacing + 1;
    (1..=count).map(move |index| from + (to - from).scaled(index, count))
}

/// Drops the corners of a path over a grid wherever a straight line costs no more. `cost` is that
/// of a line, or `None` if it can't be taken.
pub fn straighten(path: &[Point], cost: impl Fn(Point, Point) -> Option<i64>) -> Vec<Point> {
    let mut kept = Vec::from_iter(path.first().copied());
    let mut so_far = None;
    for pair in path.windows(2) {
        let (corner, next) = (pair[0], pair[1]);
        let step = cost(corner, next);
        let anchor = kept.last().copied().unwrap_or(corner);
        // A little is allowed for rounding, since costs are sampled.
        let limit = so_far
            .zip(step)
            .map(|(so_far, step)| (so_far + step) * 102 / 100);
        let direct = limit.and_then(|limit| cost(anchor, next).filter(|&direct| direct <= limit));
        if direct.is_none() && anchor != corner {
            kept.push(corner);
        }
        so_far = direct.or(step);
    }
    kept.extend(path.last().filter(|_| path.len() > 1));
    kept
}
