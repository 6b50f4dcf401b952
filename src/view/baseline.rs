//! What the list of functions says of the baseline.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::analysis::{Cost, Scope};
use crate::profile::Weighting;
use crate::workspace::{Focus, LeftOut, Snapshot, function_pairs};

const MOST_LISTED: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    pub left_out: LeftOut,
    /// The functions that the baseline alone has, and those that it alone lacks.
    pub one_sided: [OneSided; 2],
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OneSided {
    /// The costliest first.
    pub functions: Vec<LoneFunction>,
    /// How many there are, listed or not.
    pub count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LoneFunction {
    pub key: String,
    pub name: String,
    pub cost: Cost,
}

/// Empty if there is no baseline.
pub(super) fn baseline(snapshot: &Snapshot, weighting: Weighting) -> Baseline {
    let Some(before) = snapshot.baseline_run() else {
        return Baseline::default();
    };
    let runs = [before, snapshot.run()];
    let pairs = function_pairs(before, snapshot.run());
    let one_sided = |side: usize| {
        let run = runs[side];
        let lone = pairs.iter().filter(|pair| pair[1 - side].is_none());
        let cost = |id| (id, Focus::new(run, id, Scope::Whole, weighting).cost());
        let mut costs = Vec::from_iter(lone.filter_map(|pair| pair[side]).map(cost));
        costs.sort_by_key(|(_, cost)| Reverse(cost.instructions));
        let function = |&(id, cost): &(_, Cost)| LoneFunction {
            key: run.key(id),
            name: run.short_name(id).to_owned(),
            cost,
        };
        OneSided {
            functions: costs.iter().take(MOST_LISTED).map(function).collect(),
            count: costs.len(),
        }
    };
    Baseline {
        left_out: LeftOut::of(before, weighting, MOST_LISTED),
        one_sided: [0, 1].map(one_sided),
    }
}
