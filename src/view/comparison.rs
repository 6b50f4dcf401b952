//! The two sides of a comparison, and the branches that moved between them.

use serde::{Deserialize, Serialize};

use crate::analysis::Counts;
use crate::analysis::{Bounded, Cost};
use crate::draw::number::fine_percent;
use crate::draw::number::{grouped, percent, plural};
use crate::draw::ranged::about;
use crate::share::excerpt::ScopeCounts;
use crate::workspace::{MovedBranch, Outline, moved_branches};

const MOST_BRANCHES: usize = 12;

/// Each pair holds the side that is compared with, and then the side on screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub names: [String; 2],
    /// Both are the same counts.
    pub is_same: bool,
    pub entries: [Option<Bounded>; 2],
    pub costs: [Cost; 2],
    /// Which sides have samples.
    pub are_sampled: [bool; 2],
    /// Of each side's run, if the costs are in different units.
    pub shares: Option<[String; 2]>,
    /// `None` if a side has no counts for these blocks.
    pub branches: Option<Vec<MovedBranch>>,
    /// Side A is a baseline that has no such function.
    pub is_absent: bool,
    /// How the blocks were paired, if the sides have different IR.
    pub pairing: Option<String>,
}

pub(super) fn name(scope_counts: &ScopeCounts) -> String {
    let side = if scope_counts.is_baseline {
        "baseline, "
    } else {
        ""
    };
    format!("{side}{}", scope_counts.name)
}

pub(super) fn comparison(
    outline: &dyn Outline,
    before: &ScopeCounts,
    after: &ScopeCounts,
) -> Comparison {
    let both = before.counts.as_ref().zip(after.counts.as_ref());
    let branches = both.map(|(before, after)| moved_branches(outline, before, after));
    Comparison {
        is_absent: before.is_absent,
        pairing: before
            .unpaired
            .map(|it| pairing(it, outline.blocks().len())),
        names: names([before, after]),
        is_same: (&before.context, before.is_baseline) == (&after.context, after.is_baseline),
        entries: [before, after].map(ScopeCounts::bounded_entries),
        costs: [before.cost, after.cost],
        are_sampled: [before, after].map(|it| it.counts.as_ref().is_some_and(Counts::is_sampled)),
        shares: before.run_costs.map(|[old, new]| {
            [(before.cost, old), (after.cost, new)].map(|(cost, whole)| {
                about(cost.is_ranged(), fine_percent(cost.instructions, whole))
            })
        }),
        branches: branches.map(|all| {
            let visible = all.into_iter().filter(is_visible);
            visible.take(MOST_BRANCHES).collect()
        }),
    }
}

/// Two of one name get the place of the last call that differs.
pub(super) fn names(sides: [&ScopeCounts; 2]) -> [String; 2] {
    let mut names = sides.map(name);
    if let ([Some(a), Some(b)], true) = (sides.map(|it| it.trail.as_ref()), names[0] == names[1]) {
        let differing = a
            .calls
            .iter()
            .rev()
            .zip(b.calls.iter().rev())
            .find(|(a, b)| a != b);
        for (name, [_, place]) in names
            .iter_mut()
            .zip(differing.into_iter().flat_map(<[_; 2]>::from))
        {
            *name += &format!(" at {place}");
        }
    }
    // As for two calls on one line.
    if names[0] == names[1] && sides[0].context != sides[1].context {
        names
            .iter_mut()
            .zip([" (one call)", " (another call)"])
            .for_each(|(name, end)| *name += end);
    }
    names
}

fn pairing(unpaired: usize, blocks: usize) -> String {
    let start = "Each side is counted on its own IR, and the graph is B’s.";
    match unpaired {
        0 => format!("{start} Every block is paired with one of A’s."),
        _ => format!(
            "{start} “?” marks what pairs with nothing in A: {} of {}.",
            grouped(unpaired as u64),
            plural(blocks, "block")
        ),
    }
}

/// The table rounds its shares, and a row with two equal ones says nothing.
fn is_visible(branch: &MovedBranch) -> bool {
    let [before, after] = [branch.before, branch.after].map(|it| percent(it.taken, it.total));
    before != after
}
