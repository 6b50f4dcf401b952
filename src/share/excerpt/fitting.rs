//! Makes a link of an excerpt, with as many of its instructions as there is room for.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Excerpt, Extract};
use crate::draw::number::{grouped, plural};
use crate::ir::BlockId;
use crate::share::{Flaw, Link, Mode, Source};

/// Longer links are cut or refused by some trackers, chat programs and mail programs.
pub const COMFORTABLE_LENGTH: usize = 8000;
/// Chromium opens no longer address.
const LONGEST_ADDRESS: usize = 2 << 20;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shared {
    pub url: String,
    /// The same, for an iframe.
    pub embedded: String,
    /// What a reader of the link can learn.
    pub disclosure: Vec<String>,
}

impl Shared {
    pub fn new(link: &Link, base: &str, mut disclosure: Vec<String>) -> Self {
        if !link.steps.is_empty() {
            disclosure.push(plural(link.steps.len(), "step") + ", with captions");
        }
        disclosure.extend(link.view.note.as_ref().map(|_| "The note".to_owned()));
        Self {
            url: link.to_url(base),
            embedded: link.in_mode(Mode::Embed).to_url(base),
            disclosure,
        }
    }
}

/// A function's position, and a block's in it.
type Place = (usize, BlockId);

impl Excerpt {
    /// `link` holds views of this excerpt.
    pub fn share(&self, link: &Link, base: &str) -> Result<Shared, Flaw> {
        let (ranked, pointed_at) = self.ranked_code(link);
        let with = |count: usize| {
            let excerpt = self.with_code(&ranked[..count]);
            let link = Link {
                source: Source::Excerpt(excerpt.encode()?),
                ..link.clone()
            };
            Ok::<_, Flaw>(Shared::new(&link, base, excerpt.disclosure()))
        };
        let fits = |shared: &Shared| shared.url.len() <= COMFORTABLE_LENGTH;
        let fitting = |count: usize| with(count).ok().filter(fits);
        if let Some(all) = fitting(ranked.len()) {
            return Ok(all);
        }
        let counts = Vec::from_iter(0..ranked.len());
        let too_many = counts.partition_point(|&count| fitting(count).is_some());
        // A link that is long whatever it leaves out may as well hold what it points at.
        let shared = with(too_many.checked_sub(1).unwrap_or(pointed_at))?;
        match shared.embedded.len() > LONGEST_ADDRESS {
            true => Err(Flaw::TooLong(LONGEST_ADDRESS)),
            false => Ok(shared),
        }
    }

    /// The blocks that are selected or have a note, and how many those are; then the others, the
    /// costliest first.
    fn ranked_code(&self, link: &Link) -> (Vec<Place>, usize) {
        let views = [&link.view].into_iter().chain(&link.steps);
        let twins = views.clone().filter_map(|view| {
            let twin = self.functions[self.position(view)?].twin.as_ref();
            Some(twin?.view(view))
        });
        let pointed_at: HashSet<Place> = (views.cloned().chain(twins))
            .flat_map(|view| {
                [view.block, view.noted_block].map(|block| self.position(&view).zip(block))
            })
            .flatten()
            .collect();
        let mut places: Vec<Place> = (self.functions.iter().enumerate())
            .flat_map(|(at, function)| function.code.iter().map(move |code| (at, code.block)))
            .collect();
        places.sort_by_key(|place @ &(at, block)| {
            let function = &self.functions[at];
            let counts = function.scopes[0].counts.as_ref();
            let count = counts.and_then(|it| it.blocks[block]).unwrap_or(0);
            let cost = count.saturating_mul(function.blocks.sizes[block]);
            Reverse((pointed_at.contains(place), cost))
        });
        let count = places.iter().filter(|it| pointed_at.contains(it)).count();
        (places, count)
    }

    fn with_code(&self, places: &[Place]) -> Self {
        let kept: HashSet<&Place> = places.iter().collect();
        let mut excerpt = self.clone();
        for (at, function) in excerpt.functions.iter_mut().enumerate() {
            function.code.retain(|it| kept.contains(&(at, it.block)));
        }
        excerpt
    }

    fn disclosure(&self) -> Vec<String> {
        let sum = |count: fn(&Extract) -> usize| self.functions.iter().map(count).sum::<usize>();
        let (blocks, with_code) = (sum(|f| f.blocks.sizes.len()), sum(|f| f.code.len()));
        let groups = sum(|f| f.scopes.iter().filter(|t| t.context.is_some()).count());
        let what = match blocks {
            0 => "entries",
            _ => "graph and block sizes",
        };
        let functions = plural(self.functions.len(), "function");
        let mut first = format!("The {what} of {functions}, and any counts for the whole run");
        if groups > 0 {
            first += &format!(" and {} of contexts", plural(groups, "group"));
        }
        let mut lines = vec![first];
        if self.functions.iter().any(|it| !it.ir_name.is_empty()) {
            lines.push(
                "Names of functions, callers, callees and blocks, a switch’s cases, and file names \
                 with line numbers. A folder is named only to tell two modules apart."
                    .to_owned(),
            );
        }
        if !self.rewrites.is_empty() {
            let rewrites = plural(self.rewrites.len(), "rewrite");
            lines.push(format!("What was done in {rewrites}, with any warnings"));
        }
        lines.extend(match with_code {
            0 => None,
            _ if with_code == blocks => Some("The instructions of every block".to_owned()),
            _ => Some(format!(
                "The instructions of {} of {}: the selected and the costliest",
                grouped(with_code as u64),
                plural(blocks, "block")
            )),
        });
        lines
    }
}
