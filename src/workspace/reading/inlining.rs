//! The inlined calls that are worth a box or a fold, and the blocks that belong to each.

use std::iter::successors;

use cranelift_entity::EntityRef;
use indexmap::IndexMap;

use crate::analysis::Cfg;
use crate::flow::DepthFirst;
use crate::ir::{BlockId, ByBlock, SourceLine};
use crate::share::excerpt::Reading;
use crate::workspace::code::own_frame;

pub(super) struct Call<'a> {
    pub parent: Option<usize>,
    pub name: String,
    pub site: &'a SourceLine,
    pub is_foreign: bool,
}

pub(super) struct Inlining<'a> {
    /// Those with several blocks that ran.
    pub calls: Vec<Call<'a>>,
    pub call_of: ByBlock<Option<usize>>,
}

impl<'a> Inlining<'a> {
    /// `lines` has each block's source line, and then the calls that it was inlined through.
    pub fn new(graph: &Cfg, lines: &'a ByBlock<Vec<SourceLine>>, is_cold: &ByBlock<bool>) -> Self {
        let (mut all, mut call_of) = all_calls(lines);
        let outward =
            |all: &[Call], call| Vec::from_iter(successors(call, |&it: &usize| all[it].parent));
        // A block with no line, or one that never ran, should not cut the call around it in two.
        for block in DepthFirst::new(&graph.0)
            .reverse_postorder
            .into_iter()
            .map(BlockId::new)
        {
            let before = graph
                .incoming(block)
                .next()
                .and_then(|it| call_of[graph.source(it)]);
            let around = outward(&all, before)
                .into_iter()
                .find(|&it| !all[it].is_foreign);
            if (lines[block].is_empty() || is_cold[block])
                && around.is_some_and(|it| !outward(&all, call_of[block]).contains(&it))
            {
                call_of[block] = around;
            }
        }
        let mut sizes = vec![0; all.len()];
        for block in graph.blocks().filter(|&it| !is_cold[it]) {
            let mut holds_own_code = false;
            for call in outward(&all, call_of[block]) {
                sizes[call] += 1;
                // As `for_each` holds the user's closure.
                holds_own_code |= !all[call].is_foreign;
                all[call].is_foreign = !holds_own_code;
            }
        }
        let (mut calls, mut numbers) = (Vec::new(), Vec::<Option<usize>>::new());
        for (call, size) in all.into_iter().zip(sizes) {
            let parent = call.parent.and_then(|it| numbers[it]);
            numbers.push(if size > 1 { Some(calls.len()) } else { parent });
            calls.extend((size > 1).then_some(Call { parent, ..call }));
        }
        Self {
            calls,
            call_of: call_of.values().map(|&it| numbers[it?]).collect(),
        }
    }

    /// The line that a block goes by, and the inlined function to name beside it. Of a library's code that has
    /// no fold of its own, that is the line which calls it.
    pub fn shown<'b>(
        &self,
        block: BlockId,
        lines: &'b [SourceLine],
    ) -> (Option<&'b SourceLine>, Option<&'b str>) {
        let call = self.call_of[block].map(|it| &self.calls[it]);
        let at = if call.is_some_and(|it| it.is_foreign) {
            0
        } else {
            own_frame(lines)
        };
        let inlined = lines
            .get(at.saturating_sub(1))
            .filter(|_| lines.len() > 1)
            .map(|it| &*it.function);
        (
            lines.get(at),
            inlined.filter(|&name| call.is_none_or(|it| it.name != name)),
        )
    }
}

/// Of calls that go on inside another library, only the first counts.
fn all_calls(lines: &ByBlock<Vec<SourceLine>>) -> (Vec<Call<'_>>, ByBlock<Option<usize>>) {
    let mut calls = IndexMap::new();
    let innermost = lines.values().map(|lines| {
        let is_foreign = |line: &SourceLine| line.file.is_foreign_to(&lines[lines.len() - 1].file);
        let inward = lines
            .windows(2)
            .rev()
            .filter(|pair| !pair.iter().all(is_foreign));
        inward.take(Reading::DEEPEST).fold(None, |parent, pair| {
            let (callee, site) = (&pair[0], &pair[1]);
            let entry = calls.entry((parent, &callee.function, site.line, site.column));
            let number = entry.index();
            entry.or_insert_with(|| Call {
                parent,
                name: callee.function.clone(),
                site,
                is_foreign: is_foreign(callee),
            });
            Some(number)
        })
    });
    let innermost = innermost.collect();
    (calls.into_values().collect(), innermost)
}
