//! Spreads the weights of rarely run blocks to the blocks that can only lead to them. It answers to
//! `estimateBlockWeights` in `BranchProbabilityInfo.cpp`.

mod exits;
mod places;
mod spread;

use crate::flow::{Edge, Effort, Graph, NaturalLoops};
use places::{ByPlace, Places};

/// How often blocks run, relative to each other, where something is known.
pub struct Estimates<'a> {
    places: Places<'a>,
    weights: ByPlace<u32>,
}

impl<'a> Estimates<'a> {
    /// `seed` gives the weight that a block has by its own contents. Zero means never.
    pub fn new(
        graph: &'a Graph,
        loops: &'a NaturalLoops,
        seed: impl Fn(usize) -> Option<u32>,
        effort: &Effort,
    ) -> Self {
        let places = Places::new(graph, loops);
        let nodes = loops.reverse_postorder.iter();
        let seeds = nodes.filter_map(|&it| Some((it, seed(it)?)));
        let weights = spread::weights(&places, seeds, effort);
        Self { places, weights }
    }

    /// That of the cycle which the edge enters, or else that of its target.
    pub fn weight(&self, edge: Edge) -> Option<u32> {
        self.weights[self.places.entered_by(edge)]
    }

    pub fn leaves_cycle(&self, edge: Edge) -> bool {
        self.places.cycle_apart(edge.from, edge.to).is_some()
    }
}
