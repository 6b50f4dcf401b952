//! Names and strings as IR has them.

use std::fmt::Write;

/// A name as it follows `%` or `@`.
pub(super) fn spell(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    match name.bytes().all(is_plain) && !name.starts_with(|it: char| it.is_ascii_digit()) {
        true => name.to_owned(),
        false => format!("\"{}\"", escape(name.as_bytes())),
    }
}

/// Bytes as they stand between quotes.
pub(super) fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !matches!(byte, b'"' | b'\\') => text.push(byte.into()),
            // Writing to a `String` cannot fail.
            _ => drop(write!(text, "\\{byte:02X}")),
        }
    }
    text
}
