//! The names that the source gives to the arms of a switch.

use super::expression::masked;

/// Declarations and comments may lie between a label and its first code.
const FURTHEST: usize = 150;
const LONGEST_NAME: usize = 60;
/// A label above one of these is another arm's.
const ENDINGS: [&str; 5] = ["break", "return", "goto ", "continue", "vmbreak"];

/// The label of the arm whose code starts on the last of `lines`. Of several in a row, the first.
pub(super) fn label(lines: &[&str]) -> Option<String> {
    let mut found = None;
    for (distance, line) in lines.iter().rev().take(FURTHEST).enumerate() {
        let mask = masked(line);
        let end = mask.trim_ascii_end().len();
        let start = (mask.len() - mask.trim_ascii_start().len()).min(end);
        let (code, mask) = (
            line.get(start..end)?,
            str::from_utf8(&mask[start..end]).ok()?,
        );
        if let Some(arrow) = mask.find("=>") {
            // Several patterns may share the variant that the switch tests.
            let end = mask[..arrow]
                .find(['(', '{'])
                .filter(|&it| it > 0)
                .unwrap_or(arrow);
            return found.or(code.get(..end).map(str::trim)).and_then(checked);
        }
        let is_colon = |&at: &usize| !mask[..at].ends_with(':') && !mask[at + 1..].starts_with(':');
        let colon = mask.match_indices(':').map(|it| it.0).find(is_colon);
        match colon.and_then(|at| code.get(..at)?.strip_prefix("case ")) {
            // It is an arm of its own, which falls through.
            Some(_) if found.is_some() && !mask.ends_with(':') => break,
            Some(name) => found = Some(name.trim()),
            None if code.is_empty() || code.starts_with("**") => {}
            None if found.is_some() || code.starts_with("default") => break,
            None if distance > 0 && (code == "}" || ENDINGS.iter().any(|it| mask.contains(it))) => {
                break;
            }
            None => {}
        }
    }
    found.and_then(checked)
}

/// A number says no more than the IR does.
fn checked(name: &str) -> Option<String> {
    let is_telling = !name.is_empty()
        && name != "_"
        && name.len() <= LONGEST_NAME
        && name.parse::<i64>().is_err();
    is_telling.then(|| name.to_owned())
}

/// A block's name, if it is a label that the programmer wrote, as for a computed `goto`.
pub(super) fn own_label(name: &str) -> Option<String> {
    let is_made_up = name.contains('.') || name.trim_start_matches("bb").parse::<u64>().is_ok();
    (!is_made_up).then(|| name.strip_prefix("L_").unwrap_or(name).to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_arm_has_the_label_above_its_first_code() {
        for (text, expected) in [
            (
                "case OP_Add: x++;\n  break;\ncase OP_Column: { /* a: b */\n  u32 p2;\n\n  p2 = 1;",
                Some("OP_Column"),
            ),
            (
                "break;\ncase Op::Eq: // equal\ncase Op::Ne:\n  compare();",
                Some("Op::Eq"),
            ),
            ("case A: a();\ncase ':': return 1;", Some("':'")),
            (
                "State::Char { target, .. } => {\n  step(target);",
                Some("State::Char"),
            ),
            ("case LAST:\n  break;\n}\nafter();", None),
            ("case A:\ndefault:\n  fail();", None),
            ("case 12: twelve();", None),
        ] {
            assert_eq!(
                super::label(&Vec::from_iter(text.lines())).as_deref(),
                expected,
                "{text}"
            );
        }
    }
}
