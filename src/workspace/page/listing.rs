//! A function's IR, line by line.

use serde::{Deserialize, Serialize};

use crate::ir::Span;
use crate::workspace::code::{Code, head};

const LONGEST_LINE: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub block: Option<usize>,
    pub is_label: bool,
    /// False for instrumentation and debug records.
    pub is_work: bool,
}

pub(super) fn listing(code: &Code) -> Listing {
    let plain = |text: String, block: Option<usize>| Line {
        text,
        block,
        is_label: block.is_some(),
        is_work: true,
    };
    let definition = code.module.slice(code.span).lines().next();
    let mut all = vec![plain(
        head(definition.unwrap_or_default(), LONGEST_LINE),
        None,
    )];
    for (position, block) in code.body.blocks.iter().enumerate() {
        all.push(plain(format!("{}:", block.label), Some(position)));
        for instruction in code.body.instructions_of(block) {
            let lines = lines(
                code,
                instruction.span,
                Some(position),
                instruction.is_work(),
            );
            all.extend(lines.map(|line| Line {
                text: format!("  {}", line.text),
                ..line
            }));
        }
    }
    all.push(plain("}".to_owned(), None));
    Listing { lines: all }
}

/// The lines of one instruction. Those after the first are indented.
pub(super) fn lines<'a>(
    code: &'a Code,
    span: Span,
    block: Option<usize>,
    is_work: bool,
) -> impl Iterator<Item = Line> + 'a {
    let lines = code.module.slice(span).lines().enumerate();
    lines.map(move |(position, text)| {
        let indent = if position == 0 || text.trim_start().starts_with(']') {
            ""
        } else {
            "    "
        };
        Line {
            text: format!("{indent}{}", head(text.trim(), LONGEST_LINE)),
            block,
            is_label: false,
            is_work,
        }
    })
}
