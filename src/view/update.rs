//! The worker's answer for one view.

use serde::{Deserialize, Serialize};

use super::contents::Section;
use super::{
    BlockCard, Breakdown, CallSite, Comparison, CounterList, Findings, Flame, Heading, Inventory,
    Listing, Ranking, RewriteCandidates, Sides, SourceView, Stages,
};
use crate::analysis::ProfileKind;
use crate::draw::{Figure, Paint};
use crate::ir::BlockId;
use crate::share::excerpt::PassTimeline;
use crate::workspace::Calls;

/// A large part is `None` if it is the same as in the last update.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Update {
    /// It lacks the diagnosis and the flame graph, which the next update has.
    pub is_early: bool,
    pub inventory: Option<Inventory>,
    pub ranking: Option<Ranking>,
    /// Made only while their list is open.
    pub rewrite_candidates: Option<RewriteCandidates>,
    pub findings: Option<Findings>,
    pub flame: Option<Flame>,
    pub figure: Option<Figure>,
    pub listing: Option<Listing>,
    /// `None` if no function is loaded.
    pub subject: Option<Subject>,
}

/// The function on screen. The parts whose pane is closed are left empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// The view that is shown, with its function filled in and whatever names nothing left out.
    pub fragment: String,
    pub heading: Heading,
    /// `None` if there are no rewrites.
    pub sides: Option<Sides>,
    /// `None` in a link, and if no file tells of the optimiser.
    pub stages: Option<Stages>,
    pub timeline: Option<PassTimeline>,
    /// The counts are of a later stage than the run.
    pub is_believed: bool,
    /// Its colours can show what LLVM believes over what ran.
    pub has_beliefs: bool,
    /// Some branches that flattening misjudges, each with what follows from that.
    pub consequences: Vec<(BlockId, String)>,
    /// `None` if there is no graph.
    pub paint: Option<Paint>,
    pub block: Option<BlockCard>,
    pub breakdown: Option<Breakdown>,
    pub contents: Vec<Section>,
    /// In place of a graph, if there is no IR.
    pub counters: Vec<CounterList>,
    pub profile_kind: ProfileKind,
    pub comparison: Option<Comparison>,
    pub calls: Vec<CallSite>,
    /// Over the whole run. A link has none.
    pub neighbours: Option<Calls>,
    pub source: Option<SourceView>,
    /// Of a link: it holds lines for the Source pane.
    pub has_source: bool,
    /// It comes from a link, which holds no other weighting, grouping or function.
    pub is_excerpt: bool,
    /// The text that blocks were searched for, and those that match.
    pub sought: String,
    pub found: Vec<BlockId>,
}

impl Subject {
    pub(super) fn set_sides(&mut self, sides: Option<Sides>) {
        if sides.as_ref().is_some_and(|it| it.in_force > 0) {
            // An exported picture has no bar above it.
            self.heading.title.push_str(" (rewritten)");
        }
        self.sides = sides;
    }
}
