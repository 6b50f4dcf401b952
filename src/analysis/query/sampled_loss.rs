//! What flattening loses by a sample profile's account, with what chance could explain left out.

use std::cmp::Reverse;

use itertools::Itertools;

use super::diverge::Loss;
use super::groups::{Grouping, groups};
use crate::analysis::model::sampling_error::{LEAST_TELLING, is_clear_lead, margin};
use crate::analysis::model::{Cfg, CounterSet, Counts, EdgeId, FunctionId, Program, SampledCfg};
use crate::digits::total;
use crate::ir::{BlockId, ByBlock};
use crate::lean::require_whole;

/// Contexts that are too small to tell anything may still do so together.
const GROUPINGS: [Grouping; 5] = [
    Grouping::Context,
    Grouping::Sites(3),
    Grouping::Sites(2),
    Grouping::Sites(1),
    Grouping::Root,
];

/// A branch's loss is the largest that any of the groupings shows.
pub(super) fn loss(program: &Program, id: FunctionId, graph: &Cfg, sampled: &SampledCfg) -> Loss {
    require_whole();
    let whole = sampled.counts(&Vec::from_iter(program.functions[id].counter_sets()));
    // By block: the loss, and the samples that it rests on.
    let mut losses = ByBlock::from(vec![(0, 0); graph.blocks().len()]);
    let partition = |grouping| {
        Vec::from_iter(
            groups(program, id, grouping)
                .into_iter()
                .map(|it| it.counter_sets),
        )
    };
    for parts in GROUPINGS
        .into_iter()
        .map(partition)
        .filter(|it| it.len() > 1)
        .unique()
    {
        let is_telling = |it: &&Vec<CounterSet>| {
            sampled
                .samples(it)
                .values()
                .any(|&it| it > Some(LEAST_TELLING))
        };
        let parts = Vec::from_iter(parts.iter().filter(is_telling).map(|it| sampled.counts(it)));
        for block in graph.branches() {
            let dissents = Vec::from_iter(
                parts
                    .iter()
                    .filter_map(|it| dissent(graph, block, it, &whole)),
            );
            let lead = total(dissents.iter().map(|it| it[0] - it[1]));
            losses[block] = losses[block].max((lead, total(dissents.concat())));
        }
    }
    let mut branches = Vec::from_iter(
        losses
            .iter()
            .map(|(block, it)| (block, it.0))
            .filter(|it| it.1 > 0),
    );
    branches.sort_by_key(|it| Reverse(it.1));
    Loss {
        total: total(branches.iter().map(|it| it.1)),
        branches,
        is_partial: false,
        margin: total(
            losses
                .values()
                .map(|&(_, samples)| margin(samples, samples)),
        ),
    }
}

/// If a part clearly prefers another arm than the rest do: its counts for its own arm, and for theirs.
fn dissent(graph: &Cfg, block: BlockId, part: &Counts, whole: &Counts) -> Option<[u64; 2]> {
    let count = |counts: &Counts, edge: EdgeId| counts.edges[edge].unwrap_or(0);
    let arms =
        [part, whole].map(|counts| graph.outgoing(block).max_by_key(|&it| count(counts, it)));
    let arms = [arms[0]?, arms[1]?];
    let [own, flat] = arms.map(|it| count(part, it));
    let rest = arms.map(|it| count(whole, it).saturating_sub(count(part, it)));
    // Where neither arm has a record, the inference has only guessed.
    let samples = part.samples.as_ref()?;
    let is_seen = |&arm: &EdgeId| samples[graph.target(arm)].is_some();
    (is_clear_lead(own, flat) && is_clear_lead(rest[1], rest[0]) && arms.iter().any(is_seen))
        .then_some([own, flat])
}
