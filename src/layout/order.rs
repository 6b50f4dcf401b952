//! Orders a region's columns from left to right, for few crossings and short links.
//!
//! Each column in turn moves to its cheapest position. Moving whole columns, where median sweeps
//! would move the nodes of one rank, keeps each of them straight.

use std::cmp::Reverse;

use super::columns::Columns;
use super::region::{Kind, Region};

const ROUNDS: usize = 4;
/// Steps allowed for each item and link. A region too wide for that keeps more of its first order.
const EFFORT: usize = 1000;
/// The sideways detour, in pixels, that is as bad as a crossing.
const CROSSING_COST: i64 = 500;
const SPACING: i64 = 16;
/// Running through a loop that an edge has no part in misleads more than crossing a line does.
const LOOP_IMPORTANCE: i64 = 12;

/// The position of each column. A back lane stays leftmost.
pub fn positions(region: &Region, columns: &Columns) -> Vec<usize> {
    let order = branching_order(columns);
    let mut positions = vec![0; order.len()];
    for (position, &column) in order.iter().enumerate() {
        positions[column] = position;
    }
    let budget = EFFORT * (region.items.len() + region.links.len());
    let cells: usize = region.items.iter().map(|it| it.bottom + 1 - it.top).sum();
    if order.len() <= columns.spine + 1 || cells > budget / 16 {
        return positions;
    }

    let grid = Grid::new(region, columns);
    let mut sifter = Sifter {
        slopes: vec![None; order.len()],
        touched: Vec::new(),
        pinned: columns.spine,
        order,
        positions,
        steps: 0,
        budget,
    };
    for round in 0..ROUNDS {
        let mut has_moved = round == 0;
        for column in columns.spine..columns.all.len() {
            if sifter.steps > budget {
                break;
            }
            // At first a column heeds only the heavier ones, so that its branches follow it.
            let last_heeded = if round == 0 { column } else { usize::MAX };
            sifter.measure(&grid, columns, column, last_heeded);
            has_moved |= sifter.move_to_cheapest(column);
        }
        if !has_moved {
            break;
        }
    }
    sifter.positions
}

/// Each column, then its branches from the lowest up. Nested conditions need no crossing in it.
fn branching_order(columns: &Columns) -> Vec<usize> {
    let mut branches = vec![Vec::new(); columns.all.len()];
    let mut pending = Vec::new();
    for (id, column) in columns.all.iter().enumerate().rev() {
        match column.parent {
            Some(parent) => branches[parent].push(id),
            None => pending.push(id),
        }
    }
    let mut order = Vec::with_capacity(columns.all.len());
    while let Some(id) = pending.pop() {
        order.push(id);
        branches[id].sort_by_key(|&id| (columns.all[id].top, Reverse(columns.all[id].bottom)));
        pending.append(&mut branches[id]);
    }
    order
}

/// A link or a tall item as it crosses one channel, from one column to another or the same.
#[derive(Clone, Copy)]
struct Strand {
    upper: usize,
    lower: usize,
    offset: i64,
    importance: i64,
}

#[derive(Clone, Copy)]
struct Cell {
    column: usize,
    width: i64,
}

/// What lies in each rank and in the channel below it.
struct Grid {
    first_rank: usize,
    rows: Vec<Vec<Cell>>,
    channels: Vec<Vec<Strand>>,
}

impl Grid {
    fn new(region: &Region, columns: &Columns) -> Self {
        let first_rank = region.items.iter().map(|item| item.top).min().unwrap_or(0);
        let last_rank = region.items.iter().map(|it| it.bottom).max().unwrap_or(0);
        let mut grid = Self {
            first_rank,
            rows: vec![Vec::new(); last_rank + 2 - first_rank],
            channels: vec![Vec::new(); last_rank + 1 - first_rank],
        };
        let heaviest = region.links.iter().map(|it| it.weight).max().unwrap_or(0);
        // Charging for lanes that will be joined would send their sources to both sides.
        let is_free = |item: usize| region.crowded_lanes.contains(&item);
        let mut importances = vec![1; region.items.len()];
        for link in &region.links {
            let importance = importance(link.weight, heaviest);
            importances[link.lower] = importances[link.lower].max(importance);
            grid.channels[link.channel - first_rank].push(Strand {
                upper: columns.of_item[link.upper],
                lower: columns.of_item[link.lower],
                offset: link.offset,
                importance: if is_free(link.upper) { 0 } else { importance },
            });
        }
        for (index, item) in region.items.iter().enumerate() {
            let column = columns.of_item[index];
            let width = match is_free(index) {
                true => 0,
                false => item.extent.width() + SPACING,
            };
            let importance = if item.kind == Kind::Loop {
                LOOP_IMPORTANCE
            } else {
                importances[index]
            };
            let (top, bottom) = (item.top - first_rank, item.bottom - first_rank);
            for row in &mut grid.rows[top..=bottom] {
                row.push(Cell { column, width });
            }
            for channel in &mut grid.channels[top..bottom] {
                channel.push(Strand {
                    upper: column,
                    lower: column,
                    offset: 0,
                    importance,
                });
            }
        }
        grid
    }
}

fn importance(weight: u64, heaviest: u64) -> i64 {
    match weight {
        0 => 1,
        _ if weight < heaviest / 64 => 2,
        _ if weight < heaviest / 4 => 3,
        _ => 4,
    }
}

struct Sifter {
    order: Vec<usize>,
    positions: Vec<usize>,
    /// How many of the first columns never move.
    pinned: usize,
    /// How the cost changes as the moving column passes each other one, going right.
    slopes: Vec<Option<i64>>,
    touched: Vec<usize>,
    steps: usize,
    budget: usize,
}

impl Sifter {
    fn measure(&mut self, grid: &Grid, columns: &Columns, moving: usize, last_heeded: usize) {
        let column = &columns.all[moving];
        let first = (column.top - grid.first_rank).saturating_sub(1);
        for index in first..=column.bottom - grid.first_rank {
            let strands = &grid.channels[index];
            let is_heeded = |strand: &&Strand| strand.upper.max(strand.lower) <= last_heeded;
            let heeded = || strands.iter().filter(is_heeded);
            let cells = || grid.rows[index..=index + 1].iter().flatten();
            let is_own = |strand: &Strand| strand.upper == moving || strand.lower == moving;
            let scan = strands.len() + grid.rows[index].len() + grid.rows[index + 1].len();

            let own_cells = cells().filter(|cell| cell.column == moving);
            let own_width: i64 = own_cells.map(|cell| cell.width).sum();
            self.steps += scan;
            for strand in heeded() {
                if !is_own(strand) {
                    self.add_between(strand.upper, strand.lower, strand.importance * own_width);
                    continue;
                }
                self.steps += scan;
                if self.steps > self.budget {
                    return;
                }
                for other in heeded() {
                    // A pair of the column's own strands comes up twice.
                    let share = if is_own(other) { 1 } else { 2 };
                    self.add_crossing(moving, strand, other, share);
                }
                let far_end = if strand.upper == moving {
                    strand.lower
                } else {
                    strand.upper
                };
                if far_end == moving {
                    continue;
                }
                for cell in cells().filter(|cell| cell.column <= last_heeded) {
                    if cell.column != moving && cell.column != far_end {
                        let is_beyond = self.positions[cell.column] > self.positions[far_end];
                        let cost = strand.importance * cell.width;
                        self.add(cell.column, if is_beyond { cost } else { -cost });
                    }
                }
            }
        }
    }

    fn add(&mut self, column: usize, cost: i64) {
        *self.slopes[column].get_or_insert_with(|| {
            self.touched.push(column);
            0
        }) += cost;
    }

    fn add_between(&mut self, one: usize, other: usize, cost: i64) {
        if one != other {
            let is_in_order = self.positions[one] < self.positions[other];
            let cost = if is_in_order { cost } else { -cost };
            self.add(one, cost);
            self.add(other, -cost);
        }
    }

    fn add_crossing(&mut self, moving: usize, own: &Strand, other: &Strand, share: i64) {
        if own.lower == other.lower || (own.upper, own.offset) == (other.upper, other.offset) {
            return;
        }
        // Whether `own` is on the left while the column is leftmost, and past what that changes.
        let side = |own_end: usize, other_end: usize| {
            if own_end == other_end {
                (own.offset < other.offset, None)
            } else if own_end == moving {
                (true, Some(other_end))
            } else if other_end == moving {
                (false, Some(own_end))
            } else {
                (self.positions[own_end] < self.positions[other_end], None)
            }
        };
        let (above, turn_above) = side(own.upper, other.upper);
        let (below, turn_below) = side(own.lower, other.lower);
        let cost = CROSSING_COST * (own.importance + other.importance) * share / 2;
        let change = if above == below { cost } else { -cost };
        match (turn_above, turn_below) {
            (Some(one), Some(other)) => self.add_between(one, other, change),
            (Some(turn), None) | (None, Some(turn)) => self.add(turn, change),
            (None, None) => {}
        }
    }

    /// Uses up the slopes. Of equally cheap positions it takes the nearest.
    fn move_to_cheapest(&mut self, moving: usize) -> bool {
        let current = self.positions[moving];
        self.touched
            .sort_unstable_by_key(|&column| self.positions[column]);
        let mut best = (i64::MAX, 0, current);
        let mut consider = |cost: i64, first: usize, last: usize| {
            let position = current.max(first).min(last);
            best = best.min((cost, position.abs_diff(current), position));
        };
        let (mut cost, mut first) = (0, self.pinned);
        for column in self.touched.drain(..) {
            let slope = self.slopes[column].take().unwrap_or(0);
            if column >= self.pinned {
                let just_before =
                    self.positions[column] - usize::from(self.positions[column] > current);
                consider(cost, first, just_before);
                (cost, first) = (cost + slope, just_before + 1);
            }
        }
        consider(cost, first, self.order.len() - 1);

        let (_, distance, position) = best;
        if distance == 0 || self.steps > self.budget {
            return false;
        }
        let passed = current.min(position)..=current.max(position);
        if position < current {
            self.order[passed.clone()].rotate_right(1);
        } else {
            self.order[passed.clone()].rotate_left(1);
        }
        for position in passed {
            self.positions[self.order[position]] = position;
        }
        self.steps += distance / 4;
        true
    }
}
