//! Ties a function's selects and calls to the numbers that a profile knows them by.

use std::collections::HashMap;

use super::counter_sites::CounterSites;
use super::function_cfg::{Select, Site};
use crate::flow::Graph;
use crate::ir::{Block, Body, Callee, Instruction, Kind, Module, Terminator};

/// Whether it may have an edge that cannot be split for a counter: one into an exception pad, or
/// out of an `indirectbr` or a coroutine's suspension. Without any, LLVM leaves no block unknown.
pub(super) fn has_uncountable_edges(module: &Module, body: &Body) -> bool {
    let is_plain = |block: &Block| {
        block.successors.is_empty()
            || matches!(block.terminator, Terminator::Branch | Terminator::Switch)
    };
    let suspends = |instruction| is_suspend(module, instruction);
    !body.blocks.iter().all(is_plain) || body.instructions.iter().any(suspends)
}

/// The edges by which a coroutine suspends. LLVM gives them no counter and no count, as if each
/// suspension went straight on to where the coroutine is resumed or destroyed.
pub(super) fn suspensions(module: &Module, body: &Body, graph: &Graph) -> Vec<usize> {
    let suspends = |block: &Block| {
        let condition = || Some(module.first_operand(body.terminator_of(block))?.text);
        block.terminator == Terminator::Switch
            && body.instructions_of(block).iter().any(|it| {
                is_suspend(module, it) && module.result(it).map(|it| it.text) == condition()
            })
    };
    let blocks = body.blocks.iter().enumerate().filter(|it| suspends(it.1));
    let defaults = blocks.flat_map(|(position, block)| {
        (graph.outgoing(position)).filter(|&edge| graph.edges()[edge].to == block.successors[0])
    });
    defaults.collect()
}

pub(super) fn is_suspend(module: &Module, instruction: &Instruction) -> bool {
    matches!(instruction.kind, Kind::Call(Callee::Intrinsic(name))
        if module.slice(name) == "@llvm.coro.suspend")
}

/// A step counts for a select only if it adds that select's own condition, in the same block, and
/// has no copy elsewhere. LLVM takes the nearest step, whichever select it was meant for.
pub(super) fn selects(
    module: &Module,
    body: &Body,
    counter_sites: &CounterSites,
    recorded: usize,
) -> Vec<Select> {
    let mut selects = Vec::new();
    let mut copies: HashMap<usize, usize> = HashMap::new();
    for (block, position) in body.blocks.iter().zip(0..) {
        let (mut counter_by_condition, mut extended) = (HashMap::new(), HashMap::new());
        let has_step = body
            .instructions_of(block)
            .iter()
            .any(|it| matches!(it.kind, Kind::Step(_)));
        for index in block.instructions.clone() {
            let instruction = &body.instructions[index];
            match instruction.kind {
                Kind::Step(marker) if marker.is_own => {
                    let counter = counter_sites
                        .in_profile(marker)
                        .index
                        .map(|index| index as usize);
                    let Some(counter) = counter.filter(|&counter| counter < recorded) else {
                        continue;
                    };
                    *copies.entry(counter).or_default() += 1;
                    let amount = module.argument_values(instruction).pop();
                    let condition = amount.and_then(|it| extended.get(it).copied());
                    counter_by_condition.extend(condition.map(|name| (name, counter)));
                }
                Kind::Select => selects.push(Select {
                    block: position,
                    instruction: index,
                    counter: (module.first_operand(instruction))
                        .and_then(|condition| counter_by_condition.get(condition.text).copied()),
                }),
                Kind::Other if has_step => extended.extend(extension(module, instruction)),
                _ => {}
            }
        }
    }
    for select in &mut selects {
        select.counter = select.counter.filter(|counter| copies[counter] == 1);
    }
    selects
}

/// The result of a `zext`, and its operand.
fn extension<'a>(module: &'a Module, instruction: &Instruction) -> Option<(&'a str, &'a str)> {
    let result = module
        .result(instruction)
        .filter(|_| module.opcode(instruction) == "zext")?;
    Some((result.text, module.first_operand(instruction)?.text))
}

pub(super) fn sites(body: &Body) -> Vec<Site> {
    let mut sites = Vec::new();
    for (position, block) in body.blocks.iter().enumerate() {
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
pub(super) fn numbered_calls(body: &Body) -> Vec<Site> {
    let mut sites = Vec::new();
    for (position, block) in body.blocks.iter().enumerate() {
        for instruction in block.instructions.clone() {
            if let Kind::Call(callee @ (Callee::Direct(_) | Callee::Indirect)) =
                body.instructions[instruction].kind
            {
                let index = sites.len() as u32;
                sites.push(Site {
                    index,
                    block: position,
                    instruction,
                    callee,
                });
            }
        }
    }
    sites
}
