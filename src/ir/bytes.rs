//! Searches that take sixteen bytes at a time. Mangled names are most of a module's text.

use wide::u8x16;

const LANES: usize = 16;

/// The position after the letters and digits at `from`. Bytes past ASCII count as letters, so no
/// word ends inside a character.
pub(super) fn end_of_word(bytes: &[u8], from: usize) -> usize {
    find(bytes, from, |run| {
        let is_letter = within(run | u8x16::splat(0x20), b'a', b'z') | within(run, 0x80, 0xff);
        !(is_letter | within(run, b'0', b'9') | among(run, b"-$._"))
    })
}

/// The position of the next byte that may end a statement or bear on its nesting.
pub(super) fn next_mark(bytes: &[u8], from: usize) -> usize {
    // One bit tells `[` from `{`, and `(` from `)`.
    find(bytes, from, |run| {
        among(run, b"\n;\"!")
            | among(run | u8x16::splat(0x20), b"{}")
            | among(run | u8x16::splat(1), b")")
    })
}

/// The position of the next line break, or of the end.
pub(super) fn end_of_line(bytes: &[u8], from: usize) -> usize {
    find(bytes, from, |run| among(run, b"\n"))
}

/// The position after the last line break before `offset`, or 0.
pub(super) fn line_start(bytes: &[u8], offset: usize) -> usize {
    memchr::memrchr(b'\n', &bytes[..offset]).map_or(0, |at| at + 1)
}

/// The position of the next `!` before a number that may reach the one with these `digits`. It goes
/// by the length and the first digit.
pub(super) fn next_high_reference(bytes: &[u8], mut from: usize, digits: &[u8]) -> Option<usize> {
    let width = digits.len().min(LANES - 1);
    loop {
        from = find(bytes, from.min(bytes.len()), |run| among(run, b"!"));
        let rest = Some(&bytes[from..]).filter(|it| !it.is_empty())?;
        let window: &[u8; 2 * LANES] = match rest.first_chunk() {
            Some(window) => window,
            None => &padded(rest),
        };
        let run_at = |at: usize| u8x16::from_array(padded(&window[at..at + LANES]));
        let has_digit = |place| within(run_at(place), b'0', b'9');
        let starts_high = within(run_at(1), digits[0], b'9');
        let is_high = has_digit(width) & (starts_high | has_digit(width + 1));
        match (among(run_at(0), b"!") & is_high).to_bitmask() {
            0 => from += LANES,
            lanes => return Some(from + lanes.trailing_zeros() as usize),
        }
    }
}

/// `is_sought` sets the lanes that match. With no match, gives the end.
#[inline(always)]
fn find(bytes: &[u8], mut from: usize, is_sought: impl Fn(u8x16) -> u8x16) -> usize {
    let first = |run| {
        is_sought(u8x16::from_array(run))
            .to_bitmask()
            .trailing_zeros() as usize
    };
    while let Some(&run) = bytes[from..].first_chunk() {
        match first(run) {
            lane @ ..LANES => return from + lane,
            _ => from += LANES,
        }
    }
    bytes.len().min(from + first(padded(&bytes[from..])))
}

#[inline(always)]
fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
    let mut run = [0; N];
    run[..rest.len()].copy_from_slice(rest);
    run
}

#[inline(always)]
fn within(run: u8x16, low: u8, high: u8) -> u8x16 {
    let above = run - u8x16::splat(low);
    above.min(u8x16::splat(high - low)).simd_eq(above)
}

#[inline(always)]
fn among<const N: usize>(run: u8x16, set: &[u8; N]) -> u8x16 {
    let mut found = u8x16::splat(0);
    for &byte in set {
        found |= run.simd_eq(u8x16::splat(byte));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_is_judged_alike_in_every_lane() {
        for byte in 0..=u8::MAX {
            let is_in_word = byte.is_ascii_alphanumeric() || b"-$._".contains(&byte) || byte > 127;
            let is_mark = b"\n;\"!()[]{}".contains(&byte);
            for at in 1..40 {
                let mut bytes = [b'x'; 40];
                bytes[at] = byte;
                assert_eq!(end_of_word(&bytes, 1), if is_in_word { 40 } else { at });
                assert_eq!(next_mark(&bytes, 1), if is_mark { at } else { 40 });
                assert_eq!(end_of_line(&bytes, 1), if byte == b'\n' { at } else { 40 });
            }
        }
    }

    #[test]
    fn a_high_reference_is_found_in_every_lane_and_at_the_end() {
        for (reference, is_high) in [
            ("!250", true),
            ("!1000", true),
            ("!199", false),
            ("!99", false),
        ] {
            for (before, after) in (0..40).flat_map(|it| [(it, 0), (it, 40)]) {
                let text = " ".repeat(before) + reference + &" ".repeat(after);
                let found = next_high_reference(text.as_bytes(), 0, b"250");
                assert_eq!(found, is_high.then_some(before));
            }
        }
    }
}
