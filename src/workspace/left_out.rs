//! The part of a profile that no ranking holds, as it has no IR or does not fit it.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::lookup::Run;
use crate::analysis::{FunctionId, Scope, Status};
use crate::draw::number::{percent, plural, share};
use crate::draw::sampled::unit;
use crate::profile::Weighting;

/// The functions that ran, but whose cost is unknown. They are measured by the sum of their
/// counters, which needs no IR.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The sum of their counters.
    pub counts: u64,
    /// The sum of all the profile's counters.
    pub all_counts: u64,
    /// `counts` as a share of `all_counts`, from 0 to 1.
    pub share: f64,
    /// How many functions there are, listed or not.
    pub affected: usize,
    /// How many more there are, as one stands for the coldest of a large sample profile.
    #[serde(default)]
    pub unlisted: usize,
    /// The hottest first.
    pub functions: Vec<LeftOutFunction>,
    /// The sums are of samples.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sampled: bool,
}

/// A function that ran, but whose cost is unknown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftOutFunction {
    /// The name in the IR, or else in a classic profile. Failing both, the GUID.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it, if that is known.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// What [`Query::function`] takes to this one alone.
    pub key: String,
    /// The sum of its counters.
    pub counts: u64,
    /// Whether a module defines it. If so, the profile does not fit that definition.
    pub has_ir: bool,
}

impl LeftOut {
    /// Lists at most `limit` functions.
    pub(crate) fn of(run: &Run, weighting: Weighting, limit: usize) -> Self {
        let counts = |id: FunctionId| run.volume(&run.counter_sets(id, &Scope::Whole), weighting);
        let unmatched = (run.functions.keys()).filter(|&id| run.functions[id].cfg().is_none());
        let mut ran = Vec::from_iter(unmatched.map(|id| (id, counts(id))).filter(|it| it.1 > 0));
        if ran.is_empty() {
            return Self::default();
        }
        ran.sort_by_key(|&(_, counts)| Reverse(counts));
        // The profile has these under another path than their IR does.
        let moved = run.functions.keys().filter_map(|id| run.moved(id));
        let moved: HashSet<_> = moved.map(|(guid, _)| guid).collect();
        let row = |&(id, counts): &(FunctionId, u64)| {
            let function = &run.functions[id];
            LeftOutFunction {
                name: function.name.clone(),
                short_name: run.short_name(id).to_owned(),
                module: function.module_name().to_owned(),
                guid: function.guid.to_string(),
                key: run.key(id),
                counts,
                has_ir: !matches!(function.status, Status::NoIr) || moved.contains(&function.guid),
            }
        };
        let all_counts = (run.functions.keys().map(counts)).fold(0, u64::saturating_add);
        let counts = ran.iter().map(|it| it.1).fold(0, u64::saturating_add);
        Self {
            counts,
            all_counts,
            share: share(counts, all_counts),
            affected: ran.len(),
            unlisted: run.sampling.unlisted,
            is_sampled: run.profile_kind.is_sampled(),
            functions: ran.iter().take(limit).map(row).collect(),
        }
    }

    /// `94% of the profile's counts`.
    #[doc(hidden)]
    pub fn extent(&self) -> String {
        let percent = percent(self.counts, self.all_counts);
        format!("{percent} of the profile's {}", self.unit())
    }

    #[doc(hidden)]
    pub fn unit(&self) -> &'static str {
        unit(self.is_sampled)
    }

    /// How much is left out, in a clause. `None` if nothing is.
    #[doc(hidden)]
    pub fn summary(&self) -> Option<String> {
        let (extent, functions) = (
            self.extent(),
            plural(self.affected + self.unlisted, "function"),
        );
        (self.affected > 0)
            .then(|| format!("{extent} are left out, in {functions} with no IR that fits"))
    }
}

impl LeftOutFunction {
    #[doc(hidden)]
    pub fn reason(&self) -> &'static str {
        if self.has_ir { "mismatch" } else { "no IR" }
    }
}
