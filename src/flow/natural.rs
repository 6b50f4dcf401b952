//! Natural loops, as LLVM's `LoopInfo` has them.

use super::Graph;
use super::dominators::dominators;
use super::search::DepthFirst;
use super::sets::DisjointSets;
use super::tree::Tree;

/// A loop goes by its header, which dominates it. So a cycle with several entries is no loop, and
/// neither is one that the entry does not reach.
#[derive(Debug, Clone)]
pub struct NaturalLoops {
    /// The nodes that the entry reaches.
    pub reverse_postorder: Vec<usize>,
    pub dominators: Tree,
    /// A node's parent is the nearest header, other than itself, whose loop holds it.
    pub nesting: Tree,
    is_header: Vec<bool>,
}

impl NaturalLoops {
    pub fn new(graph: &Graph) -> Self {
        let count = graph.node_count();
        let search = DepthFirst::new(graph);
        let dominators = dominators(graph, &search);
        let (mut enclosing, mut is_header) = (vec![None; count], vec![false; count]);
        let mut collapsed = DisjointSets::new(count);
        for &header in search.reverse_postorder.iter().rev() {
            let is_dominated = |&node: &usize| dominators.contains(header, node);
            let mut pending: Vec<usize> = graph.predecessors(header).filter(is_dominated).collect();
            is_header[header] = !pending.is_empty();
            while let Some(node) = pending.pop() {
                let member = collapsed.find(node);
                if member != header {
                    collapsed.merge(member, header);
                    enclosing[member] = Some(header);
                    pending.extend(graph.predecessors(member).filter(is_dominated));
                }
            }
        }
        Self {
            nesting: Tree::new(enclosing, &search.reverse_postorder),
            reverse_postorder: search.reverse_postorder,
            dominators,
            is_header,
        }
    }

    pub fn is_reachable(&self, node: usize) -> bool {
        self.nesting.has(node)
    }

    pub fn is_header(&self, node: usize) -> bool {
        self.is_header[node]
    }

    /// The header of the innermost loop that holds `node`.
    pub fn innermost(&self, node: usize) -> Option<usize> {
        (self.is_header[node].then_some(node)).or(self.nesting.parent(node))
    }

    /// Whether `node` is in the loop, or in one inside it.
    pub fn contains(&self, header: usize, node: usize) -> bool {
        self.nesting.contains(header, node)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::flow::search::mark_backwards;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_loop_is_what_reaches_a_latch_without_passing_the_header(
            successors in (1..16usize).prop_flat_map(|count| vec(vec(0..count, 1..3), count))
        ) {
            let graph = Graph::new(successors);
            let (loops, nodes) = (NaturalLoops::new(&graph), 0..graph.node_count());
            for header in nodes.clone() {
                let is_latch = |&node: &usize| loops.dominators.contains(header, node);
                let latches: Vec<usize> = graph.predecessors(header).filter(is_latch).collect();
                prop_assert_eq!(loops.is_header(header), !latches.is_empty());
                if latches.is_empty() {
                    continue;
                }
                let mut is_inside: Vec<bool> = nodes.clone().map(|node| node == header).collect();
                for latch in latches {
                    mark_backwards(&graph, latch, &mut is_inside);
                }
                let is_inside = |node: usize| is_inside[node] && loops.is_reachable(node);
                prop_assert!(nodes.clone().all(|it| loops.contains(header, it) == is_inside(it)));
            }
        }
    }
}
