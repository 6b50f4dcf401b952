//! Random edits that leave most of a file's structure whole, so that it gets past the first checks.

use fastrand::Rng;

const NUMBERS: [u64; 10] = [
    0,
    1,
    2,
    3,
    64,
    1 << 31,
    (1 << 32) - 1,
    1 << 32,
    1 << 63,
    u64::MAX,
];

pub fn edit(input: &[u8], dice: &mut Rng) -> Vec<u8> {
    match str::from_utf8(input) {
        _ if input.is_empty() => Vec::new(),
        Ok(text) => edit_text(text, dice).into(),
        Err(_) => edit_binary(input, dice),
    }
}

fn number(dice: &mut Rng) -> u64 {
    dice.choice(NUMBERS).unwrap()
}

fn edit_binary(input: &[u8], dice: &mut Rng) -> Vec<u8> {
    let (mut bytes, at) = (input.to_vec(), dice.usize(..input.len()));
    if dice.bool() {
        bytes[at] ^= 1 << dice.u8(..8);
    } else {
        let field = bytes[at & !3..].iter_mut().take(4 << dice.u8(..2));
        (field.zip(number(dice).to_le_bytes())).for_each(|(old, new)| *old = new);
    }
    bytes
}

/// Drops, repeats or replaces one line or one word.
fn edit_text(text: &str, dice: &mut Rng) -> String {
    let mut pieces = match dice.u8(..3) {
        0 => text.split_inclusive('\n').collect(),
        _ => words(text),
    };
    let at = dice.usize(..pieces.len());
    let (old, extreme) = (pieces[at], number(dice).to_string());
    // A label for a label, a number for a number.
    let kind = |piece: &str| piece.bytes().next().filter(u8::is_ascii_punctuation);
    let alike = Vec::from_iter(pieces.iter().copied().filter(|it| kind(it) == kind(old)));
    match dice.u8(..6) {
        0 => pieces[at] = "",
        1 => pieces.insert(dice.usize(..pieces.len()), old),
        2 | 3 if old.parse::<u64>().is_ok() => pieces[at] = &extreme,
        _ => pieces[at] = dice.choice(alike).unwrap(),
    }
    pieces.concat()
}

/// And what lies between them.
fn words(text: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || "%@!#._".contains(c);
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|c| is_in_word(c) != is_in_word(first));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        words.push(word);
        rest = after;
    }
    words
}
