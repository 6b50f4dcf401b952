//! Ties a function's calls to the numbers that a profile knows them by.

use cranelift_entity::EntityRef;

use crate::flow::Graph;
use crate::ir::{Block, BlockId, Body, Callee, Kind, Module, Terminator};

/// A call that the profile knows by number.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub index: u32,
    pub block: BlockId,
    pub instruction: usize,
    pub callee: Callee,
}

/// Whether it may have an edge that cannot be split for a counter: one into an exception pad, or
/// out of an `indirectbr` or a coroutine's suspension. Without any, LLVM leaves no block unknown.
pub(crate) fn has_uncountable_edges(module: &Module, body: &Body) -> bool {
    let is_plain = |block: &Block| {
        block.successors.is_empty()
            || matches!(block.terminator, Terminator::Branch | Terminator::Switch)
    };
    let suspends = |instruction| module.is_suspend(instruction);
    !body.blocks.values().all(is_plain) || body.instructions.iter().any(suspends)
}

/// The edges by which a coroutine suspends. LLVM gives them no counter and no count, as if each
/// suspension went straight on to where the coroutine is resumed or destroyed.
pub(crate) fn suspensions(module: &Module, body: &Body, graph: &Graph) -> Vec<usize> {
    let suspends = |block: &Block| {
        let condition = || Some(module.first_operand(body.terminator_of(block))?.text);
        block.terminator == Terminator::Switch
            && body.instructions_of(block).iter().any(|it| {
                module.is_suspend(it) && module.result(it).map(|it| it.text) == condition()
            })
    };
    let blocks = body.blocks.iter().filter(|it| suspends(it.1));
    let defaults = blocks.flat_map(|(position, block)| {
        let default = block.successors[0].index();
        (graph.outgoing(position.index())).filter(move |&edge| graph.edges()[edge].to == default)
    });
    defaults.collect()
}

pub(crate) fn sites(body: &Body) -> Vec<Site> {
    let mut sites = Vec::new();
    for (position, block) in &body.blocks {
        let mut pending = None;
        for instruction in block.instructions.clone() {
            match body.instructions[instruction].kind {
                Kind::CallSite(marker) => pending = marker.index.filter(|_| marker.is_own),
                Kind::Call(callee @ (Callee::Direct(_) | Callee::Indirect)) => {
                    sites.extend(pending.take().map(|index| Site {
                        index,
                        block: position,
                        instruction,
                        callee,
                    }));
                }
                _ => {}
            }
        }
    }
    sites
}

/// The sites that contextual instrumentation would make: all calls but those of intrinsics and
/// inline assembly, in order.
pub(crate) fn numbered_calls(body: &Body) -> Vec<Site> {
    let mut indices = 0..;
    let site = |(block, instruction): (BlockId, usize)| match body.instructions[instruction].kind {
        Kind::Call(callee @ (Callee::Direct(_) | Callee::Indirect)) => Some(Site {
            index: indices.next()?,
            block,
            instruction,
            callee,
        }),
        _ => None,
    };
    body.placed_instructions().filter_map(site).collect()
}
