//! The two sides of a comparison, and the branches that moved between them.

use serde::{Deserialize, Serialize};

use crate::analysis::Cost;
use crate::draw::number::percent;
use crate::share::excerpt::Tally;
use crate::workspace::MovedBranch;
use crate::workspace::compare::moved_branches;
use crate::workspace::outline::Outline;

const MOST_BRANCHES: usize = 12;

/// Each pair holds the side that is compared with, and then the side on screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub names: [String; 2],
    pub entries: [Option<u64>; 2],
    pub costs: [Cost; 2],
    /// `None` if a side has no counts for these blocks.
    pub branches: Option<Vec<MovedBranch>>,
}

pub(super) fn name(tally: &Tally) -> String {
    let side = if tally.is_baseline { "baseline, " } else { "" };
    format!("{side}{}", tally.name)
}

pub(super) fn comparison(outline: &dyn Outline, before: &Tally, after: &Tally) -> Comparison {
    let both = before.counts.as_ref().zip(after.counts.as_ref());
    let branches = both.map(|(before, after)| moved_branches(outline, before, after));
    Comparison {
        names: [before, after].map(name),
        entries: [before.entries, after.entries],
        costs: [before.cost, after.cost],
        branches: branches.map(|all| {
            let visible = all.into_iter().filter(is_visible);
            visible.take(MOST_BRANCHES).collect()
        }),
    }
}

/// The table rounds its shares, and a row with two equal ones says nothing.
fn is_visible(branch: &MovedBranch) -> bool {
    let [before, after] = [branch.before, branch.after].map(|it| percent(it.taken, it.total));
    before != after
}
