//! One block in full, and the search for blocks.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::listing::{Line, lines};
use crate::draw::number::{percent, total};
use crate::workspace::code::{Code, place};
use crate::workspace::focus::Focus;
use crate::workspace::reports::{Basis, basis};

const MOST_LINES: usize = 300;
const MOST_ARMS: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockCard {
    pub label: String,
    /// Its source line with its function, then each call that it was inlined through.
    pub origins: Vec<[String; 2]>,
    pub count: Option<u64>,
    pub is_measured: bool,
    /// For a branch, the most taken first.
    pub arms: Vec<Arm>,
    pub hidden_arms: usize,
    /// Each with a remark: for a select, how often it is true.
    pub lines: Vec<(Line, String)>,
    pub hidden_lines: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub name: String,
    pub target: usize,
    pub target_title: String,
    pub count: Option<u64>,
    pub share: String,
}

pub(super) fn card(code: &Code, focus: &Focus, block: usize) -> BlockCard {
    let counts = focus.counts.as_ref();
    let selects = (focus.function().shape().into_iter().zip(counts))
        .flat_map(|(shape, counts)| shape.selects.iter().zip(&counts.selects));
    let selects: Vec<_> = selects
        .filter(|(select, _)| select.block == block)
        .collect();
    let remark = |instruction: usize| {
        let at = selects.binary_search_by_key(&instruction, |(select, _)| select.instruction);
        let outcomes = selects[at.ok()?].1.filter(|outcomes| total(outcomes) > 0)?;
        Some(format!("true {}", percent(outcomes[0], total(&outcomes))))
    };
    let range = code.body.blocks[block].instructions.clone();
    let work = range.filter(|&index| code.body.instructions[index].is_work());
    let mut lines: Vec<_> = work
        .flat_map(|index| {
            let span = code.body.instructions[index].code();
            lines(code, span, Some(block), true).map(move |line| (line, index))
        })
        .map(|(line, index)| (line, remark(index).unwrap_or_default()))
        .collect();
    let mut arms = arms(code, focus, block);
    let origin = |line: &_| [place(line), line.function.clone()];
    BlockCard {
        label: code.label(block),
        origins: code.lines(block).iter().map(origin).collect(),
        count: focus.count(block),
        is_measured: basis(focus, block) == Basis::Measured,
        hidden_arms: arms.drain(arms.len().min(MOST_ARMS)..).count(),
        arms,
        hidden_lines: lines.drain(lines.len().min(MOST_LINES)..).count(),
        lines,
    }
}

fn arms(code: &Code, focus: &Focus, block: usize) -> Vec<Arm> {
    let graph = &code.shape.graph;
    if graph.outgoing(block).len() < 2 {
        return Vec::new();
    }
    let counts = focus.counts.as_ref();
    let whole = counts.and_then(|counts| Some(total(&counts.arms(&code.shape, block)?)));
    let arm = |(edge, name): (usize, String)| {
        let (count, target) = (counts.and_then(|c| c.edges[edge]), graph.edges()[edge].to);
        let share = count.zip(whole).map(|(count, whole)| percent(count, whole));
        Arm {
            name,
            target,
            target_title: code.title(target),
            count,
            share: share.unwrap_or_default(),
        }
    };
    let mut arms: Vec<Arm> = graph
        .outgoing(block)
        .zip(code.arm_names(block))
        .map(arm)
        .collect();
    if arms.len() > 2 {
        arms.sort_by_key(|arm| Reverse(arm.count));
    }
    arms
}

/// The blocks with this in their label or in a callee, inlined or not; or with code from a line
/// such as `12`, `:12` or `file.c:12`.
pub(super) fn find(code: &Code, search: &str) -> Vec<usize> {
    let search = search.trim().to_lowercase();
    if search.is_empty() {
        return Vec::new();
    }
    let (file, line) = search.rsplit_once(':').unwrap_or(("", &search));
    let line: Option<u32> = line.parse().ok();
    let holds = |text: &str, part: &str| text.to_lowercase().contains(part);
    let is_match = |&block: &usize| match line {
        Some(line) => {
            let mut lines = code.origins(block).flatten();
            code.body.blocks[block].label == search
                || lines.any(|found| found.line == line && holds(&found.path, file))
        }
        None => {
            holds(&code.label(block), &search)
                || code.callees(block).any(|callee| holds(&callee, &search))
                || code
                    .inlined(block)
                    .is_some_and(|name| holds(&name, &search))
        }
    };
    (0..code.body.blocks.len()).filter(is_match).collect()
}
