//! How a function's branches differ between two sets of counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::error::Error;
use super::focus::{Focus, Query};
use super::lookup::Run;
use super::outline::Outline;
use super::pairing::{carry_over, function_pairs, same_focus};
use super::precision::Precision;
use super::snapshot::Snapshot;
use super::warnings::require_counts;
use crate::analysis::{Counts, Scope, Status};
use crate::draw::number::{share, total};
use crate::ir::BlockId;

const TWO_PROFILES: &str = "expected two profiles, the earlier one first";

/// A branch whose bias differs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MovedBranch {
    /// Its position in the later function.
    pub block: BlockId,
    /// Its source line, or else its label.
    pub place: String,
    /// The successor whose share moved most.
    pub arm: String,
    pub before: Outcome,
    pub after: Outcome,
    /// The share of executions that went another way, times the executions of the quieter side.
    pub moved: u64,
}

/// How a branch went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// How often it took one arm.
    pub taken: u64,
    /// How often it ran.
    pub total: u64,
    /// Those are made from ranges.
    pub is_ranged: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FunctionDiff {
    pub name: String,
    pub short_name: String,
    pub module: String,
    pub guid: String,
    /// The side that has it, if the other has it neither in its IR nor in its profile.
    pub only: Option<Only>,
    /// `None` if that side has no counts for it.
    pub before: Option<Totals>,
    pub after: Option<Totals>,
    pub branches: Vec<MovedBranch>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Only {
    Before,
    After,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub entries: Option<u64>,
    #[serde(rename = "self")]
    pub cost: u64,
    pub is_partial: bool,
    #[serde(flatten)]
    pub precision: Precision,
}

/// The branch that moved most comes first. One that only one side reaches has no bias to compare.
pub(crate) fn moved_branches(
    outline: &dyn Outline,
    before: &Counts,
    after: &Counts,
) -> Vec<MovedBranch> {
    let moved = |block: BlockId| {
        let [old, new] = [before, after].map(|counts| counts.arms(outline.graph(), block));
        let (old, new) = (old?, new?);
        let (old_total, new_total) = (total(&old), total(&new));
        let shift = |arm: usize| (share(new[arm], new_total) - share(old[arm], old_total)).abs();
        // The two arms of a condition move alike, and the first is the one that people quote.
        let arms = 0..if old.len() == 2 { 1 } else { old.len() };
        let arm = arms.rev().max_by(|&a, &b| shift(a).total_cmp(&shift(b)))?;
        let distance = (0..old.len()).map(shift).sum::<f64>() / 2.0;
        let moved = (distance * old_total.min(new_total) as f64).round() as u64;
        let outcome = |arms: &[u64], counts: &Counts| Outcome {
            is_ranged: counts.arms_margin(outline.graph(), block) > 0,
            taken: arms[arm],
            total: total(arms),
        };
        (moved > 0).then(|| MovedBranch {
            block,
            place: outline.title(block),
            arm: outline.arm_names(block).swap_remove(arm),
            before: outcome(&old, before),
            after: outcome(&new, after),
            moved,
        })
    };
    let mut branches: Vec<MovedBranch> = outline.graph().branches().filter_map(moved).collect();
    branches.sort_by_key(|branch| Reverse(branch.moved));
    branches
}

/// One function on both sides. A side that lacks it is `None`.
type Sides<'a> = [Option<Focus<'a>>; 2];

/// The functions that differ from the baseline, the largest change of cost first.
pub fn diff(snapshot: &Snapshot, query: &Query) -> Result<Vec<FunctionDiff>, Error> {
    let missing = || Error::new(TWO_PROFILES);
    let baseline = snapshot.baseline_run().ok_or_else(missing)?;
    if !snapshot.has_profile() && snapshot.baseline_modules.is_empty() {
        return Err(missing());
    }
    snapshot.require_heat()?;
    let (mut rows, mut counted) = (Vec::new(), [false; 2]);
    for sides in compared([baseline, snapshot.run()], query)? {
        for (side, focus) in sides.iter().enumerate() {
            counted[side] |= focus.as_ref().is_some_and(|it| it.counts.is_some());
        }
        rows.extend(difference(&sides)?);
    }
    if counted == [false; 2] {
        require_counts(&[])?;
    }
    let cost = |totals: Option<Totals>| totals.map_or(0, |totals| totals.cost);
    rows.sort_by_key(|row| Reverse(cost(row.before).abs_diff(cost(row.after))));
    Ok(rows)
}

/// What the query names on either side, or else every function that has IR on either.
fn compared<'a>(runs: [&'a Run; 2], query: &Query) -> Result<Vec<Sides<'a>>, Error> {
    let [before, after] = runs;
    if query.context.is_some() {
        let later = Focus::of(after, query)?;
        return Ok(vec![[same_focus(&later, before)?, Some(later)]]);
    }
    let mut pairs = function_pairs(before, after);
    if let Some(name) = &query.function {
        let (side, found) = match after.find_all(name) {
            Ok(found) => (1, found),
            Err(error) => (0, before.find_all(name).map_err(|_| error)?),
        };
        let found: HashSet<_> = found.into_iter().map(Some).collect();
        pairs.retain(|pair| found.contains(&pair[side]));
    }
    let whole = |run, id| Focus::new(run, id, Scope::Whole, query.weighting);
    let sides = |ids: [_; 2]| [0, 1].map(|side| Some(whole(runs[side], ids[side]?)));
    Ok(pairs.into_iter().map(sides).collect())
}

/// `None` if the sides agree.
fn difference([before, after]: &Sides) -> Result<Option<FunctionDiff>, Error> {
    for focus in before.iter().chain(after) {
        if let Status::Unreadable(_) = focus.function().status {
            Code::new(focus.run, focus.id)?;
        }
    }
    let [old, new] = [before, after].map(|side| totals(side.as_ref()?));
    let mut branches = Vec::new();
    if let (Some(before), Some(after)) = (before, after)
        && let Some(counts) = &after.counts
        && [old, new]
            .iter()
            .flatten()
            .all(|it| it.cost > 0 || it.is_partial)
        && let Some(carried) = carry_over(before, after)
    {
        branches = moved_branches(&Code::new(after.run, after.id)?, &carried.counts, counts);
    }
    let agree = |(before, after): (&Focus, &Focus)| match before.function().definition
        == after.function().definition
    {
        true => before.counts == after.counts,
        false => old == new && branches.is_empty(),
    };
    if before.as_ref().zip(after.as_ref()).is_some_and(agree) {
        return Ok(None);
    }
    // A side without IR may know the function by its GUID alone.
    let mut sides = after.iter().chain(before);
    let named = sides.find(|it| it.function().definition.is_some());
    let named = named.filter(|_| old.is_some() || new.is_some());
    Ok(named.map(|focus| FunctionDiff {
        name: focus.function().name.clone(),
        short_name: focus.run.short_name(focus.id).to_owned(),
        module: focus.function().module_name().to_owned(),
        guid: focus.function().guid.to_string(),
        only: match (before, after) {
            (_, None) => Some(Only::Before),
            (None, _) => Some(Only::After),
            _ => None,
        },
        before: old,
        after: new,
        branches,
    }))
}

fn totals(focus: &Focus) -> Option<Totals> {
    let cost = focus.cost();
    Some(Totals {
        entries: focus.counts.as_ref()?.entries,
        cost: cost.instructions,
        is_partial: cost.is_partial,
        precision: focus.precision(cost),
    })
}
