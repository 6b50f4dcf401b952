//! Folds arithmetic and comparisons on constants, where LLVM's `ConstantFolding.cpp` does.

use std::cmp::Ordering;

use crate::ir::syntax::{Address, Constant, Format, Integer, Pair, Symbols, Type, Value};

/// What a step of arithmetic gives for this left operand in place of its own.
pub(super) fn apply<'a>(left: Constant, step: &Pair) -> Constant<'a> {
    use Constant::{Float, Undefined};
    let (opcode, Value::Constant(right)) = (step.operator, step.right) else {
        return Constant::Other;
    };
    let result = match (step.operand_type, left, right) {
        (_, Constant::Integer(a), Constant::Integer(b)) => on_integers(opcode, a, b),
        (_, Undefined, Constant::Integer(known)) => on_undefined(opcode, known, true),
        (_, Constant::Integer(known), Undefined) => on_undefined(opcode, known, false),
        (Type::Float(format), Float(a), Float(b)) => {
            on_floats(opcode, a, b).map(|it| Float(format.round(it)))
        }
        (_, Undefined, Float(_)) | (_, Float(_), Undefined) => Some(Float(f64::NAN)),
        (Type::Integer(width), Undefined, Undefined) => match opcode {
            "xor" => Some(Constant::Integer(Integer::new(0, width))),
            "add" | "sub" | "mul" | "and" | "or" => Some(Undefined),
            _ => None,
        },
        (_, Undefined, Undefined) => Some(Undefined),
        _ => None,
    };
    result.unwrap_or(Constant::Other)
}

/// `None` for poison. Flags such as `nsw` are not heeded.
fn on_integers<'a>(opcode: &str, left: Integer, right: Integer) -> Option<Constant<'a>> {
    let (a, b, width) = (left.unsigned(), right.unsigned(), left.width());
    let shift = || u32::try_from(b).ok().filter(|&shift| shift < width);
    let overflows = right.signed() == -1 && a == 1 << (width - 1);
    let bits = match opcode {
        "add" => a.wrapping_add(b),
        "sub" => a.wrapping_sub(b),
        "mul" => a.wrapping_mul(b),
        "udiv" => a.checked_div(b)?,
        "urem" => a.checked_rem(b)?,
        "sdiv" if !overflows => left.signed().checked_div(right.signed())?.cast_unsigned(),
        "srem" if !overflows => left.signed().checked_rem(right.signed())?.cast_unsigned(),
        "shl" => a << shift()?,
        "lshr" => a >> shift()?,
        "ashr" => (left.signed() >> shift()?).cast_unsigned(),
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        _ => return None,
    };
    Some(Constant::Integer(Integer::new(bits, width)))
}

/// With one side undefined. Unless the result can be anything, LLVM picks a value for that side.
fn on_undefined<'a>(opcode: &str, known: Integer, is_right: bool) -> Option<Constant<'a>> {
    let exactly = |bits| Constant::Integer(Integer::new(bits, known.width()));
    Some(match (opcode, known.unsigned()) {
        ("udiv" | "sdiv" | "urem" | "srem" | "shl" | "lshr" | "ashr", _) if !is_right => {
            return None;
        }
        ("udiv" | "sdiv" | "urem" | "srem", 0) => return None,
        ("add" | "sub" | "xor", _) => Constant::Undefined,
        ("or" | "shl" | "lshr" | "ashr", 0) | ("udiv" | "sdiv", 1) => Constant::Undefined,
        ("mul", factor) if factor % 2 == 1 => Constant::Undefined,
        ("and", _) if known.signed() == -1 => Constant::Undefined,
        ("or", _) => exactly(u128::MAX),
        _ => exactly(0),
    })
}

fn on_floats(opcode: &str, a: f64, b: f64) -> Option<f64> {
    Some(match opcode {
        "fadd" => a + b,
        "fsub" => a - b,
        "fmul" => a * b,
        "fdiv" => a / b,
        "frem" => a % b,
        _ => return None,
    })
}

/// What a comparison gives for these operands in place of its own.
pub(super) fn compare(
    symbols: &Symbols,
    comparison: Pair,
    left: Constant,
    right: Constant,
) -> Option<bool> {
    match comparison.operand_type {
        Type::Float(format) => compare_floats(format, comparison.operator, left, right),
        _ => compare_integers(symbols, comparison.operator, left, right),
    }
}

fn compare_floats(
    format: Format,
    predicate: &str,
    left: Constant,
    right: Constant,
) -> Option<bool> {
    let number = |constant| match constant {
        // The processor may take a subnormal number for zero.
        Constant::Float(number) if !format.is_subnormal(number) => Some(number),
        Constant::Undefined => Some(f64::NAN),
        _ => None,
    };
    let operands = number(left).zip(number(right));
    match (predicate, operands.map(|(a, b)| a.partial_cmp(&b))) {
        ("true" | "false", _) => Some(predicate == "true"),
        (_, None) => None,
        (_, Some(None)) => Some(predicate.starts_with('u')),
        ("ord" | "uno", _) => Some(predicate == "ord"),
        (_, Some(Some(order))) => holds(predicate.get(1..)?, order),
    }
}

fn compare_integers(
    symbols: &Symbols,
    predicate: &str,
    left: Constant,
    right: Constant,
) -> Option<bool> {
    use Constant::{Address, Integer, Other, Undefined};
    let relation = predicate.trim_start_matches(['s', 'u']);
    let (is_signed, is_equality) = (predicate.starts_with('s'), relation == predicate);
    let is_never_null = |global| symbols.get(global).is_none_or(|it| !it.may_be_null);
    let order = match (left, right) {
        (Other, _) | (_, Other) | (Undefined, Undefined) => return None,
        (Undefined, _) | (_, Undefined) if !is_equality => Ordering::Equal,
        (Integer(a), Integer(b)) if is_signed => a.signed().cmp(&b.signed()),
        (Integer(a), Integer(b)) => a.unsigned().cmp(&b.unsigned()),
        (Address(a), Address(b)) if a.spelling == b.spelling => Ordering::Equal,
        _ if is_signed => return None,
        (Address(a), Integer(b)) if b.unsigned() == 0 => {
            let is_decided = is_never_null(a.global) || matches!(relation, "lt" | "ge");
            is_decided.then_some(Ordering::Greater)?
        }
        (Integer(a), Address(b)) if a.unsigned() == 0 => {
            let is_decided = is_never_null(b.global) || matches!(relation, "gt" | "le");
            is_decided.then_some(Ordering::Less)?
        }
        (Address(a), Address(b)) if a.global.text == b.global.text => a.offset?.cmp(&b.offset?),
        (Address(a), Address(b))
            if is_equality && is_unique(symbols, a) && is_unique(symbols, b) =>
        {
            return Some(relation == "ne");
        }
        _ => return None,
    };
    holds(relation, order)
}

fn is_unique(symbols: &Symbols, address: Address) -> bool {
    address.offset == Some(0) && (symbols.get(address.global)).is_some_and(|it| !it.may_coincide)
}

fn holds(relation: &str, order: Ordering) -> Option<bool> {
    Some(match relation {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        "ge" => order.is_ge(),
        _ => return None,
    })
}
