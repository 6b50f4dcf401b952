//! Makes a link of an excerpt, with as many of its instructions as there is room for.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Excerpt, Extract};
use crate::draw::number::{grouped, plural};
use crate::ir::BlockId;
use crate::share::{Flaw, Link, Mode, Pane, Source, View};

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
    /// What a view or a step shows, and the link has no room for.
    pub omissions: Vec<String>,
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
            omissions: Vec::new(),
        }
    }
}

/// A function's position, and a block's in it.
type Place = (usize, BlockId);

/// A link holds this many even if they make it long.
const MOST_NEEDED_PARTS: usize = 2000;

/// What a link can hold of a block, or leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Phrase,
    Instructions,
}

impl Excerpt {
    /// `link` holds views of this excerpt.
    pub fn share(&self, link: &Link, base: &str) -> Result<Shared, Flaw> {
        let (ranked, needed) = self.ranked_code(link);
        let with = |count: usize| {
            let excerpt = self.with_code(&ranked[..count]);
            let link = Link {
                source: Source::Excerpt(excerpt.encode()?),
                ..link.clone()
            };
            Ok::<_, Flaw>(Shared {
                omissions: excerpt.omissions(self, &link),
                ..Shared::new(&link, base, excerpt.disclosure())
            })
        };
        let fits = |shared: &Shared| shared.url.len() <= COMFORTABLE_LENGTH;
        let fitting = |count: usize| with(count).ok().filter(fits);
        if let Some(all) = fitting(ranked.len()) {
            return Ok(all);
        }
        let more = Vec::from_iter(needed + 1..ranked.len());
        let shared = with(needed + more.partition_point(|&count| fitting(count).is_some()))?;
        match shared.embedded.len() > LONGEST_ADDRESS {
            true => Err(Flaw::TooLong(LONGEST_ADDRESS)),
            false => Ok(shared),
        }
    }

    /// Both parts of the blocks that are selected or have a note, the phrases of those that are drawn,
    /// the instructions that an IR pane shows, and the rest: each by cost. The number is of the first two kinds.
    fn ranked_code(&self, link: &Link) -> (Vec<(Place, Part)>, usize) {
        let views = [&link.view].into_iter().chain(&link.steps);
        let twins = views.clone().filter_map(|view| {
            let twin = self.functions[self.position(view)?].twin.as_ref();
            Some(twin?.view(view))
        });
        let in_ir_pane = HashSet::<_>::from_iter(
            views
                .clone()
                .filter(|it| it.pane == Pane::Ir)
                .filter_map(|it| self.position(it)),
        );
        let pointed_at: HashSet<Place> = (views.cloned().chain(twins))
            .flat_map(|view| {
                [view.block, view.noted_block].map(|block| self.position(&view).zip(block))
            })
            .flatten()
            .collect();
        let parts = self
            .functions
            .iter()
            .enumerate()
            .flat_map(|(at, function)| {
                let phrases = function
                    .reading
                    .phrases
                    .keys()
                    .map(move |&it| ((at, it), Part::Phrase));
                phrases.chain(
                    function
                        .code
                        .iter()
                        .map(move |it| ((at, it.block), Part::Instructions)),
                )
            });
        let drawn = Vec::from_iter(self.functions.iter().map(|it| it.blocks.drawn()));
        let is_drawn =
            |(at, block): Place, part| part == Part::Phrase && drawn[at].contains(&block);
        let mut places = Vec::from_iter(parts);
        places.sort_by_key(|&(ref place @ (at, block), part)| {
            let function = &self.functions[at];
            let counts = function.scopes[0].counts.as_ref();
            let count = counts.and_then(|it| it.blocks[block]).unwrap_or(0);
            let cost = count.saturating_mul(function.blocks.sizes[block]);
            Reverse((
                pointed_at.contains(place),
                is_drawn(*place, part),
                in_ir_pane.contains(&at),
                cost,
            ))
        });
        let count = places
            .iter()
            .filter(|it| pointed_at.contains(&it.0) || is_drawn(it.0, it.1))
            .count()
            .min(MOST_NEEDED_PARTS);
        (places, count)
    }

    fn with_code(&self, places: &[(Place, Part)]) -> Self {
        let kept: HashSet<_> = places.iter().collect();
        let mut excerpt = self.clone();
        for (at, function) in excerpt.functions.iter_mut().enumerate() {
            function
                .code
                .retain(|it| kept.contains(&((at, it.block), Part::Instructions)));
            function
                .reading
                .phrases
                .retain(|&it, _| kept.contains(&((at, it), Part::Phrase)));
        }
        excerpt
    }

    /// `whole` is the excerpt that this one was cut down from.
    fn omissions(&self, whole: &Self, link: &Link) -> Vec<String> {
        let omission = |(step, view): (usize, &View)| {
            let at = self.position(view).filter(|_| view.pane == Pane::Ir)?;
            let [kept, all] = [self, whole].map(|it| it.functions[at].code.len());
            let name = if step == 0 {
                "This view".to_owned()
            } else {
                format!("Step {step}")
            };
            (kept < all).then(|| {
                format!(
                    "{name} shows the IR, and the link has room for {kept} of its {}.",
                    plural(all, "block")
                )
            })
        };
        [&link.view]
            .into_iter()
            .chain(&link.steps)
            .enumerate()
            .filter_map(omission)
            .collect()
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
        let phrases = sum(|it| {
            let sites = it.reading.calls.iter().map(|it| &it.site);
            it.reading
                .phrases
                .values()
                .chain(sites)
                .filter(|it| it.is_source)
                .count()
        });
        if phrases > 0 {
            lines.push(format!(
                "Source text: {} on the graph",
                plural(phrases, "line")
            ));
        }
        let rows = sum(|it| {
            it.sources
                .iter()
                .filter(|it| it.has_text)
                .map(|it| it.lines.len())
                .sum()
        });
        if rows > 0 {
            lines.push(format!(
                "Source text: {} from the Source pane, with their comments",
                plural(rows, "line")
            ));
        }
        let remarks = sum(|it| it.optimisation.remarks.len());
        if remarks > 0 {
            lines.push(format!(
                "The text of {} of the optimiser’s",
                plural(remarks, "remark")
            ));
        }
        if self
            .functions
            .iter()
            .any(|it| it.optimisation.timeline.is_some())
        {
            lines.push(
                "The passes that change the function, with its size and cost after each".to_owned(),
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
