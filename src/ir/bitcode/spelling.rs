//! How IR spells names and strings.

use std::ops::Range;

/// Appends a string between quotes.
pub fn quote(text: &mut String, bytes: impl Iterator<Item = u8>) {
    text.push('"');
    for byte in bytes {
        match byte {
            b'\\' => text.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => text.push(byte.into()),
            _ => escape(text, byte),
        }
    }
    text.push('"');
}

pub fn quoted(bytes: impl Iterator<Item = u8>) -> String {
    let mut text = String::new();
    quote(&mut text, bytes);
    text
}

/// Appends a name, without its sigil. It has quotes if it needs them.
pub fn name(text: &mut String, bytes: impl Iterator<Item = u8> + Clone) {
    let starts_well = (bytes.clone().next()).is_some_and(|first| !first.is_ascii_digit());
    match starts_well && bytes.clone().all(is_plain) {
        true => text.extend(bytes.map(char::from)),
        false => quote(text, bytes),
    }
}

/// Such as `!prof`. It can have no quotes.
pub fn attachment_kind(bytes: impl Iterator<Item = u8>) -> String {
    let mut text = String::from("!");
    for byte in bytes {
        let is_number = text.len() == 1 && byte.is_ascii_digit();
        match (is_plain(byte) || byte == b'$') && !is_number {
            true => text.push(byte.into()),
            false => escape(&mut text, byte),
        }
    }
    text
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_')
}

fn escape(text: &mut String, byte: u8) {
    let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
    text.extend(['\\', digit(byte >> 4), digit(byte & 15)]);
}

/// Many names in one allocation.
#[derive(Debug, Default)]
pub struct Names(String);

/// A place in [`Names`]. It is empty for what has no name yet.
pub type Name = Range<usize>;

impl Names {
    pub fn add(&mut self, bytes: impl Iterator<Item = u8> + Clone) -> Name {
        let start = self.0.len();
        if bytes.clone().next().is_some() {
            name(&mut self.0, bytes);
        }
        start..self.0.len()
    }

    /// Gives the next number to what has no name.
    pub fn number(&mut self, name: &mut Name, next: &mut u64) {
        if Range::is_empty(name) {
            let start = self.0.len();
            self.0.push_str(itoa::Buffer::new().format(*next));
            *name = start..self.0.len();
            *next += 1;
        }
    }

    pub fn get(&self, name: &Name) -> &str {
        &self.0[name.clone()]
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }
}
