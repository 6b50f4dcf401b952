//! How a function's branches differ between two sets of counts.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::focus::{Focus, Query};
use super::outline::Outline;
use super::warnings::require_counts;
use super::{Error, Workspace};
use crate::analysis::{Counts, Scope};
use crate::draw::number::{share, total};

const TWO_PROFILES: &str = "expected two profiles, the earlier one first";

/// A branch whose bias differs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MovedBranch {
    /// Its position in the function.
    pub block: usize,
    /// Its source line, or else its label.
    pub place: String,
    /// The successor whose share moved most.
    pub arm: String,
    pub before: Outcome,
    pub after: Outcome,
    /// The share of executions that went another way, times the executions of the quieter side.
    pub moved: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub taken: u64,
    pub total: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FunctionDiff {
    pub name: String,
    pub short_name: String,
    pub module: String,
    pub guid: String,
    /// `None` if that profile has no counts for it.
    pub before: Option<Totals>,
    pub after: Option<Totals>,
    pub branches: Vec<MovedBranch>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub entries: Option<u64>,
    #[serde(rename = "self")]
    pub cost: u64,
    pub is_partial: bool,
}

/// The branch that moved most comes first. One that only one side reaches has no bias to compare.
pub(super) fn moved_branches(
    outline: &dyn Outline,
    before: &Counts,
    after: &Counts,
) -> Vec<MovedBranch> {
    let moved = |block: usize| {
        let [old, new] = [before, after].map(|counts| counts.arms(outline.graph(), block));
        let (old, new) = (old?, new?);
        let (old_total, new_total) = (total(&old), total(&new));
        let shift = |arm: usize| (share(new[arm], new_total) - share(old[arm], old_total)).abs();
        // The two arms of a condition move alike, and the first is the one that people quote.
        let arms = 0..if old.len() == 2 { 1 } else { old.len() };
        let arm = arms.rev().max_by(|&a, &b| shift(a).total_cmp(&shift(b)))?;
        let distance = (0..old.len()).map(shift).sum::<f64>() / 2.0;
        let moved = (distance * old_total.min(new_total) as f64).round() as u64;
        let outcome = |arms: &[u64]| Outcome {
            taken: arms[arm],
            total: total(arms),
        };
        (moved > 0).then(|| MovedBranch {
            block,
            place: outline.title(block),
            arm: outline.arm_names(block).swap_remove(arm),
            before: outcome(&old),
            after: outcome(&new),
            moved,
        })
    };
    let mut branches: Vec<MovedBranch> = outline.graph().branches().filter_map(moved).collect();
    branches.sort_by_key(|branch| Reverse(branch.moved));
    branches
}

/// The counts of `before`, if they are for the very blocks that `after` has.
pub(super) fn comparable<'a>(before: &'a Focus, after: &Focus) -> Option<&'a Counts> {
    let is_same_ir = before.function().definition == after.function().definition;
    before.counts.as_ref().filter(|_| is_same_ir)
}

impl Workspace {
    /// The functions that differ from the baseline, the largest change of cost first.
    #[doc(hidden)]
    pub fn diff(&self, query: &Query) -> Result<Vec<FunctionDiff>, Error> {
        let missing = || Error::new(TWO_PROFILES);
        let baseline = self.baseline().ok_or_else(missing)?;
        if !self.has_profile() {
            return Err(missing());
        }
        let focuses = self.readable(query)?;
        let mut rows = Vec::new();
        for after in &focuses {
            let function = after.function();
            let before = match query.context {
                Some(_) => Focus::of(baseline, query)?,
                None => match baseline.counterpart(function) {
                    Some(id) => Focus::new(baseline, id, Scope::Whole, query.weighting),
                    None => continue,
                },
            };
            if before.counts == after.counts {
                continue;
            }
            let code = Code::new(after.run, after.id)?;
            let both = comparable(&before, after).zip(after.counts.as_ref());
            rows.push(FunctionDiff {
                name: function.name.clone(),
                short_name: after.run.short_name(after.id).to_owned(),
                module: function.module_name().to_owned(),
                guid: function.guid.to_string(),
                before: totals(&before),
                after: totals(after),
                branches: both.map_or_else(Vec::new, |(old, new)| moved_branches(&code, old, new)),
            });
        }
        if rows.is_empty() {
            require_counts(&focuses)?;
        }
        let cost = |totals: Option<Totals>| totals.map_or(0, |totals| totals.cost);
        rows.sort_by_key(|row| Reverse(cost(row.before).abs_diff(cost(row.after))));
        Ok(rows)
    }
}

fn totals(focus: &Focus) -> Option<Totals> {
    let cost = focus.cost();
    Some(Totals {
        entries: focus.counts.as_ref()?.entries,
        cost: cost.instructions,
        is_partial: cost.is_partial,
    })
}
