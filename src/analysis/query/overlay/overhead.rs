//! What counting cost a run, and what it might have.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{CounterOverlay, Role};
use crate::digits::total;
use crate::flow::DisjointSets;
use crate::ir::ByBlock;

/// In increments executed. Selects cost the same under any placement, and are left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstrumentationOverhead {
    pub executed: u64,
    /// With a counter in every block. `None` if some count is unknown, as for the next.
    pub every_block: Option<u64>,
    /// With the spanning tree that suits this run best.
    pub least: Option<u64>,
}

impl CounterOverlay {
    /// `blocks` are the counts that these counters give.
    pub fn overhead(
        &self,
        counters: &[u64],
        blocks: &ByBlock<Option<u64>>,
    ) -> InstrumentationOverhead {
        let value = |index: usize| counters.get(index).copied().unwrap_or(0);
        let edges = self.overlay_edges.iter();
        let mut counts = Vec::from_iter(edges.clone().map(|it| it.2.counter().map(value)));
        let executed = total(counts.iter().flatten());
        let splits = edges.filter(|it| matches!(it.2, Role::Split(_)));
        let splits: HashSet<_> = splits.map(|it| self.ends(it)[1]).collect();
        let mut own = blocks
            .iter()
            .filter(|it| !splits.contains(&self.nodes[it.0]));
        self.fill(&mut counts);
        InstrumentationOverhead {
            executed,
            every_block: own.try_fold(0u64, |sum, (_, count)| Some(sum.saturating_add((*count)?))),
            least: counts
                .into_iter()
                .collect::<Option<_>>()
                .map(|it| self.least(it)),
        }
    }

    /// Works inwards from the tree's leaves.
    fn fill(&self, counts: &mut [Option<u64>]) {
        let mut surplus = vec![0i128; self.overlay_edges.len() + 1];
        let mut open = vec![Vec::new(); surplus.len()];
        for (at, overlay_edge) in self.overlay_edges.iter().enumerate() {
            for (end, sign) in self.ends(overlay_edge).into_iter().zip([-1, 1]) {
                match counts[at] {
                    Some(count) => surplus[end] += sign * i128::from(count),
                    None => open[end].push(at),
                }
            }
        }
        let mut degrees: Vec<usize> = open.iter().map(Vec::len).collect();
        let mut leaves: Vec<usize> = (0..open.len()).filter(|&it| degrees[it] == 1).collect();
        while let Some(leaf) = leaves.pop() {
            let Some(&at) = open[leaf].iter().find(|&&at| counts[at].is_none()) else {
                continue;
            };
            let [from, to] = self.ends(&self.overlay_edges[at]);
            let (other, count) = if from == leaf {
                (to, surplus[leaf])
            } else {
                (from, -surplus[leaf])
            };
            counts[at] = Some(count.clamp(0, u64::MAX.into()) as u64);
            surplus[other] += surplus[leaf];
            degrees[other] -= 1;
            leaves.extend((degrees[other] == 1).then_some(other));
        }
    }

    fn least(&self, counts: Vec<u64>) -> u64 {
        let mut overlay_edges: Vec<_> = counts.into_iter().zip(&self.overlay_edges).collect();
        overlay_edges.sort_by_key(|&(count, _)| Reverse(count));
        let mut sets = DisjointSets::new(self.overlay_edges.len() + 1);
        let outside_the_tree = overlay_edges.into_iter().filter(|(_, overlay_edge)| {
            let [from, to] = self.ends(overlay_edge);
            !sets.join(from, to)
        });
        outside_the_tree.fold(0, |sum, (count, _)| sum.saturating_add(count))
    }
}
