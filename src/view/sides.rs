//! Before and after: the workspace that a view is of, and the bar that tells of the rewrites.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::share::excerpt::Excerpt;
use crate::share::{Link, Remap, RewriteKind, RewriteSummary, View};
use crate::workspace::{Replay, Snapshot, file_name};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sides {
    /// The rewrites that were made.
    pub summaries: Vec<RewriteSummary>,
    /// Why the others were not.
    pub failure: Option<String>,
    /// How many of them the picture has.
    pub in_force: usize,
    /// The same view with none of them, and with all. An excerpt may lack either.
    pub fragments: [Option<String>; 2],
    /// Empty in an excerpt, as are the modules.
    pub remaps: Vec<Option<Remap>>,
    /// The position and the file name of each module that has changed.
    pub modules: Vec<(usize, String)>,
}

impl Sides {
    pub fn promotions(&self, among_first: usize) -> usize {
        let summaries = self.summaries.iter().take(among_first);
        summaries
            .filter(|it| it.kind == RewriteKind::Promote)
            .count()
    }

    pub(super) fn of_excerpt(excerpt: &Excerpt, view: &View) -> Option<Self> {
        let function = &excerpt.functions[excerpt.position(view)?];
        let side = |after: usize| {
            if function.after == after {
                return Some(view.to_fragment());
            }
            let twin = function.twin.as_ref();
            let twin = twin.filter(|it| excerpt.functions[it.function].after == after)?;
            Some(twin.view(view).to_fragment())
        };
        (!excerpt.rewrites.is_empty()).then(|| Self {
            summaries: excerpt.rewrites.clone(),
            in_force: function.after,
            fragments: [0, excerpt.rewrites.len()].map(side),
            ..Self::default()
        })
    }
}

/// What the open files become. It must be dropped when they change.
#[derive(Debug, Default)]
pub(super) struct Replays {
    pub all: Replay,
    /// For a step that was added between two rewrites.
    some: Replay,
}

impl Replays {
    /// Gives the link's view, as far as its rewrites can be made.
    pub fn follow(&mut self, files: &Snapshot, link: &Link) -> View {
        self.all.follow(files, &link.rewrites);
        let view = self.all.settle(&link.view);
        let some = if view.after < self.all.made() {
            view.after
        } else {
            0
        };
        self.some.follow(files, &link.rewrites[..some]);
        view
    }

    /// For the view that [`Self::follow`] last gave.
    pub fn workspace<'a>(&'a self, files: &'a Snapshot, view: &View) -> &'a Snapshot {
        let is_last = view.after == self.all.made();
        let replay = if is_last { &self.all } else { &self.some };
        replay.workspace.as_deref().unwrap_or(files)
    }

    pub fn sides(&self, files: &Snapshot, view: &View) -> Option<Sides> {
        let (all, record) = (&self.all, &self.all.record);
        let side = |after| Some(all.remap_chain(view.after, after).view(view).to_fragment());
        let modules = all.workspace.iter().flat_map(|it| &it.modules);
        let changed = (modules.zip(&files.modules).enumerate())
            .filter(|(_, (new, old))| !Arc::ptr_eq(new, old))
            .map(|(position, _)| position);
        let named = |at: usize| (at, file_name(&files.modules[at].file).to_owned());
        (all.made() > 0 || record.failure.is_some()).then(|| Sides {
            summaries: record.summaries.clone(),
            failure: record.failure.clone(),
            in_force: view.after,
            fragments: [0, all.made()].map(side),
            remaps: record.remaps.clone(),
            modules: changed.map(named).collect(),
        })
    }
}
