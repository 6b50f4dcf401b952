//! Arithmetic and comparisons on constants, decided where LLVM decides them.

use std::cmp::Ordering;

use crate::ir::operands::{Constant, Integer, Pair, Symbols, Type};

pub(super) fn apply<'a>(
    opcode: &str,
    of_type: Type,
    left: Constant,
    right: Constant,
) -> Constant<'a> {
    use Constant::{Float, Undefined};
    let result = match (left, right) {
        (Constant::Integer(a), Constant::Integer(b)) => on_integers(opcode, a, b),
        (Undefined, Constant::Integer(known)) => on_undefined(opcode, known),
        (Float(a), Float(b)) => on_floats(opcode, of_type, a, b),
        (Undefined, Float(_)) | (Float(_), Undefined) => Some(Float(f64::NAN)),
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

/// Where the result cannot be just anything, LLVM picks a value for the undefined left side.
fn on_undefined<'a>(opcode: &str, right: Integer) -> Option<Constant<'a>> {
    let exactly = |bits| Constant::Integer(Integer::new(bits, right.width()));
    Some(match (opcode, right.unsigned()) {
        ("udiv" | "sdiv" | "urem" | "srem", 0) => return None,
        ("add" | "sub" | "xor", _) => Constant::Undefined,
        ("or" | "shl" | "lshr" | "ashr", 0) | ("udiv" | "sdiv", 1) => Constant::Undefined,
        ("mul", factor) if factor % 2 == 1 => Constant::Undefined,
        ("and", _) if right.signed() == -1 => Constant::Undefined,
        ("or", _) => exactly(u128::MAX),
        _ => exactly(0),
    })
}

fn on_floats<'a>(opcode: &str, of_type: Type, a: f64, b: f64) -> Option<Constant<'a>> {
    let result = match opcode {
        "fadd" => a + b,
        "fsub" => a - b,
        "fmul" => a * b,
        "fdiv" => a / b,
        "frem" => a % b,
        _ => return None,
    };
    Some(Constant::Float(match of_type {
        Type::Float(32) => (result as f32).into(),
        _ => result,
    }))
}

/// What a comparison gives for these operands in place of its own.
pub(super) fn compare(
    symbols: &Symbols,
    comparison: Pair,
    left: Constant,
    right: Constant,
) -> Option<bool> {
    match comparison.operand_type {
        Type::Float(_) => compare_floats(comparison.operator, left, right),
        _ => compare_integers(symbols, comparison.operator, left, right),
    }
}

fn compare_floats(predicate: &str, left: Constant, right: Constant) -> Option<bool> {
    let number = |constant| match constant {
        Constant::Float(number) => Some(number),
        Constant::Undefined => Some(f64::NAN),
        _ => None,
    };
    match (
        predicate,
        number(left)
            .zip(number(right))
            .map(|(a, b)| a.partial_cmp(&b)),
    ) {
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
    let is_unique = |global| symbols.get(global).is_some_and(|it| !it.may_coincide);
    let order = match (left, right) {
        (Other, _) | (_, Other) | (Undefined, Undefined) => return None,
        (Undefined, _) | (_, Undefined) if !is_equality => Ordering::Equal,
        (Integer(a), Integer(b)) if is_signed => a.signed().cmp(&b.signed()),
        (Integer(a), Integer(b)) => a.unsigned().cmp(&b.unsigned()),
        _ if is_signed => return None,
        (Address { global, .. }, Integer(null)) if null.unsigned() == 0 => {
            is_never_null(global).then_some(Ordering::Greater)?
        }
        (Integer(null), Address { global, .. }) if null.unsigned() == 0 => {
            is_never_null(global).then_some(Ordering::Less)?
        }
        (
            Address {
                global: a,
                offset: from_a,
            },
            Address {
                global: b,
                offset: from_b,
            },
        ) => {
            let (from_a, from_b) = (from_a?, from_b?);
            if a.bytes() != b.bytes() {
                let differ = (from_a, from_b) == (0, 0) && is_unique(a) && is_unique(b);
                return (differ && is_equality).then_some(relation == "ne");
            }
            from_a.cmp(&from_b)
        }
        _ => return None,
    };
    holds(relation, order)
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
