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
use crate::analysis::sampling_error::share_interval;
use crate::analysis::{Cfg, Counts, Scope, Status};
use crate::draw::number::{percent, share, total};
use crate::draw::ranged::about;
use crate::draw::sampled;
use crate::ir::{BlockId, ByBlock};
use crate::profile::Weighting;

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
    /// If they are samples, where `taken` would lie without the play of chance, at 95% confidence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[u64; 2]>,
}

impl Outcome {
    pub(crate) fn new(counts: &Counts, graph: &Cfg, block: BlockId, arm: usize) -> Option<Self> {
        let arms = counts.arms(graph, block)?;
        let (taken, total) = (arms[arm], total(&arms));
        let interval = || {
            let [low, high] = share_interval(taken, total).map(|it| it * total as f64);
            [low.floor() as u64, high.ceil() as u64]
        };
        Some(Self {
            taken,
            total,
            is_ranged: counts.arms_margin(graph, block) > 0,
            interval: counts.is_sampled().then(interval),
        })
    }

    /// The share that took the arm, with how far off it can be.
    #[doc(hidden)]
    pub fn bias(self) -> String {
        match self.interval {
            Some(_) => sampled::share_with_interval(self.taken, self.total),
            None => about(self.is_ranged, percent(self.taken, self.total)),
        }
    }

    /// Whether chance cannot have made the shares differ.
    fn is_apart_from(self, other: Self) -> bool {
        let [a, b] = [self, other].map(|it| {
            it.interval
                .unwrap_or([it.taken; 2])
                .map(|end| share(end, it.total))
        });
        self.interval.or(other.interval).is_none() || a[1] < b[0] || b[1] < a[0]
    }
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

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Totals {
    /// Of its side's known cost, from 0 to 1, if either side is sampled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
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
        // Of a block and its arms, one follows from the others. With two unrecorded, the shares are a guess.
        let is_guessed = |samples: &ByBlock<Option<u64>>| {
            let graph = outline.graph();
            // An arm that other edges lead to says nothing of this one.
            let unseen = graph.successors(block).filter(|&it| {
                samples[it].is_none() || graph.incoming(it).any(|it| graph.source(it) != block)
            });
            unseen.count() + usize::from(samples[block].is_none()) > 1
        };
        if [before, after]
            .iter()
            .filter_map(|it| it.samples.as_ref())
            .any(is_guessed)
        {
            return None;
        }
        let [old, new] = [before, after].map(|counts| counts.arms(outline.graph(), block));
        let (old, new) = (old?, new?);
        let (old_total, new_total) = (total(&old), total(&new));
        let shift = |arm: usize| (share(new[arm], new_total) - share(old[arm], old_total)).abs();
        // The two arms of a condition move alike, and the first is the one that people quote.
        let arms = 0..if old.len() == 2 { 1 } else { old.len() };
        let arm = arms.rev().max_by(|&a, &b| shift(a).total_cmp(&shift(b)))?;
        let distance = (0..old.len()).map(shift).sum::<f64>() / 2.0;
        let moved = (distance * old_total.min(new_total) as f64).round() as u64;
        let [before, after] =
            [before, after].map(|it| Outcome::new(it, outline.graph(), block, arm));
        let (before, after) = (before?, after?);
        (moved > 0 && before.is_apart_from(after)).then(|| MovedBranch {
            block,
            place: outline.title(block),
            arm: outline.arm_names(block).swap_remove(arm),
            before,
            after,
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
    if let Some(wholes) = run_costs([baseline, snapshot.run()], query.weighting) {
        for row in &mut rows {
            for (totals, whole) in [&mut row.before, &mut row.after].into_iter().zip(wholes) {
                totals
                    .iter_mut()
                    .for_each(|it| it.share = Some(share(it.cost, whole)));
            }
        }
        let of = |totals: Option<Totals>| totals.and_then(|it| it.share).unwrap_or(0.0);
        let change = |row: &FunctionDiff| (of(row.after) - of(row.before)).abs();
        rows.sort_by(|a, b| change(b).total_cmp(&change(a)));
    }
    Ok(rows)
}

/// Each side's known cost, if one is sampled. Their figures are then in different units, and only shares compare.
pub(crate) fn run_costs(runs: [&Run; 2], weighting: Weighting) -> Option<[u64; 2]> {
    let cost = |run: &Run| {
        total(run.functions.keys().map(|id| {
            Focus::new(run, id, Scope::Whole, weighting)
                .cost()
                .instructions
        }))
    };
    runs.iter()
        .any(|it| it.profile_kind.is_sampled())
        .then(|| runs.map(cost))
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
        share: None,
        entries: focus.counts.as_ref()?.entries,
        cost: cost.instructions,
        is_partial: cost.is_partial,
        precision: focus.precision(cost),
    })
}
