//! A function's contexts in groups, and how one branch goes in each.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::label::Label;
use super::scope_counts::{counts_of_last, scope_counts};
use crate::analysis::sampling_error::{LEAST_TELLING, differ_clearly};
use crate::analysis::{
    Cfg, Cost, CounterSet, Grouping, Scope, arms_by_group, disagreement, disputed_arm, groups,
    loss_between, revealing_grouping,
};
use crate::draw::number::{grouped, percent, plural, total};
use crate::draw::ranged::{self, about};
use crate::draw::sampled;
use crate::ir::BlockId;
use crate::share::excerpt::ScopeCounts;
use crate::workspace::{Focus, Outline};

const MOST_ROWS: usize = 50;
/// In a group's trail, which only a link shows in full.
const MOST_CALLS: usize = 1000;
/// More successors than this cannot be told apart by colour, so the rarest are shown as one.
const MOST_ARMS: usize = 5;
/// Below this many samples, a share is mostly noise.
const FEW_SAMPLES: u64 = 30;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub whole: GroupRow,
    /// The costliest first.
    pub groups: Vec<GroupRow>,
    /// The groups that are not listed, summed.
    pub rest: Option<GroupRow>,
    pub bias: Option<Bias>,
}

impl Breakdown {
    /// Of the whole cost. Counts that are inferred from samples do not add up over groups, but their shares must.
    pub fn share(&self, group: &GroupRow) -> String {
        let whole = match self.whole.is_sampled {
            true => self.groups.iter().chain(&self.rest).map(|it| it.cost).sum(),
            false => self.whole.cost,
        };
        ranged::fine_percent(group.cost, whole)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupRow {
    pub context: Option<String>,
    pub label: Label,
    pub entries: u64,
    pub cost: Cost,
    pub contexts: usize,
    /// How many entries were recorded, if they are too few to go by.
    pub few_samples: Option<u64>,
    /// By [`Bias::arms`].
    pub arms: Vec<u64>,
    /// Some of those are ranges.
    pub has_ranged_arms: bool,
    pub is_sampled: bool,
}

impl GroupRow {
    /// How often the branch took the arm that is quoted.
    pub fn bias(&self) -> String {
        if self.is_sampled {
            return sampled::share_with_interval(self.arms[0], total(&self.arms));
        }
        about(
            self.has_ranged_arms,
            percent(self.arms[0], total(&self.arms)),
        )
    }

    /// How often the branch ran.
    pub fn runs(&self) -> String {
        about(self.has_ranged_arms, grouped(total(&self.arms)))
    }
}

/// The selected branch, or else the one that loses most.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bias {
    pub block: BlockId,
    pub title: String,
    /// The one whose share is quoted comes first.
    pub arms: Vec<String>,
    pub loss: u64,
    /// The part of that which lies between these groups, if it is less than half.
    pub scant_loss: Option<u64>,
    /// The positions of the two groups that disagree most.
    pub rivals: Option<(usize, usize)>,
}

#[derive(Debug)]
pub(super) struct Groups {
    pub whole: ScopeCounts,
    /// The costliest first.
    pub listed: Vec<ScopeCounts>,
    /// The others, summed.
    pub rest: Option<ScopeCounts>,
}

/// The costliest groups, and the two that disagree most on the branch that is charted.
pub(super) fn listed_groups(
    whole: &Focus,
    grouping: Grouping,
    losses: &[(BlockId, u64)],
    selected: Option<BlockId>,
) -> Groups {
    let (run, weighting) = (whole.run, whole.weighting);
    let cfg = whole.function().cfg();
    let mut all = groups(run, whole.id, grouping);
    all.sort_by_cached_key(|group| {
        let cost = run.cost(cfg, &group.counter_sets, weighting).instructions;
        Reverse((cost, run.entries(&group.counter_sets, weighting)))
    });
    let charted = cfg.and_then(|cfg| charted_block(&cfg.graph, losses, selected));
    let rivals = charted.filter(|_| all.len() > MOST_ROWS).and_then(|block| {
        let arms = arms_by_group(run, whole.id, &all, block, weighting);
        disagreement(&Vec::from_iter(arms.iter().map(Vec::as_slice)))
    });
    let is_listed = |&at: &usize| at < MOST_ROWS || rivals.is_some_and(|(a, b)| at == a || at == b);
    let (listed, unlisted): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(is_listed);
    let rest = Vec::from_iter(unlisted.iter().flat_map(|&at| all[at].counter_sets.clone()));
    let part = |scope: Scope, counter_sets: Vec<CounterSet>| {
        counts_of_last(&whole.part(scope, counter_sets), MOST_CALLS)
    };
    Groups {
        whole: scope_counts(whole),
        listed: (listed.iter())
            .map(|&at| part(all[at].scope(run, grouping), all[at].counter_sets.clone()))
            .collect(),
        rest: (!rest.is_empty()).then(|| ScopeCounts {
            name: plural(unlisted.len(), "smaller group"),
            ..part(Scope::Whole, rest)
        }),
    }
}

/// For a view that has chosen none: the coarsest that shows what the charted branch loses.
pub(super) fn fitting_grouping(
    whole: &Focus,
    losses: &[(BlockId, u64)],
    selected: Option<BlockId>,
) -> Option<Grouping> {
    let charted = charted_block(&whole.function().cfg()?.graph, losses, selected)?;
    let loss = *losses.iter().find(|it| it.0 == charted)?;
    Some(revealing_grouping(
        whole.run,
        whole.id,
        loss,
        whole.weighting,
    ))
}

/// The selected branch, or else the one that loses most.
fn charted_block(
    graph: &Cfg,
    losses: &[(BlockId, u64)],
    selected: Option<BlockId>,
) -> Option<BlockId> {
    let selected = graph.branches().find(|&block| Some(block) == selected);
    selected.or(losses.first().map(|&(block, _)| block))
}

pub(super) fn breakdown(
    outline: Option<&dyn Outline>,
    groups: &Groups,
    losses: &[(BlockId, u64)],
    selected: Option<BlockId>,
    is_sampled: bool,
) -> Breakdown {
    let mut branch =
        outline.and_then(|outline| Branch::new(outline, &groups.whole, losses, selected));
    let block = branch.as_ref().map(|branch| branch.block);
    let arms = |it: &ScopeCounts| it.counts.as_ref()?.arms(outline?.graph(), block?);
    // Counts outside any context take no part in a disagreement.
    let contested = |scope_counts: &ScopeCounts| {
        arms(scope_counts)
            .filter(|_| scope_counts.contexts > 0)
            .unwrap_or_default()
    };
    let contested: Vec<Vec<u64>> = groups.listed.iter().map(contested).collect();
    let mut contested = Vec::from_iter(contested.iter().map(Vec::as_slice));
    let is_clear =
        |&(a, b): &(usize, usize)| !is_sampled || differ_clearly(contested[a], contested[b]);
    let rivals = disagreement(&contested).filter(is_clear);
    if let Some((branch, (a, b))) = branch.as_mut().zip(rivals) {
        branch.lead_with_disputed(contested[a], contested[b]);
    }
    contested.retain(|arms| !arms.is_empty());
    let between = groups.rest.is_none().then(|| loss_between(&contested));
    let enough = if is_sampled {
        LEAST_TELLING + 1
    } else {
        FEW_SAMPLES
    };
    let row = |scope_counts: &ScopeCounts| GroupRow {
        context: scope_counts.context.clone(),
        label: Label::new(scope_counts.name.clone(), scope_counts.trail.as_ref()),
        entries: scope_counts.entries.unwrap_or(0),
        cost: scope_counts.cost,
        contexts: scope_counts.contexts,
        has_ranged_arms: (scope_counts.counts.as_ref().zip(outline).zip(block)).is_some_and(
            |((counts, outline), block)| counts.arms_margin(outline.graph(), block) > 0,
        ),
        is_sampled,
        few_samples: (scope_counts.recorded < enough).then_some(scope_counts.recorded),
        arms: (branch.as_ref().zip(arms(scope_counts)))
            .map_or_else(Vec::new, |(branch, arms)| branch.lump(&arms)),
    };
    let mut listed = Vec::from_iter(groups.listed.iter().map(row));
    Label::tell_apart(listed.iter_mut().map(|row| &mut row.label));
    Breakdown {
        whole: row(&groups.whole),
        groups: listed,
        rest: groups.rest.as_ref().map(row),
        bias: branch.map(|branch| Bias {
            block: branch.block,
            title: branch.title,
            arms: branch.names,
            loss: branch.loss,
            scant_loss: between.filter(|&between| between < branch.loss.div_ceil(2)),
            rivals,
        }),
    }
}

struct Branch {
    block: BlockId,
    title: String,
    loss: u64,
    /// The successors that are shown by themselves.
    kept: Vec<usize>,
    names: Vec<String>,
}

impl Branch {
    fn new(
        outline: &dyn Outline,
        whole: &ScopeCounts,
        losses: &[(BlockId, u64)],
        selected: Option<BlockId>,
    ) -> Option<Self> {
        let block = charted_block(outline.graph(), losses, selected)?;
        let flat = whole.counts.as_ref()?.arms(outline.graph(), block);
        let flat = flat.filter(|arms| total(arms) > 0)?;
        let mut kept: Vec<usize> = (0..flat.len()).collect();
        if flat.len() > MOST_ARMS {
            kept.sort_by_key(|&arm| Reverse(flat[arm]));
            kept.truncate(MOST_ARMS - 1);
        }
        let all_names = outline.arm_names(block);
        let others = (kept.len() < flat.len()).then(|| plural(flat.len() - kept.len(), "other"));
        let names = kept.iter().map(|&arm| all_names[arm].clone());
        let loss = losses.iter().find(|it| it.0 == block);
        Some(Self {
            block,
            title: outline.title(block),
            loss: loss.map_or(0, |it| it.1),
            names: names.chain(others).collect(),
            kept,
        })
    }

    fn lead_with_disputed(&mut self, a: &[u64], b: &[u64]) {
        let arm = disputed_arm(a, b, self.kept.iter().copied());
        let disputed = self.kept.iter().position(|&it| it == arm).unwrap_or(0);
        self.kept[..=disputed].rotate_right(1);
        self.names[..=disputed].rotate_right(1);
    }

    fn lump(&self, arms: &[u64]) -> Vec<u64> {
        let mut lumped: Vec<u64> = self.kept.iter().map(|&arm| arms[arm]).collect();
        if lumped.len() < arms.len() {
            lumped.push(total(arms) - total(&lumped));
        }
        lumped
    }
}
