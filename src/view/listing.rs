//! A function's IR, line by line.

use serde::{Deserialize, Serialize};

use crate::ir::BlockId;
use crate::workspace::{Code, Outline, head};

const LONGEST_LINE: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub block: Option<BlockId>,
    pub is_label: bool,
    /// False for instrumentation and debug records.
    pub is_work: bool,
}

impl Line {
    fn plain(text: String, block: Option<BlockId>) -> Self {
        Self {
            text,
            block,
            is_label: block.is_some(),
            is_work: true,
        }
    }
}

pub(super) fn listing(code: &Code) -> Listing {
    let definition = code.module.slice(code.span).lines().next();
    let mut all = vec![Line::plain(
        head(definition.unwrap_or_default(), LONGEST_LINE),
        None,
    )];
    for (position, block) in &code.body.blocks {
        let instructions = code.body.instructions_of(block).iter();
        let instructions = instructions.map(|it| (code.module.slice(it.span), it.is_work()));
        all.extend(block_lines(code, position, instructions));
    }
    all.push(Line::plain("}".to_owned(), None));
    Listing { lines: all }
}

/// As much as a link holds.
pub(super) fn partial_listing(outline: &dyn Outline) -> Listing {
    let mut all = Vec::new();
    for (block, &size) in outline.sizes() {
        let gap = format!("; left out of the link; costs {size} each time it runs");
        let instructions = outline.instructions(block);
        let gap = instructions.is_empty().then_some((&*gap, false));
        let instructions = instructions.into_iter().map(|text| (text, true));
        all.extend(block_lines(outline, block, instructions.chain(gap)));
    }
    Listing { lines: all }
}

/// Each instruction comes with whether it is work.
fn block_lines<'a>(
    outline: &dyn Outline,
    block: BlockId,
    instructions: impl Iterator<Item = (&'a str, bool)>,
) -> impl Iterator<Item = Line> {
    let label = Line::plain(format!("{}:", outline.name(block)), Some(block));
    let lines = instructions.flat_map(move |(text, is_work)| lines(text, block, is_work));
    [label].into_iter().chain(lines.map(|line| Line {
        text: format!("  {}", line.text),
        ..line
    }))
}

/// The lines of one instruction. Those after the first are indented.
pub(super) fn lines(
    instruction: &str,
    block: BlockId,
    is_work: bool,
) -> impl Iterator<Item = Line> {
    instruction
        .lines()
        .enumerate()
        .map(move |(position, text)| {
            let is_indented = position > 0 && !text.trim_start().starts_with(']');
            let indent = if is_indented { "    " } else { "" };
            Line {
                text: format!("{indent}{}", head(text.trim(), LONGEST_LINE)),
                block: Some(block),
                is_label: false,
                is_work,
            }
        })
}

/// An instruction without what [`lines`] would not show of it.
pub(super) fn clipped(instruction: &str) -> String {
    let lines = instruction
        .lines()
        .map(|line| head(line.trim(), LONGEST_LINE));
    Vec::from_iter(lines).join("\n")
}
