//! Lists where a loop exits to, in time that does not grow with the loops inside it.

use std::iter::from_fn;

use crate::flow::{Edge, Graph, NaturalLoops};

/// With nodes in the preorder of their nesting, a loop is a range of positions. An edge from that
/// range is its first to some outside target if two things lie before the range: the header of the
/// loop that holds both its ends, and the source of the last edge to that target.
pub(super) struct Exits<'a> {
    loops: &'a NaturalLoops,
    /// By the position of their sources.
    edges: Vec<Edge>,
    /// A binary tree of minima, rooted at 1. A leaf has the later of its edge's two positions.
    minima: Vec<Option<usize>>,
}

impl<'a> Exits<'a> {
    pub fn new(graph: &Graph, loops: &'a NaturalLoops) -> Self {
        let nesting = &loops.nesting;
        let position = |node: usize| nesting.span(node).start;
        let edges: Vec<Edge> = (nesting.preorder().iter())
            .flat_map(|&node| &graph.edges()[graph.outgoing(node)])
            .copied()
            .collect();
        let leaves = edges.len().next_power_of_two();
        let mut minima = vec![Some(usize::MAX); 2 * leaves];
        let mut last_sources = vec![None; graph.node_count()];
        for (leaf, &Edge { from, to }) in minima[leaves..].iter_mut().zip(&edges) {
            // An edge enters one loop at most, at its header.
            let shared = (nesting.contains(to, from).then_some(to)).or(nesting.parent(to));
            let last_source = last_sources[to].replace(position(from));
            *leaf = shared.map(position).max(last_source);
        }
        for index in (1..leaves).rev() {
            minima[index] = minima[2 * index].min(minima[2 * index + 1]);
        }
        Self {
            loops,
            edges,
            minima,
        }
    }

    /// One edge to each node outside the loop that it leads to.
    pub fn of(&self, header: usize) -> impl Iterator<Item = Edge> {
        let nesting = &self.loops.nesting;
        let span = nesting.span(header);
        let [first, end] = [span.start, span.end].map(|position| {
            (self.edges).partition_point(|edge| nesting.span(edge.from).start < position)
        });
        let mut pending = vec![(1, 0..self.minima.len() / 2)];
        from_fn(move || {
            loop {
                let (index, below) = pending.pop()?;
                if first < below.end && below.start < end && self.minima[index] < Some(span.start) {
                    if below.len() == 1 {
                        return Some(self.edges[below.start]);
                    }
                    let middle = below.start.midpoint(below.end);
                    pending.push((2 * index + 1, middle..below.end));
                    pending.push((2 * index, below.start..middle));
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_outside_target_is_listed_once(
            successors in (1..16usize).prop_flat_map(|count| vec(vec(0..count, 1..4), count))
        ) {
            let graph = Graph::new(successors);
            let loops = NaturalLoops::new(&graph);
            let exits = Exits::new(&graph, &loops);
            for header in (0..graph.node_count()).filter(|&node| loops.is_header(node)) {
                let leaves = |edge: &&Edge| {
                    loops.contains(header, edge.from) && !loops.contains(header, edge.to)
                };
                let targets = graph.edges().iter().filter(leaves).map(|edge| edge.to);
                prop_assert!(exits.of(header).all(|edge| leaves(&&edge)));
                let mut listed: Vec<usize> = exits.of(header).map(|edge| edge.to).collect();
                listed.sort_unstable();
                prop_assert_eq!(listed, Vec::from_iter(BTreeSet::from_iter(targets)));
            }
        }
    }
}
