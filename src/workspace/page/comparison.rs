//! The two sides of a comparison, and the branches that moved between them.

use serde::{Deserialize, Serialize};

use crate::analysis::Cost;
use crate::draw::number::percent;
use crate::share::Against;
use crate::workspace::MovedBranch;
use crate::workspace::code::Code;
use crate::workspace::compare::{comparable, moved_branches};
use crate::workspace::focus::Focus;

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

pub(super) fn name(focus: &Focus, against: &Against) -> String {
    let scope = focus.run.describe(&focus.scope);
    match against.is_baseline {
        true => format!("baseline, {scope}"),
        false => scope,
    }
}

pub(super) fn comparison(
    code: &Code,
    before: &Focus,
    after: &Focus,
    against: &Against,
) -> Comparison {
    let both = comparable(before, after).zip(after.counts.as_ref());
    let branches = both.map(|(before, after)| moved_branches(code, before, after));
    Comparison {
        names: [name(before, against), after.run.describe(&after.scope)],
        entries: [before, after].map(Focus::entries),
        costs: [before, after].map(Focus::cost),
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
