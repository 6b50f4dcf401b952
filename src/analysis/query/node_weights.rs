//! What each node of a call tree weighs in a flame graph.

use std::iter::Sum;
use std::ops::Range;

use cranelift_entity::EntityRef;

use crate::analysis::model::{CallTree, Cost, CounterSet, OWN_SAMPLES, Program};
use crate::profile::Weighting;
use crate::profile::ctx::ContextId;

/// How many contexts share one kept sum. A sum for each would outweigh the profile's own columns.
const STRETCH: usize = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct NodeWeight {
    pub cost: Cost,
    pub entries: u64,
    /// The cost, but at least an instruction for each entry or sample, so that a function without IR shows.
    pub weight: f64,
}

impl Sum for NodeWeight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), |sum, weight| Self {
            cost: sum.cost + weight.cost,
            entries: sum.entries.saturating_add(weight.entries),
            weight: sum.weight + weight.weight,
        })
    }
}

pub(crate) struct NodeWeights<'a> {
    program: &'a Program,
    weighting: Weighting,
    kept: Kept,
}

enum Kept {
    /// A node is a context, and its weight is its own.
    Nothing,
    /// A node is a context, and its callees follow it.
    ByStretch(Vec<NodeWeight>),
    ByNode(Vec<NodeWeight>),
}

impl<'a> NodeWeights<'a> {
    /// A node's cost and weight may be `with_callees`. Its entries are always its own.
    pub fn new(
        program: &'a Program,
        tree: CallTree,
        weighting: Weighting,
        with_callees: bool,
    ) -> Self {
        let mut weights = Self {
            program,
            weighting,
            kept: Kept::Nothing,
        };
        if tree.is_folded() {
            weights.kept = Kept::ByNode(weights.by_node(tree, with_callees));
        } else if with_callees {
            let stretches = 0..tree.node_count() / STRETCH;
            let sums = stretches.map(|at| weights.sum(at * STRETCH..(at + 1) * STRETCH));
            weights.kept = Kept::ByStretch(sums.collect());
        }
        weights
    }

    pub fn of(&self, node: usize) -> NodeWeight {
        match &self.kept {
            Kept::Nothing => self.own(node),
            Kept::ByNode(weights) => weights[node],
            Kept::ByStretch(sums) => {
                let Range { start, end } = self.program.contexts().subtree(ContextId::new(node));
                let head = start.next_multiple_of(STRETCH).min(end);
                let tail = (end / STRETCH * STRETCH).max(head);
                let middle = sums[head / STRETCH..tail / STRETCH].iter().copied().sum();
                let parts = [self.sum(start..head), middle, self.sum(tail..end)];
                NodeWeight {
                    entries: self.own(node).entries,
                    ..parts.into_iter().sum()
                }
            }
        }
    }

    #[inline(never)]
    fn own(&self, context: usize) -> NodeWeight {
        let (profile, context) = (&self.program.profile, ContextId::new(context));
        let cost = self.program.context_cost(context, self.weighting);
        let scale = CounterSet::Context(context).scale(profile, self.weighting);
        let entries = scale.apply(profile.contexts().entries(context));
        let least = match profile.contexts().counters(context) {
            _ if !self.program.profile_kind.is_sampled() => entries,
            counters if cost.is_partial => counters[OWN_SAMPLES],
            _ => 0,
        };
        NodeWeight {
            cost,
            entries,
            weight: cost.instructions.max(least) as f64,
        }
    }

    fn sum(&self, contexts: Range<usize>) -> NodeWeight {
        contexts.map(|context| self.own(context)).sum()
    }

    fn by_node(&self, tree: CallTree, with_callees: bool) -> Vec<NodeWeight> {
        let mut weights = vec![NodeWeight::default(); tree.node_count()];
        for context in self.program.contexts().preorder() {
            let weight = &mut weights[tree.node_of(context)];
            *weight = [*weight, self.own(context.index())].into_iter().sum();
        }
        for node in (0..tree.node_count()).rev().filter(|_| with_callees) {
            if let Some(parent) = tree.parent(node) {
                let NodeWeight { cost, weight, .. } = weights[node];
                weights[parent].cost += cost;
                weights[parent].weight += weight;
            }
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::analysis::Paths;
    use crate::profile::Profile;
    use crate::profile::ctx::read_text;

    /// Each context calls one of each lower rank, which gives subtrees of many sizes and starts.
    fn context(rank: usize, number: &mut u64) -> String {
        *number += 1;
        let own = format!(r#""Guid": {rank}, "Counters": [{number}]"#);
        let sites = Vec::from_iter((1..rank).map(|it| format!("[{}]", context(it, number))));
        format!(r#"{{{own}, "Callsites": [{}]}}"#, sites.join(","))
    }

    #[test]
    fn sums_by_stretch_equal_sums_by_node() {
        let roots = [3, 8].map(|rank| context(rank, &mut 0)).join(",");
        let profile = Arc::new(Profile::Contextual(
            read_text(&format!("[{roots}]")).unwrap(),
        ));
        let program = Program::new(&[], Some(profile), Paths::Compare);
        let tree = program.tree(false);
        let weights = NodeWeights::new(&program, tree, Weighting::Observed, true);
        let found = Vec::from_iter((0..4 + 128).map(|node| weights.of(node)));
        assert_eq!(found, weights.by_node(tree, true));
    }
}
