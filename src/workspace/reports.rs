//! The answers that the command prints, and that programs may rely on.

use std::cmp::Reverse;

use serde::Serialize;

use super::blame::{Blame, blame};
use super::code::Code;
use super::error::{Error, bail};
use super::focus::{Focus, Query, focuses, problem};
use super::outline::Outline;
use super::precision::{Precision, ReportedCount};
use super::snapshot::Snapshot;
use super::warnings::{doubt, unmatched_move};
use crate::analysis::{Basis, Bounded, Grouping, ProfileKind, Scope, Status, groups};
use crate::ir::BlockId;

const MOST_LISTED_CALLS: u64 = 50_000_000;

/// One function's blocks and their counts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionCounts {
    /// The name in the IR.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// Why it has no counts, or why they are in doubt.
    pub note: Option<String>,
    /// In the order of the IR. Empty if no module defines the function.
    pub blocks: Vec<BlockCount>,
    /// As the profile has them, if no module defines the function.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<u64>,
    /// What its module is called: the source's path, or the crate.
    pub source: String,
    /// The calls that its ranges come from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blames: Vec<Blame>,
    /// Its counts are scaled up from a sample.
    pub is_estimated: bool,
    /// The sum of its own samples, if a sample profile has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u64>,
}

/// How often one block ran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BlockCount {
    /// Without its `%`.
    pub label: String,
    /// `None` if it is unknown. If it has a range, the solved value, clamped to that.
    pub count: Option<u64>,
    /// If the count may not be exact, the least that it can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<u64>,
    /// With `low`, the most that it can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<u64>,
    /// If the count is unknown because its range is too wide for one number, the lower end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    /// With `at_least`, the upper end, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<u64>,
    /// The most that a sample profile records for any of its lines or probes. `count` is then an
    /// estimate. `None` if there is no record, which does not show that it never ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u64>,
    /// What the count rests on.
    pub basis: Basis,
    /// `file.c:12`, if the IR has debug info.
    pub line: Option<String>,
}

/// The work that one function does itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionCost {
    /// The name in the IR.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// How often it was entered. `None` if the counters do not determine it.
    pub entries: Option<u64>,
    /// If that may not be exact, the least that it can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries_low: Option<u64>,
    /// With `entries_low`, the most, if there is a bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries_high: Option<u64>,
    /// The IR instructions that it executed, without its callees'.
    #[serde(rename = "self")]
    pub cost: u64,
    /// Some blocks have unknown counts, so the true cost is at least this.
    pub is_partial: bool,
    /// Its counts rest on branch weights, on samples, or on counters that irheat placed.
    pub is_inferred: bool,
    /// The cost over the whole run with its callees', a recursion counted once. Without contexts, a callee's
    /// cost is apportioned among its callers by their calls, so this is an estimate.
    pub total: u64,
    /// Some of that is unknown, so it is at least this.
    pub is_total_partial: bool,
    /// How far off `total` can be, as `margin` is for the cost.
    pub total_margin: u64,
    /// For Rust, the crate that it is written in.
    #[serde(rename = "crate", skip_serializing_if = "Option::is_none")]
    pub crate_name: Option<String>,
    /// How far the cost can be trusted.
    #[serde(flatten)]
    pub precision: Precision,
}

/// The work that a function does in one context.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ContextCost {
    /// As [`Query::context`] takes it.
    pub path: String,
    /// How many contexts it sums. 0 for the counts that are outside any.
    pub contexts: usize,
    /// How often the function was entered there.
    pub entries: u64,
    /// The IR instructions that it executed there, without its callees'.
    #[serde(rename = "self")]
    pub cost: u64,
    /// Some blocks have unknown counts, so the true cost is at least this.
    pub is_partial: bool,
    /// How far the cost can be trusted.
    #[serde(flatten)]
    pub precision: Precision,
}

pub fn counts(snapshot: &Snapshot, query: &Query) -> Result<Vec<FunctionCounts>, Error> {
    focuses(snapshot, query)?
        .iter()
        .map(function_counts)
        .collect()
}

pub fn hot(snapshot: &Snapshot, query: &Query) -> Result<Vec<FunctionCost>, Error> {
    let row = |focus: &Focus| {
        let (function, cost) = (focus.function(), focus.cost());
        let counts = focus.counts.as_ref()?;
        let range = counts.ranges.blocks.get(&BlockId::ENTRY);
        let total = focus.run.call_graph(focus.weighting).total(focus.id);
        Some(FunctionCost {
            entries: counts
                .entries
                .filter(|_| range.is_none_or(|it| it.is_bounded())),
            entries_low: range.map(|it| it.low),
            entries_high: range.filter(|it| it.is_bounded()).map(|it| it.high),
            precision: focus.precision(cost),
            name: function.name.clone(),
            short_name: focus.run.short_name(focus.id).to_owned(),
            module: function.module_name().to_owned(),
            guid: function.guid.to_string(),
            cost: cost.instructions,
            is_partial: cost.is_partial,
            crate_name: function.crate_name(),
            total: total.instructions,
            is_total_partial: total.is_partial,
            total_margin: total.margin,
            is_inferred: focus.basis(BlockId::ENTRY) == Basis::Inferred,
        })
    };
    let mut rows: Vec<_> = readable(snapshot, query)?.iter().filter_map(row).collect();
    rows.sort_by_key(|row| Reverse(row.cost));
    Ok(rows)
}

/// Only the first `listed` get their paths, as those of a recursion are quadratic in its depth.
pub fn contexts(
    snapshot: &Snapshot,
    query: &Query,
    grouping: Grouping,
    listed: usize,
) -> Result<Vec<ContextCost>, Error> {
    snapshot.require_any_contexts()?;
    let run = snapshot.run();
    let focus = Focus::of(run, query)?;
    let mut rows = Vec::new();
    for mut group in groups(run, focus.id, grouping) {
        group.counter_sets.retain(|&it| focus.scope.holds(run, it));
        if group.counter_sets.is_empty() {
            continue;
        }
        let part = focus.part(Scope::Whole, group.counter_sets.clone());
        let cost = part.cost();
        let row = ContextCost {
            path: String::new(),
            contexts: group
                .counter_sets
                .iter()
                .filter_map(|it| it.context())
                .count(),
            entries: run.entries(&group.counter_sets, query.weighting),
            cost: cost.instructions,
            is_partial: cost.is_partial,
            precision: part.precision(cost),
        };
        rows.push((row, group));
    }
    rows.sort_by_key(|(row, _)| Reverse((row.cost, row.entries)));
    let tree = run.tree(false);
    let contexts = rows
        .iter()
        .take(listed)
        .filter_map(|(_, it)| it.counter_sets[0].context());
    let calls: u64 = contexts.map(|it| tree.depth(tree.node_of(it)) as u64).sum();
    if grouping == Grouping::Context && calls > MOST_LISTED_CALLS {
        bail!(
            "the contexts' paths are over the limit of {} million calls in all; list fewer",
            MOST_LISTED_CALLS / 1_000_000
        );
    }
    for (row, group) in rows.iter_mut().take(listed) {
        row.path = run
            .context(&group.scope(run, grouping).within(&focus.scope))
            .unwrap_or_default();
    }
    Ok(rows.into_iter().map(|(row, _)| row).collect())
}

pub(crate) fn readable<'a>(snapshot: &'a Snapshot, query: &Query) -> Result<Vec<Focus<'a>>, Error> {
    snapshot.require_heat()?;
    let focuses = focuses(snapshot, query)?;
    for focus in &focuses {
        if let Status::Unreadable(_) = focus.function().status {
            Code::new(focus.run, focus.id)?;
        }
    }
    Ok(focuses)
}

fn function_counts(focus: &Focus) -> Result<FunctionCounts, Error> {
    let (run, function) = (focus.run, focus.function());
    let (mut blocks, mut blames, mut counters) = Default::default();
    if function.definition.is_some() {
        let code = Code::new(run, focus.id)?;
        let culprits = focus.counts.iter().flat_map(|it| &it.ranges.culprits);
        blames = culprits.map(|it| blame(&code, it)).collect();
        blocks = block_counts(focus, &code);
    } else if !run.profile_kind.is_sampled() {
        counters = run.counters(&focus.counter_sets, focus.weighting);
    }
    Ok(FunctionCounts {
        name: function.name.clone(),
        short_name: run.short_name(focus.id).to_owned(),
        module: function.module_name().to_owned(),
        guid: function.guid.to_string(),
        note: match (&function.status, run.profile_kind) {
            (Status::NoIr, _) => problem(function).or(Some("no module defines it".to_owned())),
            (Status::NotInProfile, ProfileKind::Nothing) => Some("there is no profile".to_owned()),
            (Status::NotInProfile, ProfileKind::Weights) => {
                Some("it has no entry count".to_owned())
            }
            (Status::NotInProfile, _) => unmatched_move(run, focus.id)
                .or_else(|| run.absence(focus.id))
                .or(Some(
                    if run.profile_kind.is_sampled() {
                        "no samples"
                    } else {
                        "not in the profile"
                    }
                    .to_owned(),
                )),
            _ => problem(function).or_else(|| doubt(focus)),
        },
        blocks,
        counters,
        source: function.module_label().to_owned(),
        blames,
        is_estimated: focus.is_estimated(),
        samples: (run.profile_kind.is_sampled() && function.is_profiled())
            .then(|| run.volume(&focus.counter_sets, focus.weighting)),
    })
}

fn block_counts(focus: &Focus, code: &Code) -> Vec<BlockCount> {
    let widest = focus.widest_range();
    let block = |block: BlockId| {
        let count = focus.counts.as_ref().and_then(|it| it.block(block));
        let range = count.and_then(Bounded::inexact);
        let reported = ReportedCount::new(count.map(|it| it.count), range, widest);
        BlockCount {
            label: code.body.blocks[block].label.clone(),
            count: reported.count,
            low: reported.low,
            high: reported.high,
            at_least: reported.at_least,
            at_most: reported.at_most,
            samples: focus
                .counts
                .as_ref()
                .and_then(|it| it.samples.as_ref()?[block]),
            basis: match reported.at_least {
                Some(_) => Basis::Unknown,
                None => focus.basis(block),
            },
            line: code.place(block),
        }
    };
    code.body.blocks.keys().map(block).collect()
}
