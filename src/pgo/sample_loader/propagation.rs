//! Spreads block weights to edges and to other blocks, as `SampleProfileLoaderBaseImpl` does.

use std::iter::successors;
use std::mem::replace;

use super::Weights;
use crate::flow::{Effort, Graph, NaturalLoops, post_dominators};

/// Of all three phases together.
const MOST_SWEEPS: usize = 100;

/// Blocks that run equally often: one dominates the other, which post-dominates it, in one loop.
#[derive(Debug)]
pub(super) struct Classes {
    /// In the order of the IR, each block that starts a class, with the others that it takes in.
    groups: Vec<(usize, Vec<usize>)>,
    /// By block, the last that took it in.
    leaders: Vec<usize>,
    /// By block, that of its innermost loop.
    headers: Vec<Option<usize>>,
}

impl Classes {
    pub fn new(graph: &Graph) -> Self {
        let (loops, effort) = (NaturalLoops::new(graph), Effort::default());
        let post_dominators = post_dominators(graph, &effort);
        let headers = Vec::from_iter((0..graph.node_count()).map(|it| loops.innermost(it)));
        let (mut groups, mut leaders) = (Vec::new(), vec![None; headers.len()]);
        for block in 0..headers.len() {
            if leaders[block].is_some() {
                continue;
            }
            // Past the limit a block stays by itself, which only leaves more to the sweeps.
            let is_dominated =
                |&it: &usize| loops.dominators.contains(block, it) && effort.spend(1).is_ok();
            let later = successors(post_dominators.parent(block), |&it| {
                post_dominators.parent(it)
            });
            let members = later
                .take_while(is_dominated)
                .filter(|&it| headers[it] == headers[block]);
            let members = Vec::from_iter(members);
            for &member in members.iter().chain([&block]) {
                leaders[member] = Some(block);
            }
            groups.push((block, members));
        }
        Self {
            groups,
            leaders: leaders.into_iter().flatten().collect(),
            headers,
        }
    }

    pub fn propagate(&self, graph: &Graph, samples: &[Option<u64>], entry_count: u64) -> Weights {
        let mut state = State {
            graph,
            leaders: &self.leaders,
            blocks: samples.iter().map(|it| it.unwrap_or(0)).collect(),
            knows_block: samples.iter().map(Option::is_some).collect(),
            edges: vec![0; graph.edges().len()],
            knows_edge: vec![false; graph.edges().len()],
        };
        for &(leader, ref members) in &self.groups {
            for &member in members {
                state.knows_block[leader] |= state.knows_block[member];
                state.blocks[leader] = state.blocks[leader].max(state.blocks[member]);
            }
            if leader == 0 {
                state.blocks[0] = entry_count;
            }
        }
        for (block, &leader) in self.leaders.iter().enumerate() {
            state.blocks[block] = state.blocks[leader];
        }
        for (block, &header) in self.headers.iter().enumerate() {
            if let Some(header) = header {
                state.blocks[header] = state.blocks[header].max(state.blocks[block]);
            }
        }
        let mut sweeps = 0..MOST_SWEEPS;
        for phase in 0..3 {
            // What the first phase learnt of the blocks gives better edges in the second.
            if phase == 1 {
                state.knows_edge.fill(false);
            }
            while sweeps.next().is_some() && state.sweep(phase == 2) {}
        }
        let shared = self.leaders.iter().zip(&state.blocks);
        Weights {
            counts: shared
                .map(|(&leader, &own)| own.max(state.blocks[leader]))
                .collect(),
            blocks: state.blocks,
            edges: state.edges,
            entry_count,
        }
    }
}

struct State<'a> {
    graph: &'a Graph,
    leaders: &'a [usize],
    blocks: Vec<u64>,
    knows_block: Vec<bool>,
    edges: Vec<u64>,
    knows_edge: Vec<bool>,
}

impl State<'_> {
    /// Whether anything changed.
    fn sweep(&mut self, settles_blocks: bool) -> bool {
        let (graph, mut has_changed) = (self.graph, false);
        for block in 0..graph.node_count() {
            let incoming = graph.incoming(block).iter().copied();
            let self_loop = incoming.clone().find(|&it| graph.edges()[it].from == block);
            has_changed |= self.balance(block, incoming, self_loop, settles_blocks);
            has_changed |= self.balance(block, graph.outgoing(block), None, settles_blocks);
        }
        has_changed
    }

    /// Holds a block to the edges on one of its sides.
    fn balance(
        &mut self,
        block: usize,
        edges: impl ExactSizeIterator<Item = usize> + Clone,
        self_loop: Option<usize>,
        settles_blocks: bool,
    ) -> bool {
        let leader = self.leaders[block];
        let (weight, is_known) = (self.blocks[leader], self.knows_block[leader]);
        let known = edges.clone().filter(|&it| self.knows_edge[it]);
        let total = known.fold(0u64, |sum, it| sum.saturating_add(self.edges[it]));
        let mut unknown = edges.clone().filter(|&it| !self.knows_edge[it]);
        let raise = |count: &mut u64, least: u64| replace(count, least.max(*count)) < least;
        let has_changed = match (unknown.next(), unknown.next(), self_loop) {
            (None, ..) if !is_known => raise(&mut self.blocks[leader], total),
            (None, ..) => {
                edges.len() == 1
                    && edges
                        .into_iter()
                        .any(|it| raise(&mut self.edges[it], weight))
            }
            _ if !is_known => false,
            (Some(edge), None, _) => {
                let ends = self.graph.edges()[edge];
                let other = self.leaders[if ends.to == block { ends.from } else { ends.to }];
                let most = if self.knows_block[other] {
                    self.blocks[other]
                } else {
                    u64::MAX
                };
                self.set_edge(edge, weight.saturating_sub(total).min(most));
                true
            }
            _ if weight == 0 => {
                edges.for_each(|it| self.set_edge(it, 0));
                false
            }
            (.., Some(edge)) => {
                self.set_edge(edge, self.blocks[block].saturating_sub(total));
                true
            }
            _ => false,
        };
        let settles = settles_blocks && total > 0 && !is_known;
        if settles {
            (self.blocks[leader], self.knows_block[leader]) = (total, true);
        }
        has_changed || settles
    }

    fn set_edge(&mut self, edge: usize, weight: u64) {
        (self.edges[edge], self.knows_edge[edge]) = (weight, true);
    }
}
