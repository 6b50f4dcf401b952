//! Hashes of what code does, which neither its place nor the names of its values change.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::demangle::stable_name;
use crate::ir::{BlockId, Callee, Instruction, Kind};
use crate::workspace::code::Code;
use crate::workspace::outline::Outline;

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Its opcode, with its callee or else its predicate and its constant.
pub(super) fn of_instruction(code: &Code, instruction: &Instruction) -> u64 {
    let module = code.module;
    match instruction.kind {
        Kind::Call(Callee::Direct(name) | Callee::Intrinsic(name)) => {
            hash(stable_name(&module.symbol(name)))
        }
        Kind::Call(_) => hash("call"),
        _ => {
            let opcode = module.opcode(instruction);
            let words = || module.tokens(instruction.code()).map(|it| it.text);
            let mut modifiers = words().skip_while(|&it| it != opcode).skip(1);
            let predicate = modifiers.find(|&it| it != "samesign");
            let constant = words().last().filter(|it| it.parse::<i128>().is_ok());
            hash((opcode, predicate.filter(|_| opcode == "icmp"), constant))
        }
    }
}

/// How a block ends, with whatever in it computes the condition.
pub(super) fn of_terminator(code: &Code, block: BlockId) -> u64 {
    let (module, terminator) = (code.module, code.terminator(block));
    let condition = module.first_operand(terminator).map(|it| it.text);
    let defines = |it: &&Instruction| module.result(it).is_some_and(|r| Some(r.text) == condition);
    let condition = code.work(block).find(defines);
    hash((
        of_instruction(code, terminator),
        condition.map(|it| of_instruction(code, it)),
    ))
}

pub(super) fn of_block(code: &Code, block: BlockId) -> u64 {
    let costly = code.work(block).filter(|it| it.has_cost());
    hash(Vec::from_iter(costly.map(|it| of_instruction(code, it))))
}

/// A function's opcodes alone, which another constant does not change.
pub(super) fn of_opcodes(code: &Code) -> u64 {
    let costly = code.body.instructions.iter().filter(|it| it.has_cost());
    hash(Vec::from_iter(costly.map(|it| code.module.opcode(it))))
}

/// With the types of its numbers, as those may be all that two instances of a generic differ in.
pub(super) fn of_function(code: &Code) -> u64 {
    let instructions = code.blocks().flat_map(|block| code.work(block));
    let types = (instructions.flat_map(|it| code.module.tokens(it.code())))
        .filter(|it| it.is_integer_type() || matches!(it.text, "float" | "double"));
    hash((
        Vec::from_iter(code.blocks().map(|block| of_block(code, block))),
        Vec::from_iter(types.map(|it| it.text)),
    ))
}
