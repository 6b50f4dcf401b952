//! The list of functions, by cost or by what flattening loses.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Search;
use super::baseline::{Baseline, baseline};
use crate::analysis::{Bounded, Cost, FunctionId, ProfileKind, Scope, Status, loss};
use crate::demangle;
use crate::draw::number::{self, fine_percent, grouped, share};
use crate::draw::ranged;
use crate::draw::sampled::{qualified, unit};
use crate::ir::BlockId;
use crate::profile::Weighting;
use crate::share::{List, Ranked, View};
use crate::workspace::{Focus, LeftOut, Query, Run, Snapshot, Sum, head, subtotals};

/// The bytes of a name that any list has room for.
const ALWAYS_SHOWN: usize = 16;
const PAGE: usize = 100;
const LONGEST_HOVER: usize = 600;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub measure: Measure,
    pub ranked: Ranked,
    /// The costs with callees are apportioned by calls.
    pub is_apportioned: bool,
    /// The search that the rows answer.
    pub sought: String,
    pub rows: Vec<Row>,
    /// How many more match the search.
    pub more: usize,
    /// Empty unless the measure needs IR.
    pub left_out: LeftOut,
    /// Some cost is unknown, so the shares are not of the whole run.
    pub is_partial: bool,
    /// Some counts are scaled up from a sample.
    pub is_estimated: bool,
    /// The profile has samples, and no counts.
    pub is_sampled: bool,
    pub baseline: Baseline,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    #[default]
    Cost,
    Loss,
    /// The sum of the counters, as there is no IR.
    Counters,
    /// Lines of IR, as there are no counts.
    Size,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub key: String,
    pub name: String,
    /// Where the part of the name starts that tells it from a row that begins alike, or 0.
    pub telling: usize,
    /// The full name, and the figure behind `value`.
    pub hover: String,
    pub standing: Standing,
    /// Its counts may have been lost or repeated.
    pub is_in_doubt: bool,
    /// Its share of the cost, or its loss.
    pub value: String,
    /// As a share of the first row's.
    pub bar: f64,
    /// The branch that loses most, or the block in which most of a sum is spent.
    pub worst: Option<BlockId>,
}

/// In the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Counted,
    Mismatched,
    NoIr,
    NotInProfile,
}

struct Entry {
    id: FunctionId,
    standing: Standing,
    /// The cost, or the loss.
    amount: Cost,
    entries: Option<Bounded>,
    /// The sum of its counters, or if there are no counts at all, its lines of IR.
    bulk: u64,
    worst: Option<BlockId>,
}

impl Entry {
    fn new(run: &Run, id: FunctionId, weighting: Weighting) -> Self {
        let focus = Focus::new(run, id, Scope::Whole, weighting);
        Self {
            id,
            standing: match focus.function().status {
                Status::Matched(_) => Standing::Counted,
                Status::Mismatched(_) | Status::Unreadable(_) => Standing::Mismatched,
                Status::NotInProfile if run.moved(id).is_some() => Standing::Mismatched,
                Status::NoIr => Standing::NoIr,
                Status::NotInProfile => Standing::NotInProfile,
            },
            amount: focus.cost(),
            entries: focus.bounded_entries(),
            bulk: match (run.profile_kind, &focus.function().definition) {
                (ProfileKind::Nothing, Some(it)) => it.module.line_count(it.function()) as u64,
                _ => run.increments(id),
            },
            worst: None,
        }
    }

    fn diverging(run: &Run, id: FunctionId, weighting: Weighting) -> Option<Self> {
        let loss = loss(run, id, weighting);
        Some(Self {
            worst: Some(loss.branches.first()?.0),
            id,
            standing: Standing::Counted,
            amount: loss.as_cost(),
            entries: None,
            bulk: 0,
        })
    }

    fn rank(&self) -> impl Ord + use<> {
        (
            self.standing,
            Reverse((
                self.amount.instructions,
                self.bulk,
                self.entries.map(|it| it.count),
            )),
        )
    }
}

/// The first function that has a graph, or else the first.
#[inline(never)]
pub(super) fn costliest(run: &Run, weighting: Weighting) -> Option<FunctionId> {
    let entries = run
        .functions
        .keys()
        .map(|id| Entry::new(run, id, weighting));
    let first = entries.min_by_key(|entry| (entry.standing == Standing::NoIr, entry.rank()));
    first.map(|entry| entry.id)
}

#[derive(Debug, PartialEq)]
pub(super) struct Params {
    by_loss: bool,
    ranked: Ranked,
    weighting: Weighting,
    search: String,
    more_rows: usize,
}

impl Params {
    pub fn new(run: &Run, view: &View, search: &Search) -> Self {
        Self {
            by_loss: view.list == List::Diverging && run.profile_kind.has_contexts(),
            ranked: if view.list == List::Hot {
                view.ranked
            } else {
                Ranked::default()
            },
            weighting: view.weighting,
            search: search.functions.clone(),
            more_rows: search.more_rows,
        }
    }
}

#[inline(never)]
pub(super) fn ranking(snapshot: &Snapshot, params: &Params) -> Ranking {
    let (run, by_loss, weighting) = (snapshot.run(), params.by_loss, params.weighting);
    if !matches!(params.ranked, Ranked::Functions | Ranked::Totals)
        && let Ok(sums) = subtotals(snapshot, &Query::new().weighting(weighting), params.ranked)
    {
        return of_sums(run, &sums, params);
    }
    let entry = |id| match by_loss {
        true => Entry::diverging(run, id, weighting),
        false => Some(Entry::new(run, id, weighting)),
    };
    let mut entries: Vec<Entry> = run.functions.keys().filter_map(entry).collect();
    let all_costs: Cost = entries.iter().map(|it| it.amount).sum();
    if params.ranked == Ranked::Totals {
        entries
            .iter_mut()
            .for_each(|it| it.amount = run.call_graph(weighting).total(it.id));
    }
    entries.sort_by_key(Entry::rank);
    let measure = match run.profile_kind {
        _ if by_loss => Measure::Loss,
        ProfileKind::Nothing => Measure::Size,
        _ if run.functions.values().all(|it| it.definition.is_none()) => Measure::Counters,
        _ => Measure::Cost,
    };
    let amount = |entry: &Entry| match measure {
        Measure::Counters | Measure::Size => entry.bulk,
        _ => entry.amount.instructions,
    };
    let whole = entries.iter().map(amount).fold(0, u64::saturating_add);
    let most = entries.first().map_or(0, amount);
    let row = |entry: &&Entry| {
        let amount = amount(entry);
        let is_sampled = run.profile_kind.is_sampled();
        let counters = || {
            format!(
                "its {} add up to {}",
                if is_sampled { "samples" } else { "counters" },
                grouped(entry.bulk)
            )
        };
        let none = || format!("no {}", unit(is_sampled));
        let (value, detail) = match entry.standing {
            Standing::Counted if by_loss => {
                let loss = number::cost(entry.amount);
                (
                    ranged::brief_cost(entry.amount),
                    format!(
                        "{loss} {} mispredicted by flattening",
                        qualified(is_sampled, "branch executions")
                    ),
                )
            }
            Standing::Counted => (
                ranged::fine_percent(entry.amount, all_costs),
                format!(
                    "{} {}, {} {}",
                    number::cost(entry.amount),
                    qualified(is_sampled, "instructions"),
                    ranged::count(entry.entries),
                    qualified(is_sampled, "entries")
                ),
            ),
            Standing::Mismatched => ("mismatch".into(), "the profile does not fit".into()),
            Standing::NoIr if measure == Measure::Counters => {
                (fine_percent(amount, whole), counters())
            }
            Standing::NoIr => ("no IR".into(), counters()),
            Standing::NotInProfile if measure == Measure::Size => {
                (grouped(amount), "no counts".into())
            }
            Standing::NotInProfile => ("–".into(), none()),
        };
        let full_name = demangle::demangle(&run.functions[entry.id].name);
        let doubt = Focus::new(run, entry.id, Scope::Whole, weighting).misgiving();
        let detail = doubt
            .iter()
            .fold(detail, |detail, doubt| format!("{detail}\n{doubt}"));
        Row {
            is_in_doubt: doubt.is_some(),
            key: run.key(entry.id),
            name: run.short_name(entry.id).to_owned(),
            telling: 0,
            hover: format!("{}\n{detail}", head(&full_name, LONGEST_HOVER)),
            standing: match measure {
                Measure::Counters | Measure::Size => Standing::Counted,
                Measure::Cost | Measure::Loss => entry.standing,
            },
            value,
            bar: share(amount, most),
            worst: entry.worst,
        }
    };
    let found = matching(run, &entries, &params.search);
    let shown = found
        .len()
        .min(params.more_rows.saturating_add(1).saturating_mul(PAGE));
    let left_out = match measure {
        Measure::Cost | Measure::Loss => LeftOut::of(run, weighting, PAGE),
        Measure::Counters | Measure::Size => LeftOut::default(),
    };
    let is_partial = |it: &Entry| it.standing == Standing::Counted && it.amount.is_partial;
    Ranking {
        measure,
        ranked: params.ranked,
        is_apportioned: !run.profile_kind.has_contexts(),
        is_sampled: run.profile_kind.is_sampled(),
        sought: params.search.clone(),
        is_partial: left_out.affected > 0 || entries.iter().any(is_partial),
        is_estimated: run.effective(weighting) == Weighting::Estimated,
        left_out,
        baseline: baseline(snapshot, weighting),
        rows: told_apart(found[..shown].iter().map(row).collect()),
        more: found.len() - shown,
    }
}

fn told_apart(mut rows: Vec<Row>) -> Vec<Row> {
    let mut order = Vec::from_iter(0..rows.len());
    order.sort_by_key(|&it| &rows[it].name);
    for (a, b) in order.into_iter().tuple_windows() {
        let (one, other) = (&rows[a].name, &rows[b].name);
        let common = one
            .char_indices()
            .zip(other.chars())
            .find(|(a, b)| a.1 != *b)
            .map_or(one.len(), |it| it.0.0);
        let word = one[..common]
            .rfind([' ', '_', ':', '<', '('])
            .filter(|&it| it + 8 > common)
            .unwrap_or(common);
        for row in [a, b].into_iter().filter(|_| common >= ALWAYS_SHOWN) {
            rows[row].telling = rows[row].telling.max(word);
        }
    }
    rows
}

fn of_sums(run: &Run, sums: &[Sum], params: &Params) -> Ranking {
    let (whole, search): (Cost, _) = (
        sums.iter().map(|it| it.cost).sum(),
        params.search.to_lowercase(),
    );
    let found = sums.iter().filter(|it| {
        search
            .split_whitespace()
            .all(|word| it.name.to_lowercase().contains(word))
    });
    let row = |sum: &Sum| {
        let (_, function, block) = sum.costliest;
        Row {
            key: run.key(function),
            name: sum.name.clone(),
            telling: 0,
            hover: format!(
                "{}\n{} {}; its costliest block is in {}",
                sum.name,
                number::cost(sum.cost),
                qualified(run.profile_kind.is_sampled(), "instructions"),
                run.short_name(function)
            ),
            standing: Standing::Counted,
            is_in_doubt: false,
            value: ranged::fine_percent(sum.cost, whole),
            bar: share(sum.cost.instructions, sums[0].cost.instructions),
            worst: Some(block),
        }
    };
    let rows = Vec::from_iter(
        found
            .clone()
            .take(params.more_rows.saturating_add(1).saturating_mul(PAGE))
            .map(row),
    );
    let left_out = LeftOut::of(run, params.weighting, PAGE);
    Ranking {
        ranked: params.ranked,
        sought: params.search.clone(),
        more: found.count() - rows.len(),
        is_sampled: run.profile_kind.is_sampled(),
        is_partial: whole.is_partial || left_out.affected > 0,
        is_estimated: run.effective(params.weighting) == Weighting::Estimated,
        rows: told_apart(rows),
        left_out,
        ..Ranking::default()
    }
}

/// Full names are tried only if no short one matches: template arguments match nearly anything.
fn matching<'a>(run: &Run, entries: &'a [Entry], search: &str) -> Vec<&'a Entry> {
    let search = search.to_lowercase();
    let those = |text: &dyn Fn(FunctionId) -> String| -> Vec<&Entry> {
        let is_match = |entry: &&Entry| {
            let text = text(entry.id).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        entries.iter().filter(is_match).collect()
    };
    let found = those(&|id| run.short_name(id).to_owned());
    if !found.is_empty() {
        return found;
    }
    those(&|id| {
        let (name, guid) = (&run.functions[id].name, run.functions[id].guid);
        format!("{} {name} {guid}", demangle::demangle(name))
    })
}
