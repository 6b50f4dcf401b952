//! A block's `BlockExecWeight`: how rarely it runs, going by its own instructions. It answers to
//! `getInitialEstimatedBlockWeight` in `BranchProbabilityInfo.cpp`.

use crate::ir::syntax::{Attributes, Symbols};
use crate::ir::{Block, Body, Instruction, Kind, Terminator};

pub(super) const UNREACHABLE: u32 = 0;
/// At most once in a run, or only for an exception.
pub(super) const LOWEST_NON_ZERO: u32 = 1;
const COLD: u32 = 0xffff;
/// For a block of which nothing is known.
pub(super) const DEFAULT: u32 = 0xf_ffff;

pub(super) fn own_weight(symbols: &Symbols, body: &Body, block: &Block) -> Option<u32> {
    let module = symbols.module();
    let code = || (body.instructions_of(block).iter()).filter(|it| it.kind != Kind::DebugRecord);
    // The terminator is left out, as an `invoke`'s attributes do not count.
    let calls = code().rev().skip(1);
    let mut attributes = (calls.filter(|it| matches!(it.kind, Kind::Call(_))))
        .map(|call| symbols.call_attributes(call));

    let deoptimizes = |call: &Instruction| {
        let callee = symbols.callee(call);
        callee.is_some_and(|it| it.text.starts_with("@llvm.experimental.deoptimize"))
    };
    if block.terminator == Terminator::Unreachable || code().nth_back(1).is_some_and(deoptimizes) {
        let is_meant = attributes.any(|call| call.contains(Attributes::NORETURN));
        return Some(if is_meant {
            LOWEST_NON_ZERO
        } else {
            UNREACHABLE
        });
    }
    match module.pad(body, block) {
        Some(_) => Some(LOWEST_NON_ZERO),
        None => attributes
            .any(|call| call.contains(Attributes::COLD))
            .then_some(COLD),
    }
}
