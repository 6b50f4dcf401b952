//! A function's contexts in groups, and how one branch goes in each.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::analysis::{
    Cost, FunctionId, Group, Grouping, Sample, Scope, disagreement, groups, loss, loss_between,
};
use crate::draw::number::{plural, total};
use crate::profile::Weighting;
use crate::workspace::code::{Code, site_place};
use crate::workspace::focus::Focus;
use crate::workspace::lookup::Run;

const MOST_ROWS: usize = 50;
/// More successors than this cannot be told apart by colour, so the rarest are shown as one.
const MOST_ARMS: usize = 5;
/// Below this many samples, a share is mostly noise.
const FEW_SAMPLES: u64 = 30;
const MOST_PLACES: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub whole: GroupRow,
    /// The costliest first.
    pub groups: Vec<GroupRow>,
    /// The groups that are not listed, summed.
    pub rest: Option<GroupRow>,
    pub bias: Option<Bias>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupRow {
    pub context: Option<String>,
    pub name: String,
    /// Where its last calls are made.
    pub places: Vec<String>,
    pub entries: u64,
    pub cost: Cost,
    pub contexts: usize,
    /// How many entries were recorded, if they are too few to go by.
    pub few_samples: Option<u64>,
    /// By [`Bias::arms`].
    pub arms: Vec<u64>,
}

/// The selected branch, or else the one that loses most.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bias {
    pub block: usize,
    pub title: String,
    pub arms: Vec<String>,
    pub loss: u64,
    /// The positions of the two groups that disagree most.
    pub rivals: Option<(usize, usize)>,
}

pub(super) fn breakdown(focus: &Focus, grouping: Grouping, selected: Option<usize>) -> Breakdown {
    let (run, weighting) = (focus.run, focus.weighting);
    let shape = focus.function().shape();
    let mut all = groups(run, focus.id, grouping);
    all.sort_by_cached_key(|group| {
        let cost = run.cost(shape, &group.samples, weighting).instructions;
        Reverse((cost, run.entries(&group.samples, weighting)))
    });
    let whole = focus.whole();
    let branch = Branch::new(&whole, selected);
    let rivals = branch.as_ref().and_then(|branch| {
        let arms = arms_by_group(run, focus.id, &all, branch.block, weighting);
        disagreement(&Vec::from_iter(arms.iter().map(Vec::as_slice)))
    });

    let row = |samples: &[Sample], scope: &Scope| {
        let counts = shape.map(|shape| (shape, run.counts(shape, samples, weighting)));
        let recorded = run.entries(samples, Weighting::Observed);
        let arms = (counts.as_ref().zip(branch.as_ref())).and_then(|((shape, counts), branch)| {
            Some(branch.lump(&counts.arms(shape, branch.block)?))
        });
        GroupRow {
            context: run.context(scope),
            name: run.describe(scope),
            places: places(run, scope),
            entries: run.entries(samples, weighting),
            cost: counts.map_or(Cost::UNKNOWN, |(shape, counts)| counts.cost(shape)),
            contexts: samples.iter().filter_map(|s| s.context()).count(),
            few_samples: (recorded < FEW_SAMPLES).then_some(recorded),
            arms: arms.unwrap_or_default(),
        }
    };
    let is_listed = |&at: &usize| at < MOST_ROWS || rivals.is_some_and(|(a, b)| at == a || at == b);
    let (listed, unlisted): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(is_listed);
    let rest: Vec<Sample> = unlisted
        .iter()
        .flat_map(|&at| &all[at].samples)
        .copied()
        .collect();
    let position = |at: usize| listed.partition_point(|&other| other < at);
    Breakdown {
        whole: row(&whole.samples, &Scope::Whole),
        groups: (listed.iter())
            .map(|&at| row(&all[at].samples, &all[at].scope(run, grouping)))
            .collect(),
        rest: (!rest.is_empty()).then(|| GroupRow {
            name: plural(unlisted.len(), "smaller group"),
            ..row(&rest, &Scope::Whole)
        }),
        bias: branch.map(|branch| Bias {
            block: branch.block,
            title: branch.title,
            arms: branch.names,
            loss: branch.loss,
            rivals: rivals.map(|(a, b)| (position(a), position(b))),
        }),
    }
}

pub(super) fn places(run: &Run, scope: &Scope) -> Vec<String> {
    let Scope::Contexts(pattern) = scope else {
        return Vec::new();
    };
    let first = pattern.calls.len().saturating_sub(MOST_PLACES);
    let place = |(caller, site)| site_place(run, caller, site);
    pattern.call_sites().skip(first).map(place).collect()
}

struct Branch {
    block: usize,
    title: String,
    loss: u64,
    /// The successors that are shown by themselves.
    kept: Vec<usize>,
    names: Vec<String>,
}

impl Branch {
    fn new(whole: &Focus, selected: Option<usize>) -> Option<Self> {
        let (shape, counts) = (whole.function().shape()?, whole.counts.as_ref()?);
        let losses = loss(whole.run, whole.id, whole.weighting).branches;
        let selected = shape.branches().find(|&block| Some(block) == selected);
        let block = selected.or(losses.first().map(|&(block, _)| block))?;
        let flat = counts.arms(shape, block).filter(|arms| total(arms) > 0)?;
        let code = Code::new(whole.run, whole.id).ok()?;
        let mut kept: Vec<usize> = (0..flat.len()).collect();
        if flat.len() > MOST_ARMS {
            kept.sort_by_key(|&arm| Reverse(flat[arm]));
            kept.truncate(MOST_ARMS - 1);
        }
        let all_names = code.arm_names(block);
        let others = (kept.len() < flat.len()).then(|| plural(flat.len() - kept.len(), "other"));
        Some(Self {
            block,
            title: code.title(block),
            loss: losses
                .iter()
                .find(|loss| loss.0 == block)
                .map_or(0, |loss| loss.1),
            names: kept
                .iter()
                .map(|&arm| all_names[arm].clone())
                .chain(others)
                .collect(),
            kept,
        })
    }

    fn lump(&self, arms: &[u64]) -> Vec<u64> {
        let mut lumped: Vec<u64> = self.kept.iter().map(|&arm| arms[arm]).collect();
        if lumped.len() < arms.len() {
            lumped.push(total(arms) - total(&lumped));
        }
        lumped
    }
}

/// Counts outside any context take no part in a disagreement, so theirs are all zero.
fn arms_by_group(
    run: &Run,
    id: FunctionId,
    groups: &[Group],
    block: usize,
    weighting: Weighting,
) -> Vec<Vec<u64>> {
    let arms = |group: &Group| {
        let shape = run.functions[id].shape()?;
        let samples = group.samples[0]
            .context()
            .map_or(&[][..], |_| &group.samples);
        run.counts(shape, samples, weighting).arms(shape, block)
    };
    groups
        .iter()
        .map(arms)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

/// The coarsest grouping that shows at least half of what a branch loses.
pub(super) fn revealing_grouping(
    run: &Run,
    id: FunctionId,
    block: usize,
    weighting: Weighting,
) -> Grouping {
    let loss = |grouping: Grouping| {
        let arms = arms_by_group(run, id, &groups(run, id, grouping), block, weighting);
        loss_between(&Vec::from_iter(arms.iter().map(Vec::as_slice)))
    };
    let half = loss(Grouping::Context).div_ceil(2);
    let mut coarse = [Grouping::Root]
        .into_iter()
        .chain((1..=4).map(Grouping::Sites));
    coarse
        .find(|&grouping| loss(grouping) >= half)
        .unwrap_or(Grouping::Context)
}
