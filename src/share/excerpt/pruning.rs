//! Drops from a received excerpt what its link's views no longer show, before it is passed on.

use std::collections::{BTreeMap, BTreeSet};

use super::{Excerpt, Extract, Split};
use crate::share::{Against, Flaw, Link, Pane, Source, View};

/// The same link, but for any data that none of its views shows.
pub fn without_unused_data(mut link: Link) -> Result<Link, Flaw> {
    if let Source::Excerpt(data) = &link.source {
        let excerpt = Excerpt::decode(data)?.pruned(&mut link);
        link.source = Source::Excerpt(excerpt.encode()?);
    }
    Ok(link)
}

impl Excerpt {
    /// Renumbers the functions in the link's views to match.
    pub fn pruned(mut self, link: &mut Link) -> Self {
        let mut shown: BTreeMap<usize, Vec<View>> = BTreeMap::new();
        for view in [&link.view].into_iter().chain(&link.steps) {
            let mut next = Some((self.position(view).unwrap_or(0), view.clone()));
            // The reader can turn to the other side of the rewrites, and on from there.
            let mut visited = BTreeSet::new();
            while let Some((at, view)) = next.take_if(|it| visited.insert(it.0)) {
                let twin = self.functions[at].twin.as_ref();
                next = twin.map(|twin| (twin.function, twin.view(&view)));
                shown.entry(at).or_default().push(view);
            }
        }
        let positions = BTreeMap::from_iter(shown.keys().copied().zip(0_usize..));
        for view in [&mut link.view].into_iter().chain(&mut link.steps) {
            view.function = Some(positions[&self.position(view).unwrap_or(0)].to_string());
        }
        let kept = |(at, mut function): (usize, Extract)| {
            function.keep_for(shown.get(&at)?);
            if let Some(twin) = &mut function.twin {
                twin.function = positions[&twin.function];
            }
            Some(function)
        };
        let functions = self.functions.into_iter().enumerate();
        self.functions = functions.filter_map(kept).collect();
        if (self.functions.iter()).all(|it| it.after == 0 && it.twin.is_none()) {
            self.rewrites.clear();
        }
        self
    }
}

impl Extract {
    /// The groups to list for a view, which may have been edited since the link was made.
    pub fn closest_split(&self, view: &View) -> Option<&Split> {
        self.splits.iter().min_by_key(|split| {
            (
                split.weighting != view.weighting,
                split.grouping != view.grouping.unwrap_or_default(),
                split.block != view.block,
            )
        })
    }

    fn keep_for(&mut self, views: &[View]) {
        if views.iter().all(|it| it.pane != Pane::Source) {
            self.sources.clear();
        }
        let is_closest =
            |split: &&Split| views.iter().any(|it| self.closest_split(it) == Some(split));
        self.splits = self.splits.iter().filter(is_closest).cloned().collect();
        let mut wanted = BTreeSet::from_iter(self.splits.iter().flat_map(|it| it.groups.clone()));
        for (at, scope) in self.scopes.iter().enumerate() {
            let side = Against::new(scope.context.clone(), scope.is_baseline);
            let names_it = |view: &View| {
                view.against.as_ref() == Some(&side)
                    || !side.is_baseline && [&None, &view.context].contains(&&side.context)
            };
            wanted.extend((at == 0 || views.iter().any(names_it)).then_some(at));
        }
        let positions = BTreeMap::from_iter(wanted.iter().copied().zip(0_usize..));
        for group in self.splits.iter_mut().flat_map(|it| &mut it.groups) {
            *group = positions[group];
        }
        self.scopes = wanted.iter().map(|&at| self.scopes[at].clone()).collect();
    }
}
