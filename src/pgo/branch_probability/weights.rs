//! A branch's probabilities from weights: a profile's (`calcMetadataWeights`), or those estimated
//! for its targets (`calcEstimatedHeuristics`).

use cranelift_entity::EntityRef;

use super::block_exec_weight::{DEFAULT, LOWEST_NON_ZERO, UNREACHABLE};
use super::estimate::Estimates;
use crate::flow::Edge;
use crate::ir::BlockId;
use crate::pgo::Probability;

/// How many times a loop is assumed to go round for each time that it is left.
const TRIPS: u32 = 31;

/// From `branch_weights`, one for each edge. An edge to code that cannot run gets next to nothing,
/// whatever its weight.
pub(super) fn recorded(
    weights: Vec<u32>,
    edges: &[Edge],
    estimates: &Estimates,
) -> Vec<Probability> {
    let (dead, live): (Vec<usize>, Vec<usize>) =
        (0..edges.len()).partition(|&slot| estimates.weight(edges[slot]) == Some(UNREACHABLE));
    if live.is_empty() {
        return proportions(vec![1; edges.len()], 0);
    }
    let mut probabilities = match total(&weights) {
        0 => proportions(vec![1; edges.len()], 0),
        _ => proportions(weights, 0),
    };
    if dead.is_empty() {
        return probabilities;
    }
    for &slot in &dead {
        probabilities[slot] = probabilities[slot].min(Probability::LEAST);
    }
    let sum = |slots: &[usize]| -> Probability { slots.iter().map(|&it| probabilities[it]).sum() };
    let (had, due) = (sum(&live), sum(&dead).complement());
    for &slot in &live {
        probabilities[slot] = match had {
            Probability::ZERO => Probability::from_numerator(due.numerator() / live.len() as u32),
            _ => due.share(probabilities[slot].numerator(), had.numerator().into()),
        };
    }
    probabilities
}

/// `None` if nothing is known of any edge, or if none can be taken.
pub(super) fn estimated(
    edges: &[Edge],
    estimates: &Estimates,
    unlikely_targets: &[BlockId],
) -> Option<Vec<Probability>> {
    let divided = |weight: Option<u32>, divisor: u32| match weight.unwrap_or(DEFAULT) {
        UNREACHABLE => Some(UNREACHABLE),
        weight => Some((weight / divisor).max(LOWEST_NON_ZERO)),
    };
    let weigh = |&edge: &Edge| {
        let mut weight = estimates.weight(edge);
        if estimates.leaves_cycle(edge) {
            weight = divided(weight, TRIPS);
        }
        if unlikely_targets.contains(&BlockId::new(edge.to)) {
            weight = divided(weight, 2);
        }
        weight
    };
    let known: Vec<Option<u32>> = edges.iter().map(weigh).collect();
    let weights: Vec<u32> = known.iter().map(|it| it.unwrap_or(DEFAULT)).collect();
    let says_something = known.iter().any(Option::is_some) && total(&weights) > 0;
    says_something.then(|| proportions(weights, LOWEST_NON_ZERO))
}

/// Weights whose sum passes 32 bits are first divided, though not to below `least`.
fn proportions(mut weights: Vec<u32>, least: u32) -> Vec<Probability> {
    let (sum, limit) = (total(&weights), u64::from(u32::MAX));
    if sum > limit {
        for weight in &mut weights {
            *weight = least.max((u64::from(*weight) / (sum / limit + 1)) as u32);
        }
    }
    let sum = total(&weights);
    let proportion = |weight| Probability::ratio(weight, sum);
    weights.into_iter().map(proportion).collect()
}

fn total(weights: &[u32]) -> u64 {
    weights.iter().copied().map(u64::from).sum()
}
