//! The lines inside a function that LLVM printed.

use super::Splitter;
use crate::ir::entity::{Entity, classify};
use crate::ir::log::chatter::{is_carets, is_message};
use crate::ir::syntax::{Lexer, Span, TokenKind};
use crate::syntax::SyntaxError;

const CLAUSES: [&str; 4] = ["to label ", "catch ", "cleanup", "filter "];

impl Splitter<'_> {
    pub(super) fn body_line(&mut self, line: Span, function: usize) -> Result<(), SyntaxError> {
        let text = &self.text[line.range()];
        let is_usual = is_body_line(text);
        // LLVM puts one blank line before a label. A message at a line's end makes another.
        let is_gap = matches!(
            self.text.as_bytes()[line.start()..],
            [b'\n', b'"'..=b'z', ..]
        );
        if (is_usual || is_gap) && !self.follows_message && !text.ends_with('}') {
            self.unexamined = Some(line);
            return Ok(());
        }
        // A message that had landed in the last line would have left the rest of it below.
        if text == "}"
            && !is_carets(self.line_at(line.end() + 1))
            && self.unexamined.is_some_and(|it| !it.range().is_empty())
        {
            self.unexamined = None;
        }
        self.examine_last()?;
        let is_expected = is_usual || matches!(text.trim_end(), "" | "}");
        if !is_expected {
            if is_message(text) && !self.is_from_powershell {
                self.skip(line);
                return Ok(());
            }
            let is_header = matches!(classify(text), Entity::Define | Entity::SourceFilename);
            // The end of a list of predecessors would pass for an instruction.
            let code = text.split(';').next().unwrap_or(text);
            let is_remnant = self.follows_message || code.contains("= %");
            if is_header || is_remnant || self.is_from_powershell {
                return Err(self.fault(line.start()));
            }
        }
        self.examine(line)?;
        self.follows_message = false;
        if closes_function(text) {
            self.function = None;
            self.add_function(Span::new(function, line.end()));
        }
        Ok(())
    }
}

/// Whether the line starts as an instruction, a later line of one, a label or a comment does.
fn is_body_line(line: &str) -> bool {
    match line.as_bytes() {
        [] => false,
        [b' ', b' ', b'%' | b']' | b'a'..=b'z', ..] | [b';', ..] => true,
        [b' ', b' ', b' ', b' ', b'#', b'a'..=b'z', ..] => true,
        [b' ', b' ', b' ', b' ', b'i', b'0'..=b'9', ..] => true,
        [b' ', ..] => (line.strip_prefix("          "))
            .is_some_and(|rest| CLAUSES.iter().any(|clause| rest.starts_with(clause))),
        _ => is_label(line),
    }
}

fn is_label(line: &str) -> bool {
    let name = Lexer::whole(line).next();
    let name = name.filter(|name| matches!(name.kind, TokenKind::Word | TokenKind::String));
    let rest = name.and_then(|name| line[name.end()..].strip_prefix(':'));
    rest.is_some_and(|rest| matches!(rest.as_bytes().trim_ascii_start(), [] | [b';', ..]))
}

fn closes_function(line: &str) -> bool {
    let mut depth = 0isize;
    Lexer::whole(line).any(|token| {
        depth += isize::from(token.text == "{") - isize::from(token.text == "}");
        depth < 0 && token.end() >= line.split(';').next().unwrap_or(line).trim_end().len()
    })
}
