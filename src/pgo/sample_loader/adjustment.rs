//! Makes a cheapest flow one that a run could have had, as LLVM's `FlowAdjuster` does.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::mem::replace;

use crate::flow::{Effort, Graph, TooTangled};

pub(super) const UNLIKELY_COST: u64 = 1 << 30;
const LEAST_DISTANCE: u64 = 10_000;

/// Each of its blocks lies between the entry and an exit.
pub(super) struct FlowFunction {
    pub graph: Graph,
    /// By edge.
    pub is_unlikely: Vec<bool>,
    /// By block, where the profile has one.
    pub weights: Vec<Option<u64>>,
    pub blocks: Vec<u64>,
    pub edges: Vec<u64>,
}

/// Blocks with no weight, below one that has a weight and above at most one other.
#[derive(Clone, Copy)]
struct Region {
    top: usize,
    bottom: Option<usize>,
}

impl FlowFunction {
    pub fn adjust(&mut self, effort: &Effort) -> Result<(), TooTangled> {
        self.join_islands(effort)?;
        for top in 0..self.blocks.len() {
            if self.weights[top].is_some()
                && self.blocks[top] > 0
                && let Some((region, order)) = self.unknown_region(top, effort)
            {
                self.rebalance(region, &order);
            }
            effort.check()?;
        }
        Ok(())
    }

    fn target(&self, edge: usize) -> usize {
        self.graph.edges()[edge].to
    }

    /// A loop may have flow that never entered it. One more run is sent through each such.
    fn join_islands(&mut self, effort: &Effort) -> Result<(), TooTangled> {
        let mut is_reached = vec![false; self.blocks.len()];
        self.mark_reached(0, &mut is_reached);
        for island in 0..self.blocks.len() {
            if self.blocks[island] == 0 || is_reached[island] {
                continue;
            }
            effort.spend(self.edges.len())?;
            let mut path = self.shortest_path(0, |it| it == island);
            path.extend(self.shortest_path(island, |it| self.graph.outgoing(it).is_empty()));
            self.blocks[0] += 1;
            for edge in path {
                let target = self.target(edge);
                self.edges[edge] += 1;
                self.blocks[target] += 1;
                self.mark_reached(target, &mut is_reached);
            }
        }
        Ok(())
    }

    fn mark_reached(&self, start: usize, is_reached: &mut [bool]) {
        let mut pending = vec![start];
        while let Some(block) = pending.pop() {
            if !replace(&mut is_reached[block], true) {
                let taken = self.graph.outgoing(block).filter(|&it| self.edges[it] > 0);
                pending.extend(taken.map(|it| self.target(it)));
            }
        }
    }

    /// An edge that has flow is far shorter than one that has none, and a busy one is the shortest.
    fn distance(&self, edge: usize) -> u64 {
        let bound = 2 * (self.blocks.len() as u64 + 1);
        let base = self.blocks[0]
            .min(UNLIKELY_COST / bound)
            .max(LEAST_DISTANCE);
        match self.edges[edge] {
            _ if self.is_unlikely[edge] => UNLIKELY_COST,
            0 => base * bound,
            flow => base + base / flow,
        }
    }

    /// Dijkstra's algorithm. Gives the edges in order.
    fn shortest_path(&self, start: usize, is_end: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut best = vec![(u64::MAX, None::<usize>); self.blocks.len()];
        best[start].0 = 0;
        let (mut queue, mut path) = (BinaryHeap::from([Reverse((0, start))]), Vec::new());
        while let Some(Reverse((distance, mut block))) = queue.pop() {
            if is_end(block) {
                while let Some(edge) = best[block].1 {
                    path.push(edge);
                    block = self.graph.edges()[edge].from;
                }
                break;
            }
            for edge in self.graph.outgoing(block) {
                let (next, further) = (self.target(edge), distance + self.distance(edge));
                if further < best[next].0 {
                    best[next] = (further, Some(edge));
                    queue.push(Reverse((further, next)));
                }
            }
        }
        path.reverse();
        path
    }

    /// The edges out of a block over which the region's flow is spread.
    fn inner_edges(&self, region: Region, block: usize) -> impl Iterator<Item = usize> {
        self.graph.outgoing(block).filter(move |&edge| {
            let target = self.target(edge);
            let is_open = self.weights[target].is_none()
                || Some(target) == region.bottom
                || block != region.top && self.blocks[target] > 0;
            is_open && !(self.is_unlikely[edge] && self.edges[edge] == 0)
        })
    }

    /// With its blocks in topological order. `None` unless its flow can be spread.
    fn unknown_region(&self, top: usize, effort: &Effort) -> Option<(Region, Vec<usize>)> {
        let mut region = Region { top, bottom: None };
        let (mut members, mut seen, mut bottoms) = (vec![top], HashSet::from([top]), Vec::new());
        let mut next = 0;
        while let Some(&block) = members.get(next) {
            effort.spend(self.graph.outgoing(block).len()).ok()?;
            let targets = self.inner_edges(region, block).map(|it| self.target(it));
            for target in targets.filter(|&it| seen.insert(it)) {
                match self.weights[target] {
                    Some(_) => bottoms.push(target),
                    None => members.push(target),
                }
            }
            next += 1;
        }
        region.bottom = bottoms.first().copied();
        let is_stuck = |&block: &usize| match self.graph.outgoing(block).is_empty() {
            true => region.bottom.is_some(),
            false => self.inner_edges(region, block).next().is_none(),
        };
        if members.len() == 1 || bottoms.len() > 1 || members[1..].iter().any(is_stuck) {
            return None;
        }
        let order = self.topological_order(region, &members);
        (order.len() == members.len()).then_some((region, order))
    }

    /// It stops short at a cycle.
    fn topological_order(&self, region: Region, members: &[usize]) -> Vec<usize> {
        let mut waiting = HashMap::<usize, usize>::new();
        for edge in members.iter().flat_map(|&it| self.inner_edges(region, it)) {
            *waiting.entry(self.target(edge)).or_default() += 1;
        }
        let mut order = Vec::from_iter((!waiting.contains_key(&region.top)).then_some(region.top));
        let mut next = 0;
        while let Some(&block) = order.get(next).filter(|&&it| Some(it) != region.bottom) {
            for target in self.inner_edges(region, block).map(|it| self.target(it)) {
                let left = waiting.entry(target).or_default();
                *left -= 1;
                order.extend((*left == 0).then_some(target));
            }
            next += 1;
        }
        order.truncate(next);
        order
    }

    /// Nothing tells the region's paths apart, so each branch goes every way alike.
    fn rebalance(&mut self, region: Region, order: &[usize]) {
        for &block in order {
            let edges = Vec::from_iter(self.inner_edges(region, block));
            let is_top = block == region.top;
            let feeding = if is_top {
                &edges
            } else {
                self.graph.incoming(block)
            };
            let mut left: u64 = feeding.iter().map(|&it| self.edges[it]).sum();
            if !is_top {
                self.blocks[block] = left;
            }
            let share = left.div_ceil(edges.len().max(1) as u64);
            for edge in edges {
                self.edges[edge] = share.min(left);
                left -= self.edges[edge];
            }
        }
    }
}
