//! How LLVM lays out a function when it prints one.

use crate::ir::lexer::{Lexer, Span, TokenKind};

const CLAUSES: [&str; 4] = ["to label ", "catch ", "cleanup", "filter "];

pub(super) fn opens_function(line: &str) -> bool {
    line.starts_with("define ") && line.trim_end().ends_with(" {")
}

/// Whether the line starts as an instruction, a later line of one, a label or a comment does.
pub(super) fn is_body_line(line: &str) -> bool {
    match line.as_bytes() {
        [.., b'}'] | [] => false,
        [b' ', b' ', b'%' | b']' | b'a'..=b'z', ..] | [b';', ..] => true,
        [b' ', b' ', b' ', b' ', b'#', b'd', ..] => true,
        [b' ', b' ', b' ', b' ', b'i', b'0'..=b'9', ..] => true,
        [b' ', ..] => (line.strip_prefix("          "))
            .is_some_and(|rest| CLAUSES.iter().any(|clause| rest.starts_with(clause))),
        _ => is_label(line),
    }
}

fn is_label(line: &str) -> bool {
    let name = Lexer::new(line, Span::new(0, line.len())).next();
    let name = name.filter(|name| matches!(name.kind, TokenKind::Word | TokenKind::String));
    let rest = name.and_then(|name| line[name.end()..].strip_prefix(':'));
    rest.is_some_and(|rest| matches!(rest.as_bytes().trim_ascii_start(), [] | [b';', ..]))
}

pub(super) fn closes_function(line: &str) -> bool {
    let mut depth = 0isize;
    Lexer::new(line, Span::new(0, line.len())).any(|token| {
        depth += isize::from(token.text == "{") - isize::from(token.text == "}");
        depth < 0 && token.end() >= line.split(';').next().unwrap_or(line).trim_end().len()
    })
}
