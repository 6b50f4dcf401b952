//! Makes a link's rewrites, in their order, on a copy of the workspace.

use super::error::{Error, bail};
use super::files::{Files, Record};
use super::host::Workspace;
use super::rewrites;
use super::snapshot::Snapshot;
use crate::lean::require_whole;
use crate::share::{RemapChain, Rewrite, View};

/// Each reads a whole module again, and a link may come from anyone.
const MOST_REWRITES: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Replay {
    asked: Vec<Rewrite>,
    /// `None` until one is made.
    pub workspace: Option<Workspace>,
    pub record: Record,
}

impl Replay {
    pub fn new(files: &Snapshot, rewrites: &[Rewrite]) -> Self {
        let mut replay = Self::default();
        replay.follow(files, rewrites);
        replay
    }

    pub fn is_of(&self, rewrites: &[Rewrite]) -> bool {
        self.asked == rewrites
    }

    /// Goes on from where it is, if it can. `files` must be the same each time.
    pub fn follow(&mut self, files: &Snapshot, rewrites: &[Rewrite]) {
        if self.is_of(rewrites) {
            return;
        }
        if !rewrites.starts_with(&self.asked[..self.made()]) {
            *self = Self::default();
        }
        (self.asked, self.record.failure) = (rewrites.to_vec(), None);
        for (at, rewrite) in rewrites.iter().enumerate().skip(self.made()) {
            require_whole();
            let workspace = self
                .workspace
                .get_or_insert_with(|| Files::clone(files).into());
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
            bail!("the limit is {MOST_REWRITES}");
        }
        let edit = rewrites::rewrite(workspace, rewrite)?;
        self.summaries.push(edit.summary);
        self.remaps.push(edit.remap);
        self.functions.push(edit.function);
        Ok(())
    }
}
