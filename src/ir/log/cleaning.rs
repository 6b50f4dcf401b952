//! Takes out of a log what terminals, CI services and comments have put into its lines. Every line
//! break is kept.

use std::borrow::Cow;

use memchr::memmem;

use super::banner::MARK;
use super::chatter::{is_carets, is_excerpt, is_message};
use crate::ir::bytes::{end_of_line, line_start};
use crate::ir::entity::MODULE_ID;
use crate::ir::text::Text;

const ESCAPE: char = '\x1b';
/// Far more than a time stamp and a job's name take.
const LONGEST_PREFIX: usize = 200;

pub(super) fn cleaned(text: &Text) -> Text {
    let steps = [without_colours, without_prefixes, without_block_comments];
    steps
        .iter()
        .fold(text.clone(), |text, step| match step(&text) {
            Cow::Borrowed(_) => text,
            Cow::Owned(plain) => plain.into(),
        })
}

/// IR spells an escape `\1B`.
fn without_colours(text: &str) -> Cow<'_, str> {
    if memchr::memchr(ESCAPE as u8, text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut parts = text.split(ESCAPE);
    let first = parts.next();
    let rest = parts.map(|part| match part.strip_prefix(['[', '(']) {
        Some(code) => {
            let end = code.trim_start_matches(|c| matches!(c, '0'..='?'));
            end.strip_prefix(|c| matches!(c, '@'..='~')).unwrap_or(end)
        }
        None => part,
    });
    Cow::Owned(first.into_iter().chain(rest).collect())
}

fn without_prefixes(text: &str) -> Cow<'_, str> {
    let Some(prefix) = prefix(text) else {
        return Cow::Borrowed(text);
    };
    let lines = text.split_inclusive('\n');
    (lines.map(|line| after_prefix(prefix, line).unwrap_or(line))).collect()
}

/// What stands before the first dump on its line, if the next line starts with the like.
pub(super) fn prefix(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    let mut at = bytes.len();
    for start in [MODULE_ID, MARK, "source_filename = \""] {
        at = memmem::find(&bytes[..at], start.as_bytes()).unwrap_or(at);
    }
    let lead = &text[line_start(bytes, at)..at];
    let lead = lead.strip_suffix("; ").unwrap_or(lead);
    let next = text.get(end_of_line(bytes, at) + 1..)?;
    let is_ir = lead.trim().is_empty() || lead.trim_start().starts_with(';');
    (!is_ir && lead.len() <= LONGEST_PREFIX && after_prefix(lead, next).is_some()).then_some(lead)
}

/// Any number matches any other, and an empty line may have lost the prefix's last blank.
fn after_prefix<'a>(mut prefix: &str, mut line: &'a str) -> Option<&'a str> {
    let is_digit = |it: char| it.is_ascii_digit();
    while let Some(first) = prefix.chars().next() {
        if is_digit(first) {
            prefix = prefix.trim_start_matches(is_digit);
            line = line.strip_prefix(is_digit)?.trim_start_matches(is_digit);
        } else if line.starts_with('\n') && prefix.trim().is_empty() {
            break;
        } else {
            prefix = &prefix[first.len_utf8()..];
            line = line.strip_prefix(first)?;
        }
    }
    Some(line)
}

/// Blanks out each `/* … */`. LLVM prints none, so what only looks like one is in a string, in
/// another comment or in a message.
fn without_block_comments(text: &str) -> Cow<'_, str> {
    let (bytes, opening) = (text.as_bytes(), memmem::Finder::new("/*"));
    let (mut plain, mut position) = (String::new(), 0);
    while let Some(found) = opening.find(&bytes[position..]) {
        let from = position + line_start(&bytes[position..], found);
        let end = end_of_line(bytes, position + found);
        let Some(start) = comment_start(&text[from..end]).map(|it| from + it) else {
            position = end;
            continue;
        };
        let (before, rest) = (&text[from..start], &text[start + 2..]);
        let below = text.get(end + 1..).and_then(|it| it.lines().next());
        if is_message(before) || is_excerpt(before) || below.is_some_and(is_carets) {
            position = end;
            continue;
        }
        let Some(length) = rest.find("*/") else { break };
        position = start + length + 4;
        plain.push_str(&text[plain.len()..start]);
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        plain.extend(text[start..position].bytes().map(blank));
    }
    match plain.len() {
        0 => Cow::Borrowed(text),
        length => Cow::Owned(plain + &text[length..]),
    }
}

/// After a name or a dot, as in `rm build/*.o`, it is a shell's pattern.
fn comment_start(line: &str) -> Option<usize> {
    let (bytes, mut is_in_string) = (line.as_bytes(), false);
    for (at, &byte) in bytes.iter().enumerate() {
        match (byte, &bytes[at + 1..]) {
            (b'"', _) => is_in_string = !is_in_string,
            _ if is_in_string => {}
            (b';', _) => return None,
            (b'/', [b'*', ..]) => {
                let is_apart = at == 0 || b" \t,:(){}[]".contains(&bytes[at - 1]);
                return (is_apart || line[at + 2..].contains("*/")).then_some(at);
            }
            _ => {}
        }
    }
    None
}
