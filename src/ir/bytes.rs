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
    find(bytes, from, |run| among(run, b"\n;\"!()[]{}"))
}

/// The position of the next line break, or of the end.
pub(super) fn end_of_line(bytes: &[u8], from: usize) -> usize {
    find(bytes, from, |run| among(run, b"\n"))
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
    let mut last = [0; LANES];
    last[..bytes.len() - from].copy_from_slice(&bytes[from..]);
    bytes.len().min(from + first(last))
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
}
