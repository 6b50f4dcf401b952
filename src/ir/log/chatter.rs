//! Knows the lines that compilers and build tools print, and words that IR never has.

use crate::ir::syntax::{Lexer, Token, TokenKind};

const SEVERITIES: [&str; 6] = ["warning", "error", "fatal error", "note", "remark", "help"];
const TOOLS: [&str; 4] = ["make", "gmake", "ninja", "libtool"];

/// Whether this is, from its first character on, a line of a compiler or a build tool.
pub(super) fn is_message(line: &str) -> bool {
    is_diagnostic(line) || is_excerpt(line) || is_progress(line) || is_command(line)
}

/// Whether a compilation starts or ends with this line.
pub(super) fn separates_jobs(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_sign = |word| {
        matches!(word, "-c" | "-cc1" | "CC" | "CXX" | "generated.")
            || matches!(word, "Building" | "Compiling" | "Entering")
    };
    !is_diagnostic(line) && !is_excerpt(line) && words.any(is_sign)
}

/// `warning: …` or `a.c:3:1: note: …`, and the count that follows the last.
fn is_diagnostic(line: &str) -> bool {
    let is_severity = |text: &str| {
        let mut rests = SEVERITIES.iter().filter_map(|it| text.strip_prefix(it));
        rests.any(|rest| rest.starts_with(": ") || rest.starts_with("[E"))
    };
    let is_place = |place: &str| is_path(place.trim_end_matches(|c| matches!(c, '0'..=':')));
    let after_count = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_count = after_count.starts_with(" warning") || after_count.starts_with(" error");
    let located = line.split_once(": ");
    is_severity(line)
        || located.is_some_and(|(place, rest)| is_place(place) && is_severity(rest))
        || is_count && line.ends_with(" generated.")
}

fn is_path(text: &str) -> bool {
    let text = match text.as_bytes() {
        [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => &text[2..],
        _ => text,
    };
    text.starts_with(|c: char| c.is_alphanumeric() || "/\\._<".contains(c)) && !text.contains(':')
}

/// Source behind a margin, what points into it, and PowerShell's account of a command.
pub(super) fn is_excerpt(line: &str) -> bool {
    let text = line.trim_start();
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let starts = ["--> ", "::: ", "= note: ", "= help: ", "+ "];
    after_number.trim_start().starts_with('|')
        || starts.iter().any(|start| text.starts_with(start))
        || is_carets(line)
}

/// Without a margin, only the line below shows that a line is source.
pub(super) fn is_carets(line: &str) -> bool {
    let marks = line.as_bytes().trim_ascii();
    !marks.is_empty() && marks.iter().all(|byte| matches!(byte, b'^' | b'~' | b' '))
}

/// `[ 50%] …`, `[1/2] …`, `-- …`, `make[1]: …`, `   Compiling …` or `  CC  a.o`.
fn is_progress(line: &str) -> bool {
    let fraction = line.strip_prefix('[').and_then(|it| it.split_once(']'));
    let is_fraction =
        |text: &str| text.contains(['%', '/']) && text.chars().all(|c| "0123456789%/ ".contains(c));
    let tool = line.split_once([':', '[']);
    let verb = line.trim_start().split_once(' ');
    let is_verb = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_uppercase()) && word.chars().all(char::is_alphabetic)
    };
    fraction.is_some_and(|(text, _)| is_fraction(text))
        || line.starts_with("-- ")
        || tool.is_some_and(|(name, _)| TOOLS.contains(&name))
        || verb.is_some_and(|(word, rest)| is_verb(word) && !has_value(rest))
}

/// A program's name, and a flag among its arguments.
fn is_command(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_flag = |word: &str| {
        let name = word.strip_prefix('-').unwrap_or_default();
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-')
    };
    let program = words.next().unwrap_or_default().trim_matches('"');
    is_path(program) && words.any(is_flag) && !has_value(line)
}

fn has_value(text: &str) -> bool {
    text.contains(" %") || text.contains(" @")
}

/// Whether a line that starts no known entity may start one of a newer LLVM: it has a name or a
/// string, starts as IR does, and lacks the colon of a message.
pub(super) fn is_like_ir(line: &str) -> bool {
    let mut tokens = Lexer::whole(line);
    let is_marked =
        |it: Token| it.text == "=" || it.text.len() > 1 && it.text.starts_with(['"', '@', '%']);
    let is_keyword = |it: Token| match it.kind {
        TokenKind::Word => is_ir_word(it.text, false) && !line[it.end()..].starts_with('['),
        kind => !matches!(kind, TokenKind::Open | TokenKind::Close | TokenKind::String),
    };
    let mut outside = tokens.clone().take_while(|it| it.kind != TokenKind::Open);
    tokens.next().is_some_and(is_keyword)
        && tokens.any(is_marked)
        && !outside.any(|it| it.text == ":")
}

/// Whether a statement or a label holds a token that IR never has. Nearly every message does: a
/// file's name, a flag, a capital or a colon.
pub(super) fn has_foreign_text(statement: &str) -> bool {
    let (code, predecessors) = statement.split_once("; preds =").unwrap_or((statement, ""));
    let mut tokens = Lexer::whole(code);
    let mut after_label = tokens.clone();
    let has_label = after_label.next().is_some() && after_label.eat(":");
    if has_label && (!code.starts_with(' ') || after_label.peek().is_none()) {
        tokens = after_label;
    }
    let predecessors = Lexer::whole(predecessors);
    let is_summary = code.starts_with('^');
    let (mut parentheses, mut may_break) = (0usize, true);
    for token in tokens.chain(predecessors) {
        match token.text {
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            _ => {}
        }
        if !is_ir_token(token, is_summary || parentheses > 0) {
            return true;
        }
        may_break = matches!(token.kind, TokenKind::Comma | TokenKind::Open);
    }
    // People break a list after a comma. A message breaks it anywhere.
    parentheses > 0 && !may_break
}

/// Fields, as of debug info, have colons and capitals, and stand in parentheses.
fn is_ir_token(token: Token, may_be_field: bool) -> bool {
    let text = token.text;
    if let Some((_, quoted)) = text.split_once('"') {
        return quoted.ends_with('"') && !quoted.contains('\n');
    }
    match token.kind {
        TokenKind::Word => is_ir_word(text, may_be_field),
        TokenKind::Local | TokenKind::Global | TokenKind::Metadata => match &text.as_bytes()[1..] {
            [] => token.kind == TokenKind::Metadata,
            name @ [b'0'..=b'9', ..] => name.iter().all(u8::is_ascii_digit),
            _ => true,
        },
        TokenKind::Other => {
            text.starts_with(['=', '*', '+', '#', '^']) || may_be_field && matches!(text, ":" | "|")
        }
        _ => true,
    }
}

fn is_ir_word(word: &str, may_be_field: bool) -> bool {
    let is_all = |test: fn(u8) -> bool| word.bytes().all(test);
    match word.as_bytes() {
        b"..." | [b'$', ..] | [b'0', b'x', ..] | [b'f' | b's' | b'u', b'0', b'x', ..] => true,
        b"-inf" | b"-nan" | b"-qnan" | b"-snan" => true,
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => {
            is_all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'-'))
        }
        _ if may_be_field => is_all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'),
        _ => is_all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')),
    }
}
