//! Ties a function's selects to their counters.

use std::collections::HashMap;

use super::counter_sites::CounterSites;
use crate::ir::{BlockId, Body, Instruction, Kind, Module};

#[derive(Debug, Clone, Copy)]
pub struct Select {
    pub block: BlockId,
    pub instruction: usize,
    /// The counter of how often its condition was true.
    pub counter: Option<usize>,
}

/// A step counts for a select only if it adds that select's own condition, in the same block, and
/// has no copy elsewhere. LLVM takes the nearest step, whichever select it was meant for.
pub(crate) fn selects(
    module: &Module,
    body: &Body,
    counter_sites: &CounterSites,
    recorded: usize,
) -> Vec<Select> {
    let mut selects = Vec::new();
    let mut copies: HashMap<usize, usize> = HashMap::new();
    for (position, block) in &body.blocks {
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
