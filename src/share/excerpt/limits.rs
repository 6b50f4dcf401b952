//! Bounds the work that an excerpt can ask for. A view repeats a name on each edge or row that has
//! it, so a few kilobytes could otherwise fill the memory.

use itertools::chain;

use super::{Excerpt, Extract, Reading, ScopeCounts};
use crate::draw::Phrase;
use crate::share::Flaw;

/// Each for one function.
const MOST_BLOCKS: usize = 20_000;
const MOST_EDGES: usize = 50_000;
const MOST_SITES: usize = 2_000;
const MOST_GROUPS: usize = 64;
/// In bytes.
const LONGEST_NAME: usize = 1024;

impl Excerpt {
    pub(super) fn check_limits(&self) -> Result<(), Flaw> {
        for function in &self.functions {
            let successors = &function.blocks.successors;
            let groups = function.splits.iter().map(|split| split.groups.len());
            let overlay = function.overlay.as_ref().map(|it| it.overlay_edges.len());
            let amounts = [
                (successors.len(), MOST_BLOCKS, "blocks"),
                (successors.iter().map(Vec::len).sum(), MOST_EDGES, "edges"),
                (overlay.unwrap_or(0), MOST_EDGES, "edges"),
                (function.sites.len(), MOST_SITES, "call sites"),
                (function.optimisation.remarks.len(), MOST_SITES, "remarks"),
                (
                    function
                        .optimisation
                        .timeline
                        .as_ref()
                        .map_or(0, |it| it.passes.len()),
                    MOST_BLOCKS,
                    "passes",
                ),
                (function.reading.calls.len(), MOST_BLOCKS, "inlined calls"),
                (groups.max().unwrap_or(0), MOST_GROUPS, "groups"),
            ];
            if let Some((_, limit, things)) = amounts.into_iter().find(|it| it.0 > it.1) {
                return Err(Flaw::TooMany(limit, things));
            }
        }
        Ok(())
    }

    pub(super) fn clip_names(&mut self) {
        let names = self.functions.iter_mut().flat_map(Extract::repeated_names);
        for name in names.filter(|name| name.len() > LONGEST_NAME) {
            let end = (0..=LONGEST_NAME).rfind(|&end| name.is_char_boundary(end));
            name.replace_range(end.unwrap_or(0).., "…");
        }
    }
}

impl Extract {
    fn repeated_names(&mut self) -> impl Iterator<Item = &mut String> {
        let (labels, places) = (&mut self.blocks.labels, &mut self.blocks.places);
        let scopes = self.scopes.iter_mut().flat_map(ScopeCounts::repeated_names);
        let Reading {
            phrases,
            calls,
            arms,
            ..
        } = &mut self.reading;
        let calls = calls
            .iter_mut()
            .flat_map(|it| chain!([&mut it.name], texts(&mut it.site)));
        chain!(
            labels,
            places,
            phrases.values_mut().flat_map(texts),
            calls,
            arms.values_mut(),
            self.culprits.values_mut().flatten(),
            scopes
        )
    }
}

fn texts(phrase: &mut Phrase) -> impl Iterator<Item = &mut String> {
    chain!(&mut phrase.parts, [&mut phrase.place, &mut phrase.note])
}

impl ScopeCounts {
    fn repeated_names(&mut self) -> impl Iterator<Item = &mut String> {
        let calls = self.trail.iter_mut().flat_map(|trail| &mut trail.calls);
        chain!([&mut self.name], &mut self.context, calls.flatten())
    }
}
