//! The list of functions, by cost or by what flattening loses.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Search;
use super::breakdown::revealing_grouping;
use crate::analysis::{Cost, FunctionId, Grouping, Scope, Status, loss, names};
use crate::draw::number::{self, fine_percent, grouped, share};
use crate::profile::Weighting;
use crate::workspace::code::head;
use crate::workspace::focus::Focus;
use crate::workspace::lookup::Run;

const PAGE: usize = 100;
const LONGEST_HOVER: usize = 600;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub by_loss: bool,
    pub rows: Vec<Row>,
    /// How many more match the search.
    pub left_out: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub key: String,
    pub name: String,
    /// The full name, and the figure behind `value`.
    pub hover: String,
    pub standing: Standing,
    /// Its share of the cost, or its loss.
    pub value: String,
    /// As a share of the first row's.
    pub bar: f64,
    /// The branch that loses most, and a grouping that shows why.
    pub worst: Option<(usize, Grouping)>,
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
    entries: u64,
    worst: Option<usize>,
}

impl Entry {
    fn new(run: &Run, id: FunctionId, weighting: Weighting) -> Self {
        let focus = Focus::new(run, id, Scope::Whole, weighting);
        Self {
            id,
            standing: match focus.function().status {
                Status::Matched(_) => Standing::Counted,
                Status::Mismatched(_) | Status::Unreadable(_) => Standing::Mismatched,
                Status::NoIr => Standing::NoIr,
                Status::NotInProfile => Standing::NotInProfile,
            },
            amount: focus.cost(),
            entries: focus.entries().unwrap_or(0),
            worst: None,
        }
    }

    fn diverging(run: &Run, id: FunctionId, weighting: Weighting) -> Option<Self> {
        let loss = loss(run, id, weighting);
        Some(Self {
            worst: Some(loss.branches.first()?.0),
            id,
            standing: Standing::Counted,
            amount: Cost {
                instructions: loss.total,
                is_partial: loss.is_partial,
            },
            entries: 0,
        })
    }

    fn rank(&self) -> impl Ord + use<> {
        (
            self.standing,
            Reverse((self.amount.instructions, self.entries)),
        )
    }
}

/// The first function that has a graph, or else the first.
pub(super) fn costliest(run: &Run, weighting: Weighting) -> Option<FunctionId> {
    let entries = run
        .functions
        .keys()
        .map(|id| Entry::new(run, id, weighting));
    let first = entries.min_by_key(|entry| (entry.standing == Standing::NoIr, entry.rank()));
    first.map(|entry| entry.id)
}

pub(super) fn ranking(run: &Run, by_loss: bool, weighting: Weighting, search: &Search) -> Ranking {
    let entry = |id| match by_loss {
        true => Entry::diverging(run, id, weighting),
        false => Some(Entry::new(run, id, weighting)),
    };
    let mut entries: Vec<Entry> = run.functions.keys().filter_map(entry).collect();
    entries.sort_by_key(Entry::rank);
    let whole: Cost = entries.iter().map(|entry| entry.amount).sum();
    let most = entries.first().map_or(0, |entry| entry.amount.instructions);
    let row = |entry: &&Entry| {
        let amount = entry.amount.instructions;
        let (value, detail) = match entry.standing {
            Standing::Counted if by_loss => {
                let loss = number::cost(entry.amount);
                (
                    loss.clone(),
                    format!("{loss} branch executions mispredicted by flattening"),
                )
            }
            Standing::Counted => (
                fine_percent(amount, whole.instructions),
                format!(
                    "{} instructions, {} entries",
                    number::cost(entry.amount),
                    grouped(entry.entries)
                ),
            ),
            Standing::Mismatched => ("mismatch".into(), "the profile does not fit".into()),
            Standing::NoIr => (
                "no IR".into(),
                format!("{} entries", grouped(entry.entries)),
            ),
            Standing::NotInProfile => ("–".into(), "not in the profile".into()),
        };
        let full_name = names::demangle(&run.functions[entry.id].name);
        Row {
            key: run.key(entry.id),
            name: run.short_name(entry.id).to_owned(),
            hover: format!("{}\n{detail}", head(&full_name, LONGEST_HOVER)),
            standing: entry.standing,
            value,
            bar: share(amount, most),
            worst: (entry.worst).map(|b| (b, revealing_grouping(run, entry.id, b, weighting))),
        }
    };
    let found = matching(run, &entries, &search.functions);
    let shown = found
        .len()
        .min(search.more_rows.saturating_add(1).saturating_mul(PAGE));
    Ranking {
        by_loss,
        rows: found[..shown].iter().map(row).collect(),
        left_out: found.len() - shown,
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
        format!("{} {name} {guid}", names::demangle(name))
    })
}
