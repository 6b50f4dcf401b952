//! Finds a block in another stage of the optimiser's work, by its place in the source.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Code, Focus, Outline, Run, file_name};
use crate::analysis::{FunctionId, Scope};
use crate::ir::{BlockId, SourceLine};
use crate::profile::Weighting;

/// Extends the hash of some frames by another. The two builds may have been made in different folders.
pub(super) fn with_frame(frames: u64, line: &SourceLine) -> u64 {
    let mut hasher = DefaultHasher::new();
    (frames, file_name(&line.file.path), line.line, line.column).hash(&mut hasher);
    hasher.finish()
}

/// The hash of the function's own line, then of that with the next inlined one, and so on inwards.
fn inwards(lines: &[SourceLine]) -> impl Iterator<Item = u64> {
    lines.iter().rev().scan(0, |frames, line| {
        *frames = with_frame(*frames, line);
        Some(*frames)
    })
}

fn heat(run: &Run, id: FunctionId) -> impl Fn(BlockId) -> u64 {
    let counts = Focus::new(run, id, Scope::Whole, Weighting::Observed).counts;
    move |block| counts.as_ref().and_then(|it| it.blocks[block]).unwrap_or(0)
}

/// The block of `to` that has the code of this one, or else the call that it was inlined from.
pub(crate) fn same_block(
    from: &Code,
    block: BlockId,
    run: &Run,
    to: FunctionId,
) -> Option<BlockId> {
    let (code, heat) = (Code::new(run, to).ok()?, heat(run, to));
    let (label, title) = (from.name(block), from.lines(block));
    // Numbers are given anew with each change.
    let is_namesake = |it: BlockId| code.name(it) == label && label.parse::<u32>().is_err();
    let mut holders = HashMap::new();
    for other in code.blocks() {
        let all = [(true, code.lines(other))]
            .into_iter()
            .chain(code.all_lines(other).map(|it| (false, it)));
        for (is_title, lines) in all {
            for (frames, depth) in inwards(&lines).zip(1..) {
                let rank = (
                    is_namesake(other),
                    depth == lines.len(),
                    is_title,
                    heat(other),
                    Reverse(other),
                );
                let best = holders.entry(frames).or_insert(rank);
                *best = rank.max(*best);
            }
        }
    }
    let own = [title.clone()].into_iter().chain(from.all_lines(block));
    let callers = Vec::from_iter(inwards(&title)).into_iter().rev();
    let mut places = own.filter_map(|it| inwards(&it).last()).chain(callers);
    let placed = places.find_map(|it| holders.get(&it)).map(|it| it.4.0);
    placed
        .or_else(|| code.blocks().find(|&it| is_namesake(it)))
        .or((block == BlockId::ENTRY).then_some(block))
}

/// For a function that is gone: the busiest copy of this block, or else of any, that was inlined into another.
pub(crate) fn inlined_copy(
    from: &Code,
    block: Option<BlockId>,
    run: &Run,
) -> Option<(FunctionId, BlockId)> {
    let wanted = block.and_then(|it| from.lines(it).pop());
    let own = wanted
        .clone()
        .or_else(|| from.blocks().find_map(|it| from.lines(it).pop()))?;
    let is_its = |it: &&SourceLine| {
        (&it.function, it.function_line, file_name(&it.file.path))
            == (&own.function, own.function_line, file_name(&own.file.path))
    };
    let mut best = None;
    for (id, _) in run
        .functions
        .iter()
        .filter(|it| file_name(it.1.module_label()) == file_name(from.module.label()))
    {
        let (Ok(code), heat) = (Code::new(run, id), heat(run, id)) else {
            continue;
        };
        for block in code.blocks() {
            for lines in code.all_lines(block) {
                let copy = lines.iter().find(is_its).map(|line| {
                    let is_exact = wanted
                        .as_ref()
                        .is_some_and(|it| (it.line, it.column) == (line.line, line.column));
                    (is_exact, heat(block), Reverse((id, block)))
                });
                best = best.max(copy);
            }
        }
    }
    Some(best?.2.0)
}
