//! Places a story's cards: from left to right in the order of the story, and never overlapping.

use pathfinding::prelude::bfs_reach;
use serde::Deserialize;

/// The room between columns, for the links, and between the cards of one column.
const COLUMN_GAP: i64 = 90;
const ROW_GAP: i64 = 24;

/// The size of a card, and where it is if it has been placed.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Outline {
    pub width: u16,
    pub height: u16,
    pub position: Option<[i32; 2]>,
}

/// A link between two outlines, by their indices. Each height is its port's, from its card's top.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Wire {
    pub from: usize,
    pub from_height: u16,
    pub to: usize,
    pub to_height: u16,
}

/// Returns the position of each outline. One that has a position keeps it, unless another has grown
/// into it. Where wires form a loop, the last of them is the one that runs backwards.
pub fn arrange(outlines: &[Outline], wires: &[Wire]) -> Vec<[i64; 2]> {
    let mut layout = Layout {
        outlines,
        wires: without_loops(outlines.len(), wires),
        positions: vec![None; outlines.len()],
    };
    let kept = outlines.iter().enumerate();
    let mut kept = Vec::from_iter(
        kept.filter_map(|(index, outline)| Some((index, outline.position?.map(i64::from)))),
    );
    kept.sort_by_key(|&(_, [x, y])| (y, x));
    if kept.is_empty() {
        layout.place_in_columns();
    }
    for (index, position) in kept {
        layout.place(index, position, 0);
    }
    layout.place_beside_neighbours();
    layout.positions.into_iter().flatten().collect()
}

fn without_loops(count: usize, wires: &[Wire]) -> Vec<Wire> {
    let (mut kept, mut onward) = (Vec::new(), vec![Vec::new(); count]);
    for wire in wires.iter().filter(|wire| wire.from.max(wire.to) < count) {
        if !bfs_reach(wire.to, |&index: &usize| Vec::clone(&onward[index]))
            .any(|index| index == wire.from)
        {
            onward[wire.from].push(wire.to);
            kept.push(*wire);
        }
    }
    kept
}

struct Layout<'a> {
    outlines: &'a [Outline],
    wires: Vec<Wire>,
    positions: Vec<Option<[i64; 2]>>,
}

impl Layout<'_> {
    fn place_in_columns(&mut self) {
        let columns = self.columns();
        let (mut x, mut lefts) = (0, Vec::new());
        for column in &columns {
            lefts.push(x);
            x += column
                .iter()
                .map(|&index| self.size(index)[0])
                .max()
                .unwrap_or(0)
                + COLUMN_GAP;
        }
        // The first sweep follows the story. The others draw each card level with all that it joins.
        let forwards = Vec::from_iter(columns.iter().zip(lefts));
        let backwards = forwards.iter().rev();
        for &(column, x) in forwards.iter().chain(backwards).chain(&forwards) {
            self.stack(column, x);
        }
    }

    /// Sorts the cards into columns, each to the right of all that lead to it.
    fn columns(&self) -> Vec<Vec<usize>> {
        let mut depths = vec![0; self.outlines.len()];
        while let Some(wire) = self
            .wires
            .iter()
            .find(|wire| depths[wire.to] <= depths[wire.from])
        {
            depths[wire.to] = depths[wire.from] + 1;
        }
        // A card that nothing leads to moves up to the first that it leads to.
        for index in
            (0..depths.len()).filter(|&index| self.wires.iter().all(|wire| wire.to != index))
        {
            let onward = self.wires.iter().filter(|wire| wire.from == index);
            depths[index] = onward.map(|wire| depths[wire.to] - 1).min().unwrap_or(0);
        }
        let mut columns = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
        for (index, depth) in depths.into_iter().enumerate() {
            columns[depth].push(index);
        }
        columns
    }

    /// Stacks a column in the order of the ports that its cards join, and as near to them as it can.
    fn stack(&mut self, column: &[usize], x: i64) {
        let wish = |index: usize| {
            self.level_with_neighbours(index)
                .or(self.positions[index].map(|[_, y]| y))
        };
        let mut wishes = Vec::from_iter(column.iter().map(|&index| (wish(index), index)));
        wishes.sort_by_key(|&(wish, index)| (wish.is_none(), wish, index));
        let (mut floor, mut tops, mut overshoot) = (None, Vec::new(), 0);
        for &(wish, index) in &wishes {
            let top = wish.max(floor).unwrap_or(0);
            overshoot += wish.map_or(0, |wish| top - wish);
            floor = Some(top + self.size(index)[1] + ROW_GAP);
            tops.push((index, top));
        }
        for (index, top) in tops {
            self.positions[index] = Some([x, top - overshoot / column.len() as i64]);
        }
    }

    /// Returns the top at which a card's wires to those already placed would be level, on average.
    fn level_with_neighbours(&self, index: usize) -> Option<i64> {
        let tops = Vec::from_iter(self.wires.iter().filter_map(|wire| {
            let drop = i64::from(wire.from_height) - i64::from(wire.to_height);
            match index {
                _ if wire.to == index => Some(self.positions[wire.from]?[1] + drop),
                _ if wire.from == index => Some(self.positions[wire.to]?[1] - drop),
                _ => None,
            }
        }));
        tops.iter().sum::<i64>().checked_div(tops.len() as i64)
    }

    fn place_beside_neighbours(&mut self) {
        while let Some(first) = self.positions.iter().position(Option::is_none) {
            let beside = self.wires.iter().find_map(|wire| {
                match (self.positions[wire.from], self.positions[wire.to]) {
                    (Some([x, _]), None) => {
                        Some((wire.to, x + self.size(wire.from)[0] + COLUMN_GAP))
                    }
                    (None, Some([x, _])) => {
                        Some((wire.from, x - self.size(wire.from)[0] - COLUMN_GAP))
                    }
                    _ => None,
                }
            });
            let corner = self
                .positions
                .iter()
                .flatten()
                .min()
                .copied()
                .unwrap_or_default();
            let (index, x) = beside.unwrap_or((first, corner[0]));
            self.place(
                index,
                [x, self.level_with_neighbours(index).unwrap_or(corner[1])],
                ROW_GAP,
            );
        }
    }

    /// Puts a card at a position, or as little below it as leaves `margin` clear.
    fn place(&mut self, index: usize, [x, mut y]: [i64; 2], margin: i64) {
        let [width, height] = self.size(index);
        let bottom_of_what_is_in_the_way = |y: i64| {
            self.positions
                .iter()
                .enumerate()
                .find_map(|(other, position)| {
                    let ([left, top], [other_width, other_height]) =
                        ((*position)?, self.size(other));
                    let is_across = x < left + other_width + margin && left < x + width + margin;
                    let is_level = y < top + other_height + margin && top < y + height + margin;
                    (is_across && is_level).then_some(top + other_height)
                })
        };
        while let Some(bottom) = bottom_of_what_is_in_the_way(y) {
            y = bottom + ROW_GAP;
        }
        self.positions[index] = Some([x, y]);
    }

    fn size(&self, index: usize) -> [i64; 2] {
        [self.outlines[index].width, self.outlines[index].height].map(i64::from)
    }
}
