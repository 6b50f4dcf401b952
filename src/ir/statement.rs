//! Finds where an instruction, a top-level entity or a function's body ends.

use memchr::{memchr3, memrchr2};

use super::bytes::{end_of_line, next_mark};
use super::opcodes::is_new;
use super::syntax::{Lexer, Span, TokenKind, end_of_string};
use crate::syntax::SyntaxError;

pub(super) const CUT_OFF: &str = "the file may be cut off";

pub(super) fn cut_off(offset: usize, expected: &str) -> SyntaxError {
    SyntaxError::new(offset, format!("expected {expected}; {CUT_OFF}"))
}

/// Text that runs to the end of a line, or on to later lines while it is unfinished.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statement {
    /// After its last token, so before any comment.
    pub end: usize,
    /// The comma before its first metadata attachment, or else `end`.
    pub attachments: usize,
    pub is_balanced: bool,
}

/// What LLVM prints at the start of an instruction's later lines, and people too.
const CONTINUATIONS: [&str; 7] = ["to", "unwind", "catch", "filter", "cleanup", "[", ","];

/// How LLVM starts those lines.
const CLAUSE_INDENT: &str = "\n          ";

pub(super) fn statement(text: &str, start: usize) -> Statement {
    let bytes = text.as_bytes();
    let (mut position, mut end, mut depth) = (start, start, 0i64);
    let mut attachments = None;
    loop {
        let mark = next_mark(bytes, position);
        let is_code = |byte: &u8| !matches!(byte, b' ' | b'\t' | b'\r');
        if let Some(last) = bytes[position..mark].iter().rposition(is_code) {
            end = position + last + 1;
        }
        position = mark;
        let Some(&byte) = bytes.get(position) else {
            break;
        };
        match byte {
            b';' => {
                position = end_of_line(bytes, position);
                continue;
            }
            b'\n' => {
                let is_unfinished = depth > 0 || bytes[..end].ends_with(b",");
                match is_unfinished {
                    true => position += 1,
                    false => match continuation(text, position) {
                        Some(next) => position = next,
                        None => break,
                    },
                }
                continue;
            }
            b'"' => position = end_of_string(bytes, position) - 1,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            b'!' if depth == 0 && bytes[..end].ends_with(b",") => {
                attachments.get_or_insert(end - 1);
            }
            _ => {}
        }
        position += 1;
        end = position;
    }
    Statement {
        end,
        attachments: attachments.unwrap_or(end),
        is_balanced: depth == 0,
    }
}

/// Where the statement that reached this line break goes on, if it does.
fn continuation(text: &str, line_break: usize) -> Option<usize> {
    // Most lines start with a result or a call, and are spared the lexer.
    if let [_, b' ', b' ', b'%', ..] | [_, b' ', b' ', b'c', b'a', b'l', ..] =
        text.as_bytes()[line_break..]
    {
        return None;
    }
    let mut lexer = Lexer::new(text, Span::new(line_break, text.len()));
    let token = lexer.next()?;
    let is_label = text[token.end()..].starts_with(':');
    // Module-level assembly has a string on each line.
    let is_lone_string =
        token.kind == TokenKind::String && end_of_line(text.as_bytes(), token.end()) == token.end();
    let is_new_clause = || text[..token.start].ends_with(CLAUSE_INDENT) && is_new(token.text);
    let goes_on = CONTINUATIONS.contains(&token.text) || is_lone_string || is_new_clause();
    (goes_on && !is_label).then_some(token.start)
}

/// The position of the brace that closes the one at `open`.
pub(super) fn closing_brace(bytes: &[u8], open: usize) -> Option<usize> {
    let (mut position, mut depth) = (open + 1, 1usize);
    loop {
        let found = position + memchr3(b'{', b'}', b'"', &bytes[position..])?;
        let skipped = &bytes[position..found];
        let is_in_comment = memrchr2(b';', b'\n', skipped).is_some_and(|at| skipped[at] == b';');
        position = match bytes[found] {
            _ if is_in_comment => end_of_line(bytes, found),
            b'"' => end_of_string(bytes, found),
            b'}' if depth == 1 => return Some(found),
            brace => {
                depth = if brace == b'{' { depth + 1 } else { depth - 1 };
                found + 1
            }
        };
    }
}
