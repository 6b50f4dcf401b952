//! Cycles with several entries, which LLVM approximates as loops with several headers.

use super::split::{Share, in_table_order, split};
use super::{FULL, Solver};
use crate::flow::Graph;
use crate::flow::{DepthFirst, components};

impl Solver<'_> {
    /// Collapses the cycles among a region's members that do not pass through its header.
    pub(super) fn collapse_irreducible(&mut self, members: &[usize]) {
        let graph = self.within(members, |solver| {
            let inner_targets = |&node: &usize| {
                let targets = solver.outflows[node].iter();
                let positions = targets.filter_map(|&(target, _)| solver.positions[target]);
                positions.filter(|&position| position != 0)
            };
            Graph::new(members.iter().map(inner_targets))
        });
        if graph.edges().iter().all(|edge| edge.from < edge.to) {
            return;
        }
        let cycles = components(&graph, &DepthFirst::new(&graph).reverse_postorder);
        // Later ones first, so that all exits to one of them are exits to one node.
        for mut cycle in cycles.into_iter().rev() {
            cycle.sort_unstable();
            let (headers, others) = headers_and_others(&graph, &cycle);
            let nodes = headers.iter().chain(&others).map(|&it| members[it]);
            self.solve_irreducible(&nodes.collect::<Vec<_>>(), headers.len());
        }
    }

    fn solve_irreducible(&mut self, members: &[usize], header_count: usize) {
        let headers = &members[..header_count];
        let recorded: Vec<Option<u64>> = (headers.iter())
            .map(|&node| (self.header_weight)(node))
            .collect();
        let least = recorded.iter().flatten().min();
        let known = (headers.iter().zip(&recorded)).filter_map(|(&node, &it)| Some((node, it?)));
        let unknown = (0..header_count).filter(|&header| recorded[header].is_none());
        let guessed = (in_table_order(unknown, header_count).into_iter())
            .map(|header| (headers[header], least.copied().unwrap_or(1)));

        let mut masses = vec![0; header_count];
        deal(headers, known.chain(guessed), &mut masses);
        let mut pass = self.pour(members, masses);
        // With nothing recorded, what came back is the better guess. The other members keep theirs.
        if least.is_none() {
            let returned = headers.iter().copied().zip(pass.returned.iter().copied());
            deal(headers, returned, &mut pass.masses);
        }
        self.collapse(members, pass);
    }
}

/// The headers are the entries, and whatever else is needed to leave no edge that runs backwards.
fn headers_and_others(graph: &Graph, cycle: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let is_outside = |node: usize| cycle.binary_search(&node).is_err();
    let entries: Vec<usize> = (cycle.iter().copied())
        .filter(|&node| graph.predecessors(node).any(is_outside))
        .collect();
    let is_entry = |node: usize| entries.binary_search(&node).is_ok();
    cycle.iter().partition(|&&node| {
        is_entry(node) || (graph.predecessors(node)).any(|from| from > node && !is_entry(from))
    })
}

/// Splits a full mass among the headers that have any weight.
fn deal(headers: &[usize], weights: impl Iterator<Item = Share>, masses: &mut [u64]) {
    for (node, mass) in split(FULL, weights.filter(|&(_, it)| it > 0).collect()) {
        masses[headers.partition_point(|&header| header < node)] = mass;
    }
}
