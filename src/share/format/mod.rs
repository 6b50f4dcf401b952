//! The data in a link, field by field. `docs/formats.md` specifies it.
//!
//! The names here are the format: a change needs an upgrade in `excerpt/encoding`. A value of the
//! engine's goes through `stored`, so that renaming it changes no link.

mod optimisation;
mod stored;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::optimisation::*;
use super::RewriteSummary;
use crate::analysis::overlay::CounterOverlay;
use crate::analysis::{Bounded, Cost, Counts, Grouping, ProfileKind};
use crate::draw::Phrase;
use crate::ir::{BlockId, ByBlock};
use crate::profile::Weighting;

/// A view names a function by its position here, and a context by [`ScopeCounts::context`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub functions: Vec<Extract>,
    /// Those that the sender had made.
    #[serde(default, with = "stored", skip_serializing_if = "is_default")]
    pub rewrites: Vec<RewriteSummary>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extract {
    pub name: String,
    pub ir_name: String,
    pub module: String,
    /// Why some or all of its counts are missing.
    #[serde(skip_serializing_if = "is_default")]
    pub gap: Option<String>,
    #[serde(rename = "feed", with = "stored", skip_serializing_if = "is_default")]
    pub profile_kind: ProfileKind,
    /// How many of the rewrites are in force.
    #[serde(skip_serializing_if = "is_default")]
    pub after: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub twin: Option<Twin>,
    pub blocks: Blocks,
    #[serde(skip_serializing_if = "is_default")]
    pub sites: Vec<Site>,
    /// If the counters were on show.
    #[serde(rename = "wiring", with = "stored", skip_serializing_if = "is_default")]
    pub overlay: Option<CounterOverlay>,
    /// The first is the whole run as observed, which decides the layout.
    #[serde(rename = "tallies")]
    pub scopes: Vec<ScopeCounts>,
    pub splits: Vec<Split>,
    pub code: Vec<BlockCode>,
    /// The place and the callee of each instruction that is to blame for a range.
    #[serde(skip_serializing_if = "is_default")]
    pub culprits: BTreeMap<usize, [String; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub reading: Reading,
    /// The part of each source file that a view's Source pane showed.
    #[serde(skip_serializing_if = "is_default")]
    pub sources: Vec<SourceText>,
    #[serde(skip_serializing_if = "is_default")]
    pub optimisation: Optimisation,
}

/// How a function's blocks read as a program.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// A link may lack some.
    #[serde(with = "stored")]
    pub phrases: BTreeMap<BlockId, Phrase>,
    /// Each comes after the one that it is inlined in.
    pub calls: Vec<InlinedCall>,
    /// For each block, the innermost of those that it belongs to, counted from 1, or 0. It may be left empty.
    pub call_of: Vec<usize>,
    /// The name that the source gives to the arm of a switch that starts at a block.
    #[serde(with = "stored")]
    pub arms: BTreeMap<BlockId, String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InlinedCall {
    pub parent: Option<usize>,
    pub name: String,
    /// All of it that ran is another library's code.
    pub is_foreign: bool,
    /// Where it is called.
    #[serde(with = "stored")]
    pub site: Phrase,
}

/// Lines of one source file, with the function's code that comes from each.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceText {
    pub path: String,
    pub has_text: bool,
    /// The name of the file that gives the text, if that is not the one that was compiled.
    pub differing: Option<String>,
    /// The debug info has no checksum to hold the text to.
    pub is_unchecked: bool,
    /// Ascending.
    pub lines: Vec<SourceTextLine>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceTextLine {
    pub number: u32,
    pub text: String,
    /// Each block with code from this line, how many instructions with a cost that is, and whether the
    /// block goes by this line.
    pub blocks: Vec<(BlockId, u64, bool)>,
}

/// The same function on the other side of the rewrites.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Twin {
    /// A position in [`Excerpt::functions`].
    pub function: usize,
    /// For each block, its position there less its own.
    pub blocks: Vec<isize>,
    /// What each context is called there.
    pub contexts: BTreeMap<String, String>,
}

/// Columns, as those compress best. Each but `selects` has a row for each block. The last three
/// columns of text may be left out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blocks {
    /// Each as its position less the block's own.
    pub successors: Vec<Vec<isize>>,
    #[serde(with = "stored")]
    pub sizes: ByBlock<u64>,
    /// `m` if a counter gives the count, `i` if it is inferred, and else `d`.
    pub basis: String,
    /// `c` if the block may be folded, and else `-`.
    pub cold: String,
    /// What leads to each successor of a branch: `true`, `case 1, 2`, or nothing.
    pub conditions: Vec<Vec<String>>,
    pub labels: Vec<String>,
    pub places: Vec<String>,
    pub topics: Vec<String>,
    /// Each select's block, and its position among that block's instructions.
    pub selects: Vec<(BlockId, usize)>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockCode {
    pub block: BlockId,
    /// Its source line with its function, then each call that it was inlined through.
    pub origins: Vec<[String; 2]>,
    pub instructions: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub place: String,
    pub block: Option<BlockId>,
    pub is_indirect: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_scaled: bool,
    /// Its targets' calls can be told apart by group.
    pub has_mix: bool,
    /// `None` stands for the calls whose target the profile does not say.
    pub targets: Vec<Option<String>>,
}

/// A function's counts in some of its contexts, and the words for those.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScopeCounts {
    /// `None` stands for the whole run.
    #[serde(skip_serializing_if = "is_default")]
    pub context: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_baseline: bool,
    #[serde(with = "stored", skip_serializing_if = "is_default")]
    pub weighting: Weighting,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub trail: Option<Trail>,
    pub contexts: usize,
    /// `None` if the profile lacks the function.
    pub entries: Option<u64>,
    /// The entries before any weighting, or the samples of the busiest block.
    pub recorded: u64,
    #[serde(with = "stored")]
    pub cost: Cost,
    /// Why the counts may be wrong.
    #[serde(skip_serializing_if = "is_default")]
    pub doubt: Option<String>,
    /// Says so if they cover only some entries of their roots.
    #[serde(skip_serializing_if = "is_default")]
    pub sampling: Option<String>,
    /// For these very blocks. `None` unless the profile fits the function.
    #[serde(with = "stored")]
    pub counts: Option<Counts>,
    /// If the counts were carried over from other IR, how many of these blocks pair with none there.
    #[serde(skip_serializing_if = "is_default")]
    pub unpaired: Option<usize>,
    /// It stands for a baseline that has no such function.
    #[serde(skip_serializing_if = "is_default")]
    pub is_absent: bool,
    /// On a baseline that is compared by shares: the cost of its whole run, and of the other side's.
    #[serde(skip_serializing_if = "is_default")]
    pub run_costs: Option<[u64; 2]>,
    /// By site, then by target.
    #[serde(with = "stored", skip_serializing_if = "is_default")]
    pub calls: Vec<Vec<Option<Bounded>>>,
    /// If there is an overlay.
    #[serde(skip_serializing_if = "is_default")]
    pub counters: Vec<u64>,
}

/// The calls that lead to some contexts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    /// The root that the calls are under, if they do not start there.
    pub root: Option<String>,
    /// The first caller is a root.
    pub is_whole: bool,
    /// Each caller, with where it calls the next.
    pub calls: Vec<[String; 2]>,
}

/// The groups of contexts that one view lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    #[serde(with = "stored")]
    pub weighting: Weighting,
    #[serde(with = "stored")]
    pub grouping: Grouping,
    /// The block that was selected, as the groups that disagree on it are always listed.
    pub block: Option<BlockId>,
    /// Positions in [`Extract::scopes`].
    pub groups: Vec<usize>,
    /// The sum of the groups that are not listed.
    pub rest: Option<ScopeCounts>,
    /// Each branch that flattening misjudges with its loss, the largest first.
    pub losses: Vec<(BlockId, u64)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
