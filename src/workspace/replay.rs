//! Makes a link's rewrites, in their order, on a copy of the workspace.

use super::{Error, Workspace};
use crate::share::{Remap, RemapChain, Rewrite, RewriteSummary, View};

/// Each reads a whole module again, and a link may come from anyone.
const MOST_REWRITES: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Replay {
    asked: Vec<Rewrite>,
    /// `None` until one is made.
    pub workspace: Option<Workspace>,
    pub record: Record,
}

/// The lists have a row for each rewrite that was made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Record {
    pub summaries: Vec<RewriteSummary>,
    pub remaps: Vec<Option<Remap>>,
    /// The key of the function that it changed.
    pub functions: Vec<String>,
    /// Why the next was not made. Those after it are not tried, as their names rest on it.
    pub failure: Option<String>,
}

impl Replay {
    pub fn new(files: &Workspace, rewrites: &[Rewrite]) -> Self {
        let mut replay = Self::default();
        replay.follow(files, rewrites);
        replay
    }

    pub fn is_of(&self, rewrites: &[Rewrite]) -> bool {
        self.asked == rewrites
    }

    /// Goes on from where it is, if it can. `files` must be the same each time.
    pub fn follow(&mut self, files: &Workspace, rewrites: &[Rewrite]) {
        if self.is_of(rewrites) {
            return;
        }
        if !rewrites.starts_with(&self.asked[..self.made()]) {
            *self = Self::default();
        }
        (self.asked, self.record.failure) = (rewrites.to_vec(), None);
        for (at, rewrite) in rewrites.iter().enumerate().skip(self.made()) {
            let workspace = self.workspace.get_or_insert_with(|| files.fork());
            if let Err(cause) = self.record.add(workspace, rewrite) {
                let which = match (rewrites.len(), rewrites.len() - at) {
                    (1, _) => "the rewrite is".to_owned(),
                    (_, 1) => format!("rewrite {} is", at + 1),
                    (all, _) => format!("rewrites {} to {all} are", at + 1),
                };
                self.record.failure = Some(format!("{which} not applied: {cause}"));
                break;
            }
        }
        if self.made() == 0 {
            self.workspace = None;
        }
    }

    pub fn made(&self) -> usize {
        self.record.summaries.len()
    }

    pub fn remap_chain(&self, from: usize, to: usize) -> RemapChain<'_> {
        let remaps = &self.record.remaps;
        RemapChain { remaps, from, to }
    }

    /// The view with no more rewrites than were made, and its contexts where those have put them.
    pub fn settle(&self, view: &View) -> View {
        let mut view = view.clone();
        if view.after > self.made() {
            view.renumber_blocks(|_| None);
            view.after = self.made();
        }
        let remap_chain = self.remap_chain(0, view.after);
        view.rename_contexts(|context| Some(remap_chain.context(context)));
        view
    }
}

impl Record {
    /// A failure changes nothing.
    fn add(&mut self, workspace: &mut Workspace, rewrite: &Rewrite) -> Result<(), Error> {
        if self.summaries.len() == MOST_REWRITES {
            return Err(Error::new(format!("the limit is {MOST_REWRITES}")));
        }
        let edit = workspace.rewrite(rewrite)?;
        self.summaries.push(edit.summary);
        self.remaps.push(edit.remap);
        self.functions.push(edit.function);
        Ok(())
    }

    /// For a user who has no bar above a graph to read it in.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let lines = self.summaries.iter().flat_map(|it| {
            let line = format!("{} {}", it.kind.verb().to_lowercase(), it.object);
            [line].into_iter().chain(it.warnings.iter().cloned())
        });
        lines.chain(self.failure.clone())
    }
}
