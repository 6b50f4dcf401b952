//! Turns a view's names into functions and counts.

use super::{Subject, block, breakdown, calls, comparison, heading, ranking, source};
use crate::analysis::Scope;
use crate::draw::{Diagram, Paint};
use crate::profile::Weighting;
use crate::share::{List, Pane, View};
use crate::workspace::code::Code;
use crate::workspace::compare::comparable;
use crate::workspace::focus::{Focus, Query};
use crate::workspace::{Workspace, graph};

/// A view, with its names looked up.
pub(super) struct Scene<'a> {
    workspace: &'a Workspace,
    view: View,
    pub focus: Focus<'a>,
    against: Option<Focus<'a>>,
    /// What had to be left out of the view.
    notices: Vec<String>,
}

impl<'a> Scene<'a> {
    /// An address may have been made for other files, so it falls back on what there is.
    pub fn new(workspace: &'a Workspace, view: &View) -> Option<Self> {
        let (run, mut view, mut notices) = (workspace.run(), view.clone(), Vec::new());
        let query = |view: &View, context: &Option<String>| Query {
            function: view.function.clone(),
            context: context.clone(),
            weighting: view.weighting,
        };
        let focus = loop {
            if view.function.is_none() && view.context.is_none() {
                let first = ranking::costliest(run, view.weighting)?;
                break Focus::new(run, first, Scope::Whole, view.weighting);
            }
            match Focus::of(run, &query(&view, &view.context)) {
                Ok(focus) => break focus,
                Err(error) => notices = vec![error.to_string()],
            }
            if view.context.take().is_none() {
                (view.function, view.against, view.block, view.folds) = Default::default();
            }
        };
        view.function = Some(run.key(focus.id));
        let against = view.against.as_ref().and_then(|against| {
            let run = if against.is_baseline {
                workspace.baseline()?
            } else {
                run
            };
            let found = Focus::of(run, &query(&view, &against.context));
            found.map_err(|error| notices.push(error.to_string())).ok()
        });
        view.against = view.against.filter(|_| against.is_some());
        Some(Self {
            workspace,
            view,
            focus,
            against,
            notices,
        })
    }

    pub fn subject(&mut self) -> Subject {
        let (view, focus) = (&self.view, &self.focus);
        let has_profile = self.workspace.has_profile();
        let has_groups = view.pane == Pane::Contexts && !focus.samples.is_empty();
        Subject {
            fragment: view.to_fragment(),
            heading: heading::heading(focus, has_profile, std::mem::take(&mut self.notices)),
            breakdown: has_groups.then(|| breakdown::breakdown(focus, view.grouping, view.block)),
            calls: match view.list {
                List::Calls => calls::calls(focus, view.grouping),
                _ => Vec::new(),
            },
            ..Subject::default()
        }
    }

    pub fn add_details(&self, code: &Code, subject: &mut Subject) {
        let (view, focus) = (&self.view, &self.focus);
        let block = view.block.filter(|&block| block < code.body.blocks.len());
        subject.block = block.map(|block| block::card(code, focus, block));
        subject.comparison = (self.against.as_ref().zip(view.against.as_ref()))
            .map(|(before, against)| comparison::comparison(code, before, focus, against));
        subject.source = (view.pane == Pane::Source)
            .then(|| source::source(&self.workspace.sources, code, focus, block, view.metric))
            .flatten();
    }

    pub fn against_name(&self) -> Option<String> {
        Some(comparison::name(
            self.against.as_ref()?,
            self.view.against.as_ref()?,
        ))
    }

    pub fn regions(&self, code: &Code) -> Vec<usize> {
        let whole = self.focus.whole();
        let baseline = self.workspace.baseline();
        let baseline = baseline.map(|run| Focus::new(run, whole.id, Scope::Whole, whole.weighting));
        let before = baseline
            .as_ref()
            .and_then(|before| comparable(before, &whole));
        let runs: Vec<_> = whole.counts.iter().chain(before).collect();
        let mut folds = self.view.folds.clone();
        folds.open.extend(self.view.block);
        graph::regions(code, &runs, &folds)
    }

    /// The weighting has no say, so that changing it moves nothing.
    pub fn diagram(&self, code: &Code, regions: &[usize]) -> Diagram {
        let whole = Focus::new(
            self.focus.run,
            self.focus.id,
            Scope::Whole,
            Weighting::Observed,
        );
        graph::diagram(code, whole.counts.as_ref(), regions)
    }

    pub fn paint(&self, code: &Code, diagram: &Diagram) -> Paint {
        let mut paint = graph::paint(code, &self.focus, diagram, self.view.metric);
        let against = self.against.as_ref();
        let before = against.and_then(|before| comparable(before, &self.focus));
        if let Some((before, after)) = before.zip(self.focus.counts.as_ref()) {
            diagram.compare(&mut paint, before, after);
        }
        paint
    }
}
