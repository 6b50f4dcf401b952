//! A function's bare counters, for want of its IR.

use serde::{Deserialize, Serialize};

use super::plain_calls::target_name;
use crate::workspace::Focus;

const MOST_COUNTERS: usize = 2000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CounterList {
    pub title: String,
    /// Each value under its name: a counter's index, or a callee.
    pub values: Vec<(String, u64)>,
    pub left_out: usize,
}

/// The counters, and then the targets of each indirect call that a classic profile has.
pub(super) fn counters(focus: &Focus) -> Vec<CounterList> {
    let run = focus.run;
    let record = focus.function().record(&run.profile);
    let counters = run.counters(&focus.counter_sets, focus.weighting);
    if run.profile_kind.is_sampled() {
        let names = ["entries", "in its own code"].map(str::to_owned);
        return vec![CounterList {
            title: "Samples".to_owned(),
            values: names.into_iter().zip(counters).collect(),
            left_out: 0,
        }];
    }
    let indices = (0..MOST_COUNTERS).map(|index| index.to_string());
    let first = CounterList {
        title: match record {
            Some(record) => format!("Counters, for the graph with hash {}", record.hash),
            None => "Counters, of which the first counts the entries".to_owned(),
        },
        left_out: counters.len().saturating_sub(MOST_COUNTERS),
        values: indices.zip(counters).collect(),
    };
    let sites = record
        .into_iter()
        .flat_map(|it| it.targets.iter().enumerate());
    let sites = sites
        .filter(|(_, targets)| !targets.is_empty())
        .map(|(site, targets)| CounterList {
            title: format!("Targets of indirect call {site}"),
            values: targets
                .iter()
                .map(|&(guid, calls)| (target_name(run, guid), calls))
                .collect(),
            left_out: 0,
        });
    [first].into_iter().chain(sites).collect()
}
