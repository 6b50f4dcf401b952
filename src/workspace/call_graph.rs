//! A function's callers and callees.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::focus::{Focus, Query};
use super::snapshot::Snapshot;
use crate::analysis::{Bounded, Call, FunctionId, part};

pub const APPORTIONED: &str = "a cost with callees is an estimate: each callee's cost is apportioned among its callers by their calls";

/// `irheat calls --json` prints these fields by name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calls {
    pub name: String,
    pub short_name: String,
    /// Each list has the most called first.
    pub callers: Vec<Neighbour>,
    pub callees: Vec<Neighbour>,
    /// Its entries that none of the callers accounts for, as from a library or from outside the roots.
    pub other_entries: u64,
    /// The costs are apportioned by calls, as the profile has no contexts.
    pub is_apportioned: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Neighbour {
    pub name: String,
    pub short_name: String,
    /// What `--function` takes to this one alone.
    pub key: String,
    pub count: u64,
    /// The range of the count, if it may not be exact.
    pub low: Option<u64>,
    pub high: Option<u64>,
    /// The callee's cost, with its own callees', that is apportioned to these calls.
    pub total: Option<u64>,
}

pub fn calls(snapshot: &Snapshot, query: &Query) -> Result<Calls, Error> {
    snapshot.require_heat()?;
    Ok(calls_of(&Focus::of(snapshot.run(), query)?))
}

/// Over the whole run.
pub(crate) fn calls_of(focus: &Focus) -> Calls {
    let (run, id) = (focus.run, focus.id);
    let (graph, is_apportioned) = (
        run.call_graph(focus.weighting),
        !run.profile_kind.has_contexts(),
    );
    let list = |calls: &mut dyn Iterator<Item = (FunctionId, &Call)>| {
        let mut rows = Vec::from_iter(calls.map(|(other, call)| {
            Neighbour {
                name: run.functions[other].name.clone(),
                short_name: run.short_name(other).to_owned(),
                key: run.key(other),
                count: call.count.count,
                low: ends(call.count)[0],
                high: ends(call.count)[1],
                total: (is_apportioned && call.share > 0.0)
                    .then(|| part(graph.total(call.callee), call.share).instructions),
            }
        }));
        rows.sort_by_key(|it| Reverse(it.count));
        rows
    };
    let callers = list(
        &mut graph
            .calls
            .iter()
            .filter(|it| it.callee == id)
            .map(|it| (it.caller, it)),
    );
    Calls {
        name: focus.function().name.clone(),
        short_name: run.short_name(id).to_owned(),
        other_entries: callers
            .iter()
            .fold(focus.whole().entries().unwrap_or(0), |rest, it| {
                rest.saturating_sub(it.count)
            }),
        callees: list(&mut graph.callees(id).iter().map(|it| (it.callee, it))),
        callers,
        is_apportioned,
    }
}

/// The `low` and `high` of a count that is a range.
pub(super) fn ends(count: Bounded) -> [Option<u64>; 2] {
    let range = count.inexact();
    [
        range.map(|it| it.low),
        range.filter(|it| it.is_bounded()).map(|it| it.high),
    ]
}
