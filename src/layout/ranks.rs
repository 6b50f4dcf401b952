//! Puts each node as high as it can go, with whatever follows a region below all of the region. Where a rank
//! would be very wide, the targets of a region's exits go lower if they have room.

use std::cmp::Reverse;

use itertools::Itertools;

use super::connections::Connection;
use super::nesting::{Member, Nesting};

/// In blocks. No narrower rank is thinned out.
const NARROWEST: usize = 6;
const MOST_TRIES: usize = 32;

pub struct Ranks {
    pub of_node: Vec<usize>,
    /// The first and the last rank of each region.
    pub of_region: Vec<(usize, usize)>,
}

impl Ranks {
    pub fn new(nesting: &Nesting, connections: &[Connection]) -> Self {
        let region_count = nesting.root() + 1;
        let mut arcs = vec![Vec::new(); region_count];
        for connection in connections.iter().filter(|connection| !connection.is_back) {
            let ends = [connection.source, connection.target].map(|end| nesting.slot(end));
            arcs[connection.home].push(ends);
        }

        let mut extents = vec![[0; 2]; region_count];
        let mut offsets = vec![Vec::new(); region_count];
        for region in nesting.inside_out() {
            let members = nesting.members(region).iter();
            let sizes = Vec::from_iter(members.map(|member| match *member {
                Member::Node(_) => [1, 1],
                Member::Loop(id) => extents[id],
            }));
            (offsets[region], extents[region]) = schedule(&sizes, &mut arcs[region]);
        }
        let heights = Vec::from_iter(extents.iter().map(|it| it[1]));

        let mut ranks = Self {
            of_node: vec![0; nesting.node_count],
            of_region: vec![(0, heights[nesting.root()] - 1); region_count],
        };
        for region in [nesting.root()].into_iter().chain(0..nesting.root()) {
            for (member, offset) in nesting.members(region).iter().zip(&offsets[region]) {
                let top = ranks.of_region[region].0 + offset;
                match *member {
                    Member::Node(node) => ranks.of_node[node] = top,
                    Member::Loop(id) => ranks.of_region[id] = (top, top + heights[id] - 1),
                }
            }
        }
        ranks
    }

    /// Its first rank and its last.
    pub fn of(&self, member: Member) -> (usize, usize) {
        match member {
            Member::Node(node) => (self.of_node[node], self.of_node[node]),
            Member::Loop(id) => self.of_region[id],
        }
    }

    pub fn last(&self, region: usize) -> usize {
        self.of_region[region].1
    }
}

/// The first rank of each member, and the width and the height of all. Sizes are in blocks and in ranks.
/// The arcs must form no cycle.
fn schedule(sizes: &[[usize; 2]], arcs: &mut [[usize; 2]]) -> (Vec<usize>, [usize; 2]) {
    arcs.sort_unstable();
    let successors = |slot: usize| {
        let first = arcs.partition_point(|&[from, _]| from < slot);
        arcs[first..]
            .iter()
            .take_while(move |it| it[0] == slot)
            .map(|it| it[1])
    };
    let mut awaited = vec![0; sizes.len()];
    arcs.iter().for_each(|&[_, to]| awaited[to] += 1);
    // Only these go lower, as their edges are long already. A switch's arms would cross each other.
    let mut leaves_region = vec![false; sizes.len()];
    arcs.iter()
        .for_each(|&[from, to]| leaves_region[to] |= sizes[from][1] > 1);
    let mut order = awaited.iter().positions(|&it| it == 0).collect_vec();
    for at in 0..sizes.len() {
        for to in successors(order[at]) {
            awaited[to] -= 1;
            order.extend((awaited[to] == 0).then_some(to));
        }
    }
    // The ranks that each member needs for itself and all that follows it.
    let mut depths = vec![0; sizes.len()];
    for &slot in order.iter().rev() {
        depths[slot] = sizes[slot][1] + successors(slot).map(|it| depths[it]).max().unwrap_or(0);
    }
    let height = depths.iter().copied().max().unwrap_or(1);
    let area: usize = sizes.iter().map(|it| it[0] * it[1]).sum();
    // A little more than an even spread would need.
    let room = (area * 13 / 10 / height).max(NARROWEST);
    order.sort_by_key(|&slot| Reverse(depths[slot]));
    let (mut tops, mut loads) = (vec![0; sizes.len()], vec![0; height]);
    for slot in order {
        let [width, length] = sizes[slot];
        let load = |top: usize| loads[top..top + length].iter().copied().max().unwrap_or(0);
        let choices = (tops[slot]..=height - depths[slot]).take(if leaves_region[slot] {
            MOST_TRIES
        } else {
            1
        });
        let top = choices
            .min_by_key(|&top| (load(top) + width).max(room))
            .unwrap_or(tops[slot]);
        loads[top..top + length]
            .iter_mut()
            .for_each(|it| *it += width);
        tops[slot] = top;
        successors(slot).for_each(|to| tops[to] = tops[to].max(top + length));
    }
    (tops, [loads.into_iter().max().unwrap_or(1), height])
}
