//! Splits a region into columns: paths whose items share an axis.
//!
//! They are chosen before any ordering, heaviest first, so nothing can bend a hot path later.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::chain;

use super::region::{Item, Kind, Link, Region};

pub struct Column {
    /// The column that this one branches from, which has a lower number.
    pub parent: Option<usize>,
    pub top: usize,
    pub bottom: usize,
}

pub struct Columns {
    pub all: Vec<Column>,
    pub of_item: Vec<usize>,
    /// The column that starts at the head.
    pub spine: usize,
}

/// In a smaller region, straight columns are worth more than the room that they take.
const MOST_UNCUT_ITEMS: usize = 100;
const UNASSIGNED: usize = usize::MAX;

impl Columns {
    /// A back lane, if there is one, is column 0.
    pub fn new(region: &Region) -> Self {
        let count = region.items.len();
        let mut columns = Self {
            all: Vec::new(),
            of_item: vec![UNASSIGNED; count],
            spine: usize::from(region.back_lane.is_some()),
        };
        let mut downwards: Vec<usize> = (0..count).collect();
        downwards.sort_by_key(|&item| region.items[item].top);
        let lengths = path_lengths(region, &downwards);
        // Without counts to tell paths apart, the one with the most blocks is the main one.
        let merit = |link: &Link| (link.weight, lengths[link.lower], Reverse(link.lower));

        let mut branches = BinaryHeap::new();
        for start in chain!(region.back_lane, [region.head], downwards) {
            branches.push(((0, 0, Reverse(start)), None));
            while let Some(((_, _, Reverse(first)), parent)) = branches.pop() {
                if columns.of_item[first] != UNASSIGNED {
                    continue;
                }
                let id = columns.all.len();
                let mut item = first;
                loop {
                    columns.of_item[item] = id;
                    let open = || {
                        region.links_from(item).filter(|link| {
                            columns.of_item[link.lower] == UNASSIGNED
                                && region.items[link.lower].top == link.channel + 1
                        })
                    };
                    branches.extend(open().map(|link| (merit(link), Some(id))));
                    let below = open().filter(|link| link.channel == region.items[item].bottom);
                    match below.max_by_key(|link| merit(link)) {
                        Some(link) => item = link.lower,
                        None => break,
                    }
                }
                columns.all.push(Column {
                    parent,
                    top: region.items[first].top,
                    bottom: region.items[item].bottom,
                });
            }
        }
        columns
    }
}

impl Columns {
    /// Makes each item beside the spine a column of its own, in the same order, and gives the new positions.
    /// A long lane then no longer holds apart what lies to its left at one height and to its right at another.
    pub fn cut(mut self, region: &Region, positions: &[usize]) -> (Self, Vec<usize>) {
        if region.items.len() <= MOST_UNCUT_ITEMS {
            return (self, positions.to_vec());
        }
        let mut items = Vec::from_iter(0..region.items.len());
        items.sort_by_key(|&it| (self.of_item[it], region.items[it].top));
        let mut places = Vec::from_iter(positions.iter().map(|&it| (it, 0)));
        let whole = self.of_item.clone();
        for pair in items
            .windows(2)
            .filter(|it| whole[it[0]] == whole[it[1]] && whole[it[0]] > self.spine)
        {
            let Item { top, bottom, .. } = region.items[pair[1]];

            self.of_item[pair[1]] = self.all.len();
            self.all.push(Column {
                parent: None,
                top,
                bottom,
            });
            places.push((positions[whole[pair[1]]], top));
        }
        let mut order = Vec::from_iter(0..places.len());
        order.sort_by_key(|&it| places[it]);
        let mut positions = vec![0; order.len()];
        order
            .into_iter()
            .enumerate()
            .for_each(|(position, column)| positions[column] = position);
        (self, positions)
    }
}

/// For each item, the most ranks of blocks on a path down from it.
fn path_lengths(region: &Region, downwards: &[usize]) -> Vec<usize> {
    let mut lengths = vec![0; region.items.len()];
    for &index in downwards.iter().rev() {
        let item = region.items[index];
        let own = match item.kind {
            Kind::Block | Kind::Loop => item.bottom + 1 - item.top,
            _ => 0,
        };
        let below = region.links_from(index).map(|link| lengths[link.lower]);
        lengths[index] = own + below.max().unwrap_or(0);
    }
    lengths
}
