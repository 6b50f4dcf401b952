//! The names and numbers that a function defines as it stands.

use super::Change;
use crate::ir::{Instruction, Kind, Module};

const OPCODES_WITHOUT_RESULT: [&str; 10] = [
    "store",
    "fence",
    "br",
    "switch",
    "indirectbr",
    "ret",
    "resume",
    "unreachable",
    "catchret",
    "cleanupret",
];

/// Each one's bare name or number, if that is written.
pub(super) fn parameters(module: &Module, change: &Change) -> Vec<Option<String>> {
    let parameters = module.parameters(change.function).into_iter();
    parameters
        .map(|it| Some(it.name()?.name().into()))
        .collect()
}

/// A value takes a number even if none is written.
pub(super) fn results(module: &Module, change: &Change, mut next: u64) -> Vec<Option<String>> {
    let mut results = Vec::new();
    for block in change.body.blocks.values() {
        next = following(Some(&block.label), next);
        for instruction in change.body.instructions_of(block) {
            let written = module.result(instruction).map(|it| it.name().into_owned());
            let result =
                written.or_else(|| has_value(module, instruction).then(|| next.to_string()));
            next = (result.as_deref()).map_or(next, |it| following(Some(it), next));
            results.push(result);
        }
    }
    results
}

fn has_value(module: &Module, instruction: &Instruction) -> bool {
    match instruction.kind {
        Kind::Select => true,
        Kind::Other => !OPCODES_WITHOUT_RESULT.contains(&module.opcode(instruction)),
        Kind::Call(_) => !module.tokens(instruction.code()).has_any(&["void"]),
        _ => false,
    }
}

/// The next free number once `name` is defined.
pub(super) fn following(name: Option<&str>, next: u64) -> u64 {
    match name.map(str::parse::<u32>) {
        None => next + 1,
        Some(Ok(number)) => u64::from(number) + 1,
        Some(Err(_)) => next,
    }
}
