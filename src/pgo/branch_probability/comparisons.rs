//! Guesses which way a comparison goes from its form, as the pointer, zero and floating-point
//! heuristics of `BranchProbabilityInfo.cpp` do.

use super::values::Values;
use crate::ir::BlockId;
use crate::ir::syntax::{Constant, Integer, Operation, Pair, Type, Value};
use crate::pgo::Probability;

/// The weights of true and of false.
type Guess = [u32; 2];

const LIKELY: Guess = [20, 12];
const UNLIKELY: Guess = [12, 20];
const IS_NUMBER: Guess = [(1 << 20) - 1, 1];
const IS_NAN: Guess = [1, (1 << 20) - 1];

/// Their result says something only by being zero or not.
const ORDERING_FUNCTIONS: [&str; 6] = [
    "bcmp",
    "memcmp",
    "strcasecmp",
    "strcmp",
    "strncasecmp",
    "strncmp",
];

pub(super) fn predict(values: &Values, block: BlockId) -> Option<[Probability; 2]> {
    let comparison = values.comparison(block)?;
    let guess = match (comparison.operand_type, comparison.operator) {
        (Type::Integer(_), _) => against_constant(values, comparison)?,
        // That `oeq` is likely is LLVM's own slip.
        (Type::Pointer, "ne") | (Type::Float(_), "one" | "une" | "oeq") => LIKELY,
        (Type::Pointer, "eq") | (Type::Float(_), "ueq") => UNLIKELY,
        (Type::Float(_), "ord") => IS_NUMBER,
        (Type::Float(_), "uno") => IS_NAN,
        _ => return None,
    };
    Some(guess.map(|weight| Probability::ratio(weight, (guess[0] + guess[1]).into())))
}

fn against_constant(values: &Values, comparison: Pair) -> Option<Guess> {
    let constant = integer(values, comparison.right)?;
    if is_one_bit(values, comparison.left) {
        return None;
    }
    // The `true` of an `i1` counts as 1, not as -1.
    let number = match constant.unsigned() {
        1 => 1,
        _ => constant.signed(),
    };
    match (comparison.operator, number) {
        (operator, _) if is_ordering(values, comparison.left) => match operator {
            "ne" => Some(LIKELY),
            "eq" => Some(UNLIKELY),
            _ => None,
        },
        ("ne" | "sgt", 0 | -1) => Some(LIKELY),
        ("eq", 0 | -1) | ("slt", 0 | 1) => Some(UNLIKELY),
        _ => None,
    }
}

/// Looks through the `bitcast` that hides a hoisted constant.
fn integer(values: &Values, value: Value) -> Option<Integer> {
    match (value, values.operation(value)) {
        (Value::Constant(Constant::Integer(integer)), _)
        | (_, Some(Operation::BitCast(Value::Constant(Constant::Integer(integer))))) => {
            Some(integer)
        }
        _ => None,
    }
}

fn is_one_bit(values: &Values, value: Value) -> bool {
    let is_bit = |mask: Integer| mask.unsigned().is_power_of_two();
    matches!(values.operation(value), Some(Operation::Binary(pair))
        if pair.operator == "and" && integer(values, pair.right).is_some_and(is_bit))
}

fn is_ordering(values: &Values, value: Value) -> bool {
    let (symbols, body) = (values.symbols, values.body);
    let Some(origin) = values.origin(value) else {
        return false;
    };
    let call = &body.instructions[origin.instruction];
    let is_invoke = origin.instruction + 1 == body.blocks[origin.block].instructions.end;
    let callee = symbols.callee(call).filter(|name| {
        !is_invoke && ORDERING_FUNCTIONS.contains(&name.name().trim_start_matches('\x01'))
    });
    // A dump of single functions declares nothing.
    callee.is_some_and(|name| {
        symbols.get(name).is_none_or(|it| {
            it.is_function && symbols.module().is_called_as_declared(call, it.header)
        })
    })
}
