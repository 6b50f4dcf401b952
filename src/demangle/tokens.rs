//! Cuts a demangled name into words, operator names, punctuation and whole bracketed groups.
//!
//! Any text is accepted: a group that never closes runs to the end.

/// What may follow `operator`. None comes after one that it starts with.
const OPERATORS: &str = "()|[]|<=>|<<=|>>=|->*|<<|>>|<=|>=|->|++|--|&&|\
    +=|-=|*=|/=|%=|^=|&=|==|!=|<|>|+|-|*|/|%|^|&|~|!|=|,| new[]| new| delete[]| delete| \"\"";

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '~')
}

/// The first token of `text`, and what follows it.
pub(super) fn split_token(text: &str) -> Option<(&str, &str)> {
    let length = match text.chars().next()? {
        '<' => angle_group_length(text),
        '(' | '[' | '{' => group_length(text),
        ':' if text.starts_with("::") => 2,
        first if !is_word(first) => first.len_utf8(),
        _ => match text.strip_prefix("operator").map(operator_length) {
            Some(length @ 1..) => "operator".len() + length,
            _ => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        },
    };
    Some(text.split_at(length))
}

/// Splits `text` at the first `separator` that is outside all brackets.
pub(super) fn split_outside<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let mut rest = text;
    loop {
        if let Some(after) = rest.strip_prefix(separator) {
            return Some((&text[..text.len() - rest.len()], after));
        }
        rest = split_token(rest)?.1;
    }
}

/// What is between a group's brackets.
pub(super) fn inside(group: &str) -> &str {
    let rest = group.get(1..).unwrap_or_default();
    rest.strip_suffix(['>', ')', ']', '}']).unwrap_or(rest)
}

fn operator_length(text: &str) -> usize {
    let mut known = OPERATORS.split('|').chain(["||", "|=", "|"]);
    let Some(operator) = known.find(|operator| text.starts_with(operator)) else {
        return 0;
    };
    let goes_on_as_word = text[operator.len()..].starts_with(is_word);
    match operator {
        // LLVM prints `operator<` for `int` as `operator<<int>`.
        "<<" if goes_on_as_word => 1,
        " new" | " delete" if goes_on_as_word => 0,
        _ => operator.len(),
    }
}

/// Angle brackets need not pair up inside the other kinds, so they are not counted there.
fn group_length(text: &str) -> usize {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    end.map_or(text.len(), |end| end + 1)
}

fn angle_group_length(text: &str) -> usize {
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        at += match byte {
            b'(' | b'[' | b'{' => group_length(&text[at..]),
            b'<' | b'>' => match angle_operator_length(&text[..at], &text[at..]) {
                0 => {
                    depth += if byte == b'<' { 1 } else { -1 };
                    1
                }
                length => length,
            },
            _ => 1,
        };
        if depth == 0 {
            break;
        }
    }
    at
}

/// The length of the operator that `text` starts with, or zero if it starts with a bracket.
fn angle_operator_length(before: &str, text: &str) -> usize {
    let follows_operand = before.ends_with(')') && !before.ends_with("operator()");
    let is_operator = before.ends_with("operator")
        || (follows_operand && (text.starts_with('<') || text.starts_with(">=")));
    if is_operator {
        operator_length(text)
    } else {
        usize::from(before.ends_with('-') && text.starts_with('>'))
    }
}
