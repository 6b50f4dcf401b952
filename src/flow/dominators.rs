//! Dominator and post-dominator trees.

use std::iter::once;
use std::mem::take;

use super::search::{DepthFirst, mark_backwards};
use super::tree::Tree;
use super::{Effort, Graph};

/// Holds the nodes that the entry reaches.
pub fn dominators(graph: &Graph, search: &DepthFirst) -> Tree {
    Tree::new(
        immediate_dominators(graph, search),
        &search.reverse_postorder,
    )
}

/// Holds every node. Each of the graph's [`ends`] is a root.
pub fn post_dominators(graph: &Graph, effort: &Effort) -> Tree {
    // The reversed graph is entered at one more node, which moves the others up by one.
    let predecessors = (0..graph.node_count()).map(|node| graph.predecessors(node).collect());
    let lists = once(ends(graph, effort)).chain(predecessors);
    let reversed = Graph::new(lists.map(|list| list.into_iter().map(|node| node + 1)));
    let search = DepthFirst::new(&reversed);
    let parents = immediate_dominators(&reversed, &search);
    let parents = parents[1..].iter().map(|&parent| parent?.checked_sub(1));
    let members = search.reverse_postorder[1..].iter().map(|node| node - 1);
    Tree::new(parents.collect(), &members.collect::<Vec<_>>())
}

/// The nodes without successors, and the one that LLVM picks as the end of each endless loop.
fn ends(graph: &Graph, effort: &Effort) -> Vec<usize> {
    let nodes = 0..graph.node_count();
    let sinks = nodes.clone().filter(|&it| graph.outgoing(it).is_empty());
    let mut ends: Vec<usize> = sinks.collect();
    let mut has_end = vec![false; nodes.len()];
    for &end in &ends {
        mark_backwards(graph, end, &mut has_end);
    }
    let mut seen_from = vec![None; nodes.len()];
    let mut picks = Vec::new();
    for node in nodes.clone() {
        if !has_end[node] {
            let pick = last_seen(graph, node, &mut seen_from, effort);
            mark_backwards(graph, pick, &mut has_end);
            picks.push(pick);
        }
    }
    // A pick that leads to a later one is no end after all.
    let mut leads_on = vec![false; nodes.len()];
    let is_end = |&pick: &usize| !mark_backwards(graph, pick, &mut leads_on).is_empty();
    ends.extend(picks.into_iter().rev().filter(is_end));
    ends
}

/// The last node that a depth-first search meets, if it tries the highest successor first.
fn last_seen(
    graph: &Graph,
    start: usize,
    seen_from: &mut [Option<usize>],
    effort: &Effort,
) -> usize {
    let (mut last, mut pending) = (start, vec![start]);
    while let Some(node) = pending.pop() {
        if seen_from[node].replace(start) != Some(start) {
            last = node;
            if effort.spend(graph.outgoing(node).len()).is_err() {
                break;
            }
            let older = pending.len();
            pending.extend(graph.successors(node));
            pending[older..].sort_unstable();
        }
    }
    last
}

/// Lengauer and Tarjan's algorithm, on positions in preorder.
fn immediate_dominators(graph: &Graph, search: &DepthFirst) -> Vec<Option<usize>> {
    let preorder = &search.preorder;
    let mut positions = vec![None; graph.node_count()];
    for (position, &(node, _)) in preorder.iter().enumerate() {
        positions[node] = Some(position);
    }
    let mut forest = Semidominators {
        of: (0..preorder.len()).collect(),
        ancestors: vec![None; preorder.len()],
        lowest: (0..preorder.len()).collect(),
        path: Vec::new(),
    };
    let mut semidominated = vec![Vec::new(); preorder.len()];
    let mut dominators = vec![0; preorder.len()];
    for (position, &(node, parent)) in preorder.iter().enumerate().skip(1).rev() {
        for source in graph.predecessors(node).filter_map(|it| positions[it]) {
            let lowest = forest.lowest_above(source);
            forest.of[position] = forest.of[position].min(forest.of[lowest]);
        }
        semidominated[forest.of[position]].push(position);
        forest.ancestors[position] = Some(parent);
        for below in take(&mut semidominated[parent]) {
            let lowest = forest.lowest_above(below);
            let is_bypassed = forest.of[lowest] < parent;
            dominators[below] = if is_bypassed { lowest } else { parent };
        }
    }
    let mut parents = vec![None; graph.node_count()];
    for (position, &(node, _)) in preorder.iter().enumerate().skip(1) {
        if dominators[position] != forest.of[position] {
            dominators[position] = dominators[dominators[position]];
        }
        parents[node] = Some(preorder[dominators[position]].0);
    }
    parents
}

/// The part of the search tree that is done, with its paths compressed.
struct Semidominators {
    of: Vec<usize>,
    ancestors: Vec<Option<usize>>,
    /// The node with the lowest semidominator, from each node up to just below its ancestor.
    lowest: Vec<usize>,
    path: Vec<(usize, usize)>,
}

impl Semidominators {
    fn lowest_above(&mut self, start: usize) -> usize {
        let mut node = start;
        while let Some(ancestor) = self.ancestors[node].filter(|&it| self.ancestors[it].is_some()) {
            self.path.push((node, ancestor));
            node = ancestor;
        }
        while let Some((node, ancestor)) = self.path.pop() {
            if self.of[self.lowest[ancestor]] < self.of[self.lowest[node]] {
                self.lowest[node] = self.lowest[ancestor];
            }
            self.ancestors[node] = self.ancestors[ancestor];
        }
        self.lowest[start]
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn has_path(graph: &Graph, from: usize, to: usize, avoided: Option<usize>) -> bool {
        let mut is_marked: Vec<bool> = (0..graph.node_count())
            .map(|node| Some(node) == avoided)
            .collect();
        mark_backwards(graph, to, &mut is_marked).contains(&from)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_ancestor_lies_on_every_path(
            successors in (1..14usize).prop_flat_map(|count| vec(vec(0..count, 0..4), count))
        ) {
            let graph = Graph::new(successors);
            let before = dominators(&graph, &DepthFirst::new(&graph));
            let effort = Effort::default();
            let (after, ends) = (post_dominators(&graph, &effort), ends(&graph, &effort));
            for node in 0..graph.node_count() {
                let is_reached = |avoided| has_path(&graph, 0, node, avoided);
                let can_end = |avoided| ends.iter().any(|&end| has_path(&graph, node, end, avoided));
                prop_assert!(can_end(None));
                for other in 0..graph.node_count() {
                    let dominates = is_reached(None) && !is_reached(Some(other));
                    prop_assert_eq!(before.contains(other, node), dominates);
                    prop_assert_eq!(after.contains(other, node), !can_end(Some(other)));
                }
            }
        }
    }
}
