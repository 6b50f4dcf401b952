//! Gives each column of a region its x, with the spine at 0 and the rest drawn in towards it.

use std::collections::BTreeMap;

use super::columns::Columns;
use super::region::{Event, Item, Kind, Region};

/// Every axis and port is a multiple of this, which leaves the routes some x that none of them has.
pub const GRID: i64 = 4;
pub const ITEM_GAP: i64 = 12;
const LANE_GAP: i64 = 8;
const RELAXATIONS: usize = 3;

pub fn round_up(length: i64) -> i64 {
    (length + GRID - 1).div_euclid(GRID) * GRID
}

/// A link's wish that its lower column lie `offset` to the right of its upper one.
pub struct Pull {
    pub upper: usize,
    pub lower: usize,
    pub offset: i64,
}

/// The columns that lie next to one in some rank, each with the least distance between the axes.
#[derive(Clone, Default)]
struct Neighbours {
    left: Vec<(usize, i64)>,
    right: Vec<(usize, i64)>,
}

impl Neighbours {
    fn least(&self, xs: &[i64]) -> i64 {
        let bounds = self.left.iter().map(|&(column, gap)| xs[column] + gap);
        bounds.max().unwrap_or(i64::MIN)
    }

    fn greatest(&self, xs: &[i64]) -> i64 {
        let bounds = self.right.iter().map(|&(column, gap)| xs[column] - gap);
        bounds.min().unwrap_or(i64::MAX)
    }
}

pub fn axes(region: &Region, columns: &Columns, positions: &[usize], pulls: &[Pull]) -> Vec<i64> {
    let count = columns.all.len();
    let neighbours = neighbours(region, columns, positions);
    let mut order: Vec<usize> = (columns.spine..count).collect();
    order.sort_unstable_by_key(|&column| positions[column]);
    let (left, right) = order.split_at(positions[columns.spine] - columns.spine);
    let right = &right[1..];

    // Columns that have no place yet are too far to the right to bound any other.
    let mut xs = vec![i64::MAX; count];
    xs[columns.spine] = 0;
    for &column in left.iter().rev() {
        xs[column] = neighbours[column].greatest(&xs).min(0);
    }
    for &column in right {
        xs[column] = neighbours[column].least(&xs).max(0);
    }

    let mut attractions = vec![Vec::new(); count];
    let is_heeded = |pull: &&Pull| pull.upper != pull.lower && pull.lower >= columns.spine;
    for pull in pulls.iter().filter(is_heeded) {
        attractions[pull.lower].push((pull.upper, pull.offset));
        attractions[pull.upper].push((pull.lower, -pull.offset));
    }
    let mut wishes = Vec::new();
    for _ in 0..RELAXATIONS {
        for &column in left.iter().chain(right.iter().rev()) {
            wishes.clear();
            let wish = |&(other, offset): &(usize, i64)| xs[other] + offset;
            wishes.extend(attractions[column].iter().map(wish));
            wishes.sort_unstable();
            if let Some(&high) = wishes.get(wishes.len() / 2) {
                let low = wishes[(wishes.len() - 1) / 2];
                let wish = if low.abs() < high.abs() { low } else { high };
                let room = &neighbours[column];
                xs[column] = wish.max(room.least(&xs)).min(room.greatest(&xs));
            }
        }
    }

    if let Some(back_lane) = region.back_lane {
        let items = region.items.iter().zip(&columns.of_item);
        let items = items.filter(|&(_, &column)| column >= columns.spine);
        let bounds =
            items.map(|(item, &column)| xs[column] - distance(&region.items[back_lane], item));
        xs[columns.of_item[back_lane]] = bounds.min().unwrap_or(0);
    }
    xs
}

fn distance(left: &Item, right: &Item) -> i64 {
    let gap = if (left.kind == Kind::Block) == (right.kind == Kind::Block) {
        LANE_GAP
    } else {
        ITEM_GAP
    };
    round_up(left.extent.right + gap + right.extent.left)
}

fn neighbours(region: &Region, columns: &Columns, positions: &[usize]) -> Vec<Neighbours> {
    let mut neighbours = vec![Neighbours::default(); columns.all.len()];
    let mut row = BTreeMap::new();
    for Event { starts, item, .. } in region.sweep() {
        let position = positions[columns.of_item[item]];
        if !starts {
            row.remove(&position);
            continue;
        }
        let before = row.range(..position).next_back().map(|it| (*it.1, item));
        let after = row.range(position..).next().map(|it| (item, *it.1));
        for (left, right) in before.into_iter().chain(after) {
            let distance = distance(&region.items[left], &region.items[right]);
            let (left, right) = (columns.of_item[left], columns.of_item[right]);
            neighbours[left].right.push((right, distance));
            neighbours[right].left.push((left, distance));
        }
        row.insert(position, item);
    }
    neighbours
}
