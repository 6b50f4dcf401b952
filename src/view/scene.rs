//! A view with its names looked up, in the workspace or in a link: all that its panes are made from.

use std::rc::Rc;

use super::breakdown::{Groups, breakdown};
use super::calls::{CallSite, by_heat};
use super::contents::contents;
use super::heading::{Identity, heading};
use super::{Subject, block, comparison};
use crate::analysis::overlay::CounterOverlay;
use crate::analysis::{Basis, ProfileKind};
use crate::draw::{Diagram, Paint};
use crate::ir::{BlockId, ByBlock};
use crate::share::excerpt::{Optimisation, Reading, ScopeCounts};
use crate::share::{ContextPath, Pane, View};
use crate::workspace::Outline;
use crate::workspace::graph::{Folder, Kept, Painter, Switches};

#[derive(Debug, Default)]
pub(super) struct Scene {
    /// With its function filled in, and whatever names nothing left out.
    pub view: View,
    /// What had to be left out of the view.
    pub notices: Vec<String>,
    pub profile_kind: ProfileKind,
    pub identity: Identity,
    /// Why some or all of the function's counts are missing.
    pub gap: Option<String>,
    /// Of the contexts on screen, if the functions on it can be opened.
    pub path: Option<ContextPath>,
    pub shown: ScopeCounts,
    pub against: Option<ScopeCounts>,
    /// The whole run as observed. The weighting has no say in the layout, so it moves nothing.
    pub observed: ScopeCounts,
    /// `None` if their pane is closed, or the profile lacks the function.
    pub groups: Option<Groups>,
    /// Empty if their list is closed.
    pub calls: Vec<CallSite>,
    pub losses: Vec<(BlockId, u64)>,
    pub is_cold: ByBlock<bool>,
    pub reading: Rc<Reading>,
    pub optimisation: Rc<Optimisation>,
    pub bases: ByBlock<Basis>,
    /// `None` unless the counters are on show.
    pub overlay: Option<CounterOverlay>,
    /// Their values in the contexts on screen, if there are any.
    pub counters: Vec<u64>,
    /// Why the counters cannot be shown.
    pub no_overlay: Option<String>,
}

impl Scene {
    /// All but the parts that need the graph laid out, or more than an outline.
    pub fn subject(&self, outline: Option<&dyn Outline>) -> Subject {
        let block = outline.zip(self.block());
        let has_outline = self.view.pane == Pane::Outline
            || self.view.pane == Pane::Contexts && !self.profile_kind.has_contexts();
        let mut calls = by_heat(self.calls.clone());
        self.optimisation.tell_fates(&mut calls);
        Subject {
            profile_kind: self.profile_kind,
            timeline: self.optimisation.timeline.clone(),
            is_believed: self.optimisation.is_believed,
            consequences: self.optimisation.consequences.clone(),
            has_beliefs: !self.optimisation.beliefs.is_empty(),
            contents: outline.filter(|_| has_outline).map_or_else(Vec::new, |it| {
                contents(
                    it,
                    &self.reading,
                    self.shown.counts.as_ref(),
                    &self.switches(it, true),
                )
            }),
            fragment: self.view.to_fragment(),
            heading: heading(self),
            block: block.map(|(outline, block)| block::card(outline, self, block)),
            breakdown: (self.groups.as_ref()).map(|groups| {
                breakdown(
                    outline,
                    groups,
                    &self.losses,
                    self.view.block,
                    self.profile_kind.is_sampled(),
                )
            }),
            comparison: (outline.zip(self.against.as_ref()))
                .map(|(outline, before)| comparison::comparison(outline, before, &self.shown)),
            calls,
            ..Subject::default()
        }
    }

    /// The selected block, if the function has it.
    pub fn block(&self) -> Option<BlockId> {
        self.view
            .block
            .filter(|&block| self.is_cold.is_valid(block))
    }

    pub fn switches(&self, outline: &dyn Outline, takes_all: bool) -> Switches {
        Switches::new(
            outline,
            &self.reading,
            self.observed.counts.as_ref(),
            takes_all,
        )
    }

    pub fn folder<'a>(&'a self, switches: &'a Switches) -> Folder<'a> {
        let pointed_at = self.view.block.into_iter().chain(self.view.noted_block);
        Folder {
            switches,
            reading: &self.reading,
            is_cold: &self.is_cold,
            whole: self.observed.counts.as_ref(),
            folds: &self.view.folds,
            pointed_at: pointed_at.filter(|&it| self.is_cold.is_valid(it)).collect(),
            kept: match &self.against {
                _ if self.overlay.is_some() => Kept::EdgesThatRan,
                Some(against) if against.is_baseline => Kept::EdgesOfBaseline,
                _ => Kept::Nothing,
            },
        }
    }

    pub fn paint(&self, outline: &dyn Outline, switches: &Switches, diagram: &Diagram) -> Paint {
        let painter = Painter {
            switches,
            counts: self.shown.counts.as_ref(),
            before: self.against.as_ref().and_then(|it| it.counts.as_ref()),
            losses: &self.losses,
            metric: self.view.metric,
            with_blocks: self.view.pane == Pane::Ir,
        };
        let mut paint = painter.paint(outline, diagram);
        if let Some(overlay) = &self.overlay {
            diagram.show_counters(&mut paint, overlay, &self.counters, &outline.selects());
        }
        self.optimisation.mark(
            &mut paint,
            &diagram.figure,
            self.shown.counts.as_ref(),
            self.view.shows_beliefs,
        );
        paint
    }
}
