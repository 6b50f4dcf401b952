//! The functions whose branches flattening misjudges, and the callers that disagree on them.

use std::cmp::Reverse;

use serde::Serialize;

use super::code::Code;
use super::compare::Outcome;
use super::error::{Error, bail};
use super::focus::{Focus, Query};
use super::outline::Outline;
use super::precision::Precision;
use super::remarks::consequence;
use super::reports::readable;
use super::snapshot::Snapshot;
use super::warnings::require_counts;
use crate::analysis::{
    arms_by_group, disagreement, disputed_arm, groups, loss, revealing_grouping,
};
use crate::draw::number::share;
use crate::ir::BlockId;

/// What flattening loses in one function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The name in the IR.
    pub name: String,
    /// A demangled name, just long enough to tell it from the other functions.
    pub short_name: String,
    /// The name of the file that defines it.
    pub module: String,
    /// In decimal.
    pub guid: String,
    /// The branch executions that a per-context profile predicts and the flat one does not.
    pub loss: u64,
    /// Some branches have unknown counts, so the true loss is at least this.
    pub is_partial: bool,
    /// The source line, or else the label, of the branch that loses most.
    pub worst_branch: String,
    /// Who disagrees on that branch.
    pub dispute: Option<Dispute>,
    /// How far the loss can be trusted.
    #[serde(flatten)]
    pub precision: Precision,
}

/// The two groups of contexts that disagree most on a branch.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dispute {
    /// The arm that is counted, such as `true` or `case 3`.
    pub arm: String,
    /// How the branch goes over the whole run.
    pub flat: Outcome,
    /// The coarsest grouping that shows half of the loss, as `--group-by` takes it.
    pub group_by: String,
    /// The one that takes the arm more often comes first.
    pub callers: [Caller; 2],
    /// What the optimiser made of that, and what would keep the difference, if its remarks tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consequence: Option<String>,
}

/// How a branch goes in one group of contexts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caller {
    /// The group's root, or its last callers.
    pub name: String,
    /// As [`Query::context`] takes it.
    pub context: String,
    /// How often the branch ran there, and took the arm.
    #[serde(flatten)]
    pub outcome: Outcome,
}

pub fn diverge(snapshot: &Snapshot, query: &Query) -> Result<Vec<Divergence>, Error> {
    if snapshot.require_any_contexts()?.context_count() == 0 {
        bail!(
            "the profile has no contexts to compare; check that its root ran, and is spelt as \
             in the IR"
        );
    }
    let mut rows = Vec::new();
    let focuses = readable(snapshot, query)?;
    require_counts(&focuses)?;
    for focus in focuses {
        let (function, loss) = (focus.function(), loss(focus.run, focus.id, query.weighting));
        if let Some(&worst) = loss.branches.first() {
            let code = Code::new(focus.run, focus.id)?;
            rows.push(Divergence {
                name: function.name.clone(),
                short_name: focus.run.short_name(focus.id).to_owned(),
                module: function.module_name().to_owned(),
                guid: function.guid.to_string(),
                loss: loss.total,
                is_partial: loss.is_partial,
                precision: focus.precision(loss.as_cost()),
                worst_branch: code.title(worst.0),
                dispute: dispute(snapshot, &focus.whole(), &code, worst),
            });
        }
    }
    rows.sort_by_key(|row| Reverse(row.loss));
    Ok(rows)
}

pub(crate) fn dispute(
    snapshot: &Snapshot,
    whole: &Focus,
    code: &Code,
    worst: (BlockId, u64),
) -> Option<Dispute> {
    let (run, id, block) = (whole.run, whole.id, worst.0);
    let grouping = revealing_grouping(run, id, worst, whole.weighting);
    let groups = groups(run, id, grouping);
    let arms = arms_by_group(run, id, &groups, block, whole.weighting);
    let (a, b) = disagreement(&Vec::from_iter(arms.iter().map(Vec::as_slice)))?;
    let arm = disputed_arm(&arms[a], &arms[b], 0..arms[a].len());
    let outcome = |focus: &Focus| Outcome::new(focus.counts.as_ref()?, code.graph(), block, arm);
    let caller = |at: usize| {
        let part = whole.part(
            groups[at].scope(run, grouping),
            groups[at].counter_sets.clone(),
        );
        Some(Caller {
            name: run.describe(&part.scope),
            context: run.context(&part.scope)?,
            outcome: outcome(&part)?,
        })
    };
    let mut callers = [caller(a)?, caller(b)?];
    let bias = |it: &Caller| share(it.outcome.taken, it.outcome.total);
    callers.sort_by(|a, b| bias(b).total_cmp(&bias(a)));
    let dispute = Dispute {
        arm: code.arm_names(block).swap_remove(arm),
        flat: outcome(whole)?,
        group_by: grouping.to_string(),
        callers,
        consequence: None,
    };
    let consequence = snapshot
        .remark_index()
        .and_then(|it| consequence(whole, &dispute, it));
    Some(Dispute {
        consequence,
        ..dispute
    })
}
