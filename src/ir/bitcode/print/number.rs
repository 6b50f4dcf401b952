//! Spells integers and floating-point numbers.

use crate::ir::bitcode::types::Float;

/// Working out decimal digits takes quadratic time, so a longer integer is given in hex.
const MOST_DECIMAL_WORDS: usize = 64;

/// An integer of at most 64 bits, as signed.
pub fn narrow(bits: i64, width: u64) -> i64 {
    let spare = 64 - width.clamp(1, 64);
    bits << spare >> spare
}

/// `words` starts with the lowest, and leaves out the high ones that are 0.
pub fn wide(mut words: Vec<u64>, width: u64) -> String {
    if words.len() > MOST_DECIMAL_WORDS {
        let digits = words.iter().rev().map(|word| format!("{word:016X}"));
        return format!("u0x{}", digits.collect::<String>());
    }
    let is_full = words.len() as u64 == width.div_ceil(64);
    let top_bit = width.wrapping_sub(1) % 64;
    let is_negative = is_full && words.last().is_some_and(|top| top >> top_bit & 1 == 1);
    if is_negative {
        let mut carry = true;
        for word in &mut words {
            (*word, carry) = (!*word).overflowing_add(carry.into());
        }
        let top = words.len() - 1;
        words[top] &= u64::MAX >> (63 - top_bit);
    }
    const GROUP: u128 = 10u128.pow(19);
    let mut groups = Vec::new();
    while words.iter().any(|&word| word != 0) {
        let mut remainder = 0;
        for word in words.iter_mut().rev() {
            let dividend = remainder << 64 | u128::from(*word);
            (*word, remainder) = ((dividend / GROUP) as u64, dividend % GROUP);
        }
        groups.push(remainder);
    }
    let first = groups.pop().unwrap_or(0);
    let rest = groups.iter().rev().map(|group| format!("{group:019}"));
    let sign = if is_negative { "-" } else { "" };
    format!("{sign}{first}{}", rest.collect::<String>())
}

/// `second` matters only to the formats of more than 64 bits.
pub fn float(format: Float, first: u64, second: u64) -> String {
    match format {
        Float::Half => format!("0xH{first:04X}"),
        Float::Brain => format!("0xR{first:04X}"),
        Float::Single => double(widen(first as u32)),
        Float::Double => double(first),
        Float::Extended => format!("0xK{first:016X}{second:04X}"),
        Float::Quad => format!("0xL{first:016X}{second:016X}"),
        Float::DoubleDouble => format!("0xM{first:016X}{second:016X}"),
    }
}

/// A conversion would not keep a NaN's bits.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    match value.is_nan() {
        true => u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29,
        false => f64::from(value).to_bits(),
    }
}

/// In decimal if six digits say it exactly.
fn double(bits: u64) -> String {
    let value = f64::from_bits(bits);
    let short = format!("{value:.5e}");
    match short.split_once('e') {
        Some((digits, exponent)) if short.parse() == Ok(value) => {
            let exponent: i32 = exponent.parse().unwrap_or(0);
            format!("{digits}0e{exponent:+03}")
        }
        _ => format!("0x{bits:X}"),
    }
}
