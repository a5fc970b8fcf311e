//! A world's surface as square tiles, each with what it is like to walk on.

use pathfinding::prelude::bfs_reach;

use super::Terrain;
use crate::common::motion::{Circle, Point, UNIT};
use crate::common::route::points_between;

/// The side of a tile.
pub const TILE: i64 = 24 * UNIT;
const LINK_REACH: i64 = 26 * UNIT;

/// A tile's column and row.
pub type Tile = (i32, i32);

/// What a tile is like to walk on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Empty sky, a height or a building.
    Blocked,
    Open,
    Wood,
    Hazard,
}

/// The tiles of a surface. All that lies outside it is blocked.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Grid {
    corner: Point,
    columns: i32,
    rows: i32,
    tiles: Vec<Footing>,
}

impl Grid {
    pub(super) fn of(terrain: &Terrain) -> Self {
        let shores = terrain.islands.iter().flat_map(|island| &island.outline);
        let (corner, far) = bounds(shores.chain(terrain.links.iter().flat_map(|link| &link.ends)));
        let [columns, rows] =
            [far.x - corner.x, far.y - corner.y].map(|side| (side / TILE + 1) as i32);
        let mut grid = Self {
            corner,
            columns,
            rows,
            tiles: vec![Footing::Blocked; (columns * rows) as usize],
        };
        for island in &terrain.islands {
            grid.paint(bounds(&island.outline), |centre, old| {
                if island.contains(centre) {
                    Footing::Open
                } else {
                    old
                }
            });
        }
        for link in &terrain.links {
            for centre in points_between(link.ends[0], link.ends[1], TILE / 2) {
                let radius = LINK_REACH;
                grid.paint_circle(Circle { centre, radius }, |_| Footing::Open);
            }
        }
        for (areas, footing) in [
            (&terrain.woods, Footing::Wood),
            (&terrain.hazards, Footing::Hazard),
        ] {
            for &area in areas {
                grid.paint_circle(area, |old| {
                    if old == Footing::Blocked {
                        old
                    } else {
                        footing
                    }
                });
            }
        }
        for obstacle in terrain.obstacles() {
            grid.paint_circle(obstacle, |_| Footing::Blocked);
        }
        grid
    }

    /// Returns the top left and the bottom right corner.
    pub fn bounds(&self) -> (Point, Point) {
        (self.corner, self.centre_of((self.columns, self.rows)))
    }

    /// Returns the tile that `point` is in.
    pub fn tile_at(&self, point: Point) -> Tile {
        let index =
            |offset: i64, count: i32| offset.div_euclid(TILE).clamp(-1, count.into()) as i32;
        (
            index(point.x - self.corner.x, self.columns),
            index(point.y - self.corner.y, self.rows),
        )
    }

    /// Returns the middle of a tile.
    pub fn centre_of(&self, (column, row): Tile) -> Point {
        let [x, y] = [column, row].map(|index| i64::from(index) * TILE + TILE / 2);
        self.corner + Point { x, y }
    }

    /// Returns what a tile is like.
    pub fn footing(&self, tile: Tile) -> Footing {
        self.index_of(tile)
            .map_or(Footing::Blocked, |index| self.tiles[index])
    }

    /// Returns what the tile at `point` is like.
    pub fn footing_at(&self, point: Point) -> Footing {
        self.footing(self.tile_at(point))
    }

    /// Lists the tiles that can be stepped to from `tile`, without cutting a corner.
    pub fn neighbours(&self, (column, row): Tile) -> impl Iterator<Item = Tile> + use<'_> {
        const STEPS: [Tile; 8] = [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
            (1, -1),
        ];
        let is_open = |tile| self.footing(tile) != Footing::Blocked;
        STEPS
            .into_iter()
            .map(move |(across, down)| (column + across, row + down))
            .filter(move |&to| is_open(to) && is_open((to.0, row)) && is_open((column, to.1)))
    }

    /// Lists the middle of each tile that can be walked to from `start`.
    pub fn reachable_from(&self, start: Point) -> impl Iterator<Item = Point> + use<'_> {
        bfs_reach(self.tile_at(start), |&tile| self.neighbours(tile))
            .map(|tile| self.centre_of(tile))
    }

    fn index_of(&self, (column, row): Tile) -> Option<usize> {
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then(|| (row * self.columns + column) as usize)
    }

    fn paint_circle(&mut self, circle: Circle, change: impl Fn(Footing) -> Footing) {
        let reach = Point {
            x: circle.radius,
            y: circle.radius,
        };
        self.paint(
            (circle.centre - reach, circle.centre + reach),
            |centre, old| {
                if circle.contains(centre) {
                    change(old)
                } else {
                    old
                }
            },
        );
    }

    fn paint(&mut self, (from, to): (Point, Point), change: impl Fn(Point, Footing) -> Footing) {
        let ((left, top), (right, bottom)) = (self.tile_at(from), self.tile_at(to));
        for tile in (top..=bottom).flat_map(|row| (left..=right).map(move |column| (column, row))) {
            if let Some(index) = self.index_of(tile) {
                self.tiles[index] = change(self.centre_of(tile), self.tiles[index]);
            }
        }
    }
}

pub(super) fn bounds<'a>(points: impl IntoIterator<Item = &'a Point>) -> (Point, Point) {
    let corners = points.into_iter().map(|&point| (point, point));
    let widen = |(low, high): (Point, Point), (point, _): (Point, Point)| {
        (
            Point {
                x: low.x.min(point.x),
                y: low.y.min(point.y),
            },
            Point {
                x: high.x.max(point.x),
                y: high.y.max(point.y),
            },
        )
    };
    corners.reduce(widen).unwrap_or_default()
}
