//! On Windows, a call in an exception handler must name the handler's pad, or it is dropped.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;

use crate::ir::{BlockId, Body, ByBlock, Callee, Instruction, Kind, Module, Span, Token};

/// The pad that a marker for this call must name. An intrinsic need not name its own.
pub(super) fn pad_of_call(
    module: &Module,
    body: &Body,
    call: usize,
    enclosing_pads: &impl Deref<Target = ByBlock<Option<Span>>>,
) -> Option<Span> {
    let instruction = &body.instructions[call];
    if matches!(instruction.kind, Kind::Call(Callee::Intrinsic(_))) {
        let block = body.block_of(call);
        return enclosing_pads[block];
    }
    let mut tail = module.call(instruction)?.tail;
    tail.find(|token| token.text == "\"funclet\"")?;
    tail.nth(2).map(Token::span)
}

/// For each block, the name of the pad whose handler it is part of.
pub(super) fn enclosing_pads(module: &Module, body: &Body) -> ByBlock<Option<Span>> {
    let pad_instruction = |block| {
        let opcode = module.pad(body, block).filter(|&it| it != "landingpad")?;
        let mut instructions = body.instructions_of(block).iter();
        instructions.find(|it| module.opcode(it) == opcode)
    };
    let own: ByBlock<Option<&Instruction>> = body.blocks.values().map(pad_instruction).collect();
    let operand = |instruction: &Instruction, word: &str| {
        let mut tokens = module.tokens(instruction.code());
        tokens.find(|token| token.text == word)?;
        tokens.next().filter(|token| token.text != "none")
    };
    let parent = |&pad: &&Instruction| Some((module.result(pad)?.text, operand(pad, "within")?));
    let parents: HashMap<&str, Token> = own.values().flatten().filter_map(parent).collect();

    let (mut pads, mut seen) = (ByBlock::from(vec![None; own.len()]), HashSet::new());
    let mut pending = vec![(BlockId::ENTRY, None)];
    while let Some((block, inherited)) = pending.pop() {
        if !seen.insert(block) {
            continue;
        }
        pads[block] = own[block].map_or(inherited, |it| module.result(it).map(Token::span));
        let terminator = body.terminator_of(&body.blocks[block]);
        let mut onward = pads[block];
        if module.opcode(terminator) == "catchret" {
            // It leaves the `catchpad`, and the `catchswitch` around that.
            let parent = |pad: Token| parents.get(pad.text).copied();
            let outer = operand(terminator, "from")
                .and_then(parent)
                .and_then(parent);
            onward = outer.map(Token::span);
        }
        pending.extend(body.blocks[block].successors.iter().map(|&to| (to, onward)));
    }
    pads
}
