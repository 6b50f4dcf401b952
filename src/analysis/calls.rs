//! Whom each call site reached.

use std::collections::BTreeMap;

use super::catalog::FunctionId;
use super::counts::{Counts, Sample};
use super::program::Program;
use super::shape::Shape;
use crate::profile::Weighting;

/// One callee of one call site.
#[derive(Debug)]
pub struct Target {
    pub site: u32,
    pub callee: FunctionId,
    /// The callee's contexts. Never empty.
    pub samples: Vec<Sample>,
}

/// The calls that these samples made, by site and then by callee.
pub fn targets(program: &Program, samples: &[Sample]) -> Vec<Target> {
    let profile = &program.profile;
    let mut called: BTreeMap<(u32, FunctionId), Vec<Sample>> = BTreeMap::new();
    let contexts = samples.iter().filter_map(|sample| sample.context());
    for child in contexts.flat_map(|context| profile.children(context)) {
        let call = (profile.site(child), program.function_of(child));
        called.entry(call).or_default().push(Sample::Context(child));
    }
    let target = |((site, callee), samples)| Target {
        site,
        callee,
        samples,
    };
    called.into_iter().map(target).collect()
}

/// The blocks whose callees were entered more often than the block seems to have run, which shows
/// that control left some block other than by an edge.
pub fn overcalled_blocks(program: &Program, shape: &Shape, samples: &[Sample]) -> Vec<usize> {
    let counts: Counts = program.counts(shape, samples, Weighting::Observed);
    let mut calls: BTreeMap<u32, u128> = BTreeMap::new();
    for target in targets(program, samples) {
        let entries = program.entries(&target.samples, Weighting::Observed);
        *calls.entry(target.site).or_default() += u128::from(entries);
    }
    // The optimiser may have copied a call, and its copies share a number.
    let mut runs: BTreeMap<u32, Option<u128>> = BTreeMap::new();
    for site in &shape.sites {
        let sum = runs.entry(site.index).or_insert(Some(0));
        *sum = (sum.zip(counts.blocks[site.block])).map(|(sum, count)| sum + u128::from(count));
    }
    let is_overcalled = |index| runs[index].is_some_and(|runs| calls.get(index) > Some(&runs));
    let sites = shape.sites.iter().filter(|site| is_overcalled(&site.index));
    let mut blocks: Vec<usize> = sites.map(|site| site.block).collect();
    blocks.dedup();
    blocks
}
