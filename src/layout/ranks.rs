//! Puts each node as high as it can go, with whatever follows a loop below all of the loop.

use itertools::Itertools;

use super::connections::Connection;
use super::nesting::{Member, Nesting};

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

        let mut heights = vec![0; region_count];
        let mut offsets = vec![Vec::new(); region_count];
        for region in nesting.inside_out() {
            let members = nesting.members(region).iter();
            let member_heights: Vec<usize> = members
                .map(|member| match *member {
                    Member::Node(_) => 1,
                    Member::Loop(id) => heights[id],
                })
                .collect();
            offsets[region] = longest_paths(&member_heights, &mut arcs[region]);
            let ends = offsets[region].iter().zip(&member_heights);
            heights[region] = ends.map(|(top, height)| top + height).max().unwrap_or(1);
        }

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

/// The arcs must form no cycle.
fn longest_paths(heights: &[usize], arcs: &mut [[usize; 2]]) -> Vec<usize> {
    arcs.sort_unstable();
    let mut awaited = vec![0; heights.len()];
    for &[_, to] in &*arcs {
        awaited[to] += 1;
    }
    let mut tops = vec![0; heights.len()];
    let mut ready = awaited.iter().positions(|&it| it == 0).collect_vec();
    while let Some(slot) = ready.pop() {
        let first = arcs.partition_point(|&[from, _]| from < slot);
        for &[_, to] in arcs[first..].iter().take_while(|&&[from, _]| from == slot) {
            tops[to] = tops[to].max(tops[slot] + heights[slot]);
            awaited[to] -= 1;
            if awaited[to] == 0 {
                ready.push(to);
            }
        }
    }
    tops
}
