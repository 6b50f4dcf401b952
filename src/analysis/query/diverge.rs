//! What flattening loses: branch executions that only a per-context profile predicts.

use super::groups::{Group, Grouping, groups};
use crate::analysis::model::{ByEdge, Cost, CounterSet, FunctionId, Program};
use crate::ir::BlockId;
use crate::profile::Weighting;

/// Bounds the search for a pair, which takes the square of this.
const MOST_COMPARED: usize = 128;

#[derive(Debug, Clone, Default)]
pub struct Loss {
    pub total: u64,
    /// The branches that lose anything, as (block, loss), the largest loss first.
    pub branches: Vec<(BlockId, u64)>,
    /// Some branch has unknown counts, and is left out.
    pub is_partial: bool,
    /// How far off the total can be, for the counts that are ranges, or by chance for samples.
    pub margin: u64,
}

impl Loss {
    /// In branch executions.
    pub fn as_cost(&self) -> Cost {
        Cost {
            instructions: self.total,
            is_partial: self.is_partial,
            margin: self.margin,
        }
    }
}

/// Over each branch: the most taken successor's count, summed over the contexts, less the same
/// for the contexts summed. Counts outside any context take no part.
pub fn loss(program: &Program, id: FunctionId, weighting: Weighting) -> Loss {
    let function = &program.functions[id];
    let Some(cfg) = function.cfg().filter(|_| function.contexts.len() > 1) else {
        return Loss::default();
    };
    let graph = &cfg.graph;
    if let Some(sampled) = &cfg.sampled {
        return super::sampled_loss::loss(program, id, graph, sampled);
    }
    let (known, unknown): (Vec<_>, Vec<_>) =
        (graph.branches()).partition(|&block| graph.outgoing(block).all(|e| cfg.knows_edge(e)));
    let mut predicted = vec![0u128; known.len()];
    let mut flat = ByEdge::from(vec![0u128; graph.edges().len()]);
    let mut margin = 0;
    for &context in &function.contexts {
        let scale = CounterSet::Context(context).scale(&program.profile, weighting);
        let counters = program.contexts().counters(context);
        let corrected = program.exits().corrected.get(&CounterSet::Context(context));
        let edges: ByEdge<u64> = match corrected.filter(|_| weighting != Weighting::Llvm) {
            Some(counts) => {
                let margins = known.iter().map(|&block| counts.arms_margin(graph, block));
                margin += margins.map(|it| u128::from(scale.apply(it))).sum::<u128>();
                counts.edges.values().map(|it| it.unwrap_or(0)).collect()
            }
            None => cfg.solve(counters, u64::saturating_add).edges.into(),
        };
        for (predicted, &block) in predicted.iter_mut().zip(&known) {
            let mut most = 0;
            for edge in graph.outgoing(block) {
                let count = u128::from(scale.apply(edges[edge]));
                flat[edge] += count;
                most = most.max(count);
            }
            *predicted += most;
        }
    }
    let mut branches: Vec<(BlockId, u64)> = (known.into_iter().zip(predicted))
        .map(|(block, predicted)| {
            let most = graph.outgoing(block).map(|edge| flat[edge]).max();
            (block, saturate(predicted - most.unwrap_or(0)))
        })
        .filter(|&(_, loss)| loss > 0)
        .collect();
    branches.sort_by_key(|&(_, loss)| std::cmp::Reverse(loss));
    Loss {
        total: saturate(branches.iter().map(|&(_, loss)| u128::from(loss)).sum()),
        branches,
        is_partial: !unknown.is_empty(),
        margin: saturate(margin),
    }
}

/// What one branch loses when these groups, each with its successors' counts, are summed.
pub fn loss_between(groups: &[&[u64]]) -> u64 {
    let most = |arms: &&[u64]| u128::from(arms.iter().copied().max().unwrap_or(0));
    let sum = |arm: usize| groups.iter().map(|arms| u128::from(arms[arm])).sum();
    let flat = (0..groups.first().map_or(0, |arms| arms.len())).map(sum);
    saturate(groups.iter().map(most).sum::<u128>() - flat.max().unwrap_or(0))
}

/// The positions of the two groups that disagree most on a branch: those that lose most by being
/// summed, or failing that, whose shares differ over the most executions.
pub fn disagreement(groups: &[&[u64]]) -> Option<(usize, usize)> {
    let total = |group: usize| groups[group].iter().map(|&count| count as f64).sum::<f64>();
    let mut busiest: Vec<usize> = (0..groups.len()).filter(|&g| total(g) > 0.0).collect();
    busiest.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    busiest.truncate(MOST_COMPARED);
    let mut best = (None, (0, 0.0));
    for (position, &a) in busiest.iter().enumerate() {
        for &b in &busiest[position + 1..] {
            let (total_a, total_b) = (total(a), total(b));
            let arms = groups[a].iter().zip(groups[b]);
            let gaps = arms.map(|(&x, &y)| (x as f64 / total_a - y as f64 / total_b).abs());
            let weight = total_a * total_b / (total_a + total_b);
            let loss = loss_between(&[groups[a], groups[b]]);
            let score = (loss, weight * gaps.sum::<f64>());
            if score > best.1 {
                best = (Some((a, b)), score);
            }
        }
    }
    best.0
}

/// Counts outside any context take no part in a disagreement, so theirs are all zero.
pub fn arms_by_group(
    program: &Program,
    id: FunctionId,
    groups: &[Group],
    block: BlockId,
    weighting: Weighting,
) -> Vec<Vec<u64>> {
    let arms = |group: &Group| {
        let cfg = program.functions[id].cfg()?;
        let counter_sets = group.counter_sets[0]
            .context()
            .map_or(&[][..], |_| &group.counter_sets);
        program
            .counts(cfg, counter_sets, weighting)
            .arms(&cfg.graph, block)
    };
    Option::from_iter(groups.iter().map(arms)).unwrap_or_default()
}

/// The coarsest grouping that shows at least half of what a branch loses.
pub fn revealing_grouping(
    program: &Program,
    id: FunctionId,
    (block, loss): (BlockId, u64),
    weighting: Weighting,
) -> Grouping {
    let shown = |grouping: Grouping| {
        let arms = arms_by_group(
            program,
            id,
            &groups(program, id, grouping),
            block,
            weighting,
        );
        loss_between(&Vec::from_iter(arms.iter().map(Vec::as_slice)))
    };
    let mut coarse = [Grouping::Root]
        .into_iter()
        .chain((1..=4).map(Grouping::Sites));
    coarse
        .find(|&it| shown(it) >= loss.div_ceil(2))
        .unwrap_or(Grouping::Context)
}

/// Of a condition's two arms, people quote the first. Of more, the one that two groups differ on most.
pub fn disputed_arm(a: &[u64], b: &[u64], arms: impl Iterator<Item = usize>) -> usize {
    let totals = [a, b].map(|it| it.iter().map(|&count| count as f64).sum::<f64>());
    let gap = |arm: usize| (a[arm] as f64 / totals[0] - b[arm] as f64 / totals[1]).abs();
    let widest = arms.max_by(|&x, &y| gap(x).total_cmp(&gap(y)));
    widest.filter(|_| a.len() > 2).unwrap_or(0)
}

fn saturate(count: u128) -> u64 {
    u64::try_from(count).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_that_favour_the_same_successor_lose_nothing() {
        assert_eq!(loss_between(&[&[9, 1], &[6, 4]]), 0);
        assert_eq!(loss_between(&[&[9, 1], &[3, 7]]), 9 + 7 - 12);
    }

    #[test]
    fn a_busy_disagreement_outranks_a_sharp_one_on_few_samples() {
        let groups: [&[u64]; 4] = [&[0, 2], &[700, 300], &[0, 0], &[400, 600]];
        assert_eq!(disagreement(&groups), Some((1, 3)));
        assert_eq!(disagreement(&[&[2, 4], &[10, 20]]), None);
    }
}
