//! The source lines of a function, with their heat.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::analysis::{Bounded, Cost};
use crate::draw::{HeatScale, Metric, Shade, ranged};
use crate::ir::{BlockId, ByBlock};
use crate::share::excerpt::{SourceText, SourceTextLine};
use crate::workspace::{Code, Outline, choose_source, file_name, head, own_line};

/// How many lines are shown around one that has code.
const MARGIN: u32 = 6;
const LONGEST_LINE: usize = 400;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceView {
    /// As the debug info has it.
    pub path: String,
    pub has_text: bool,
    /// The name of the file that gives the text, if that is not the one that was compiled. Its
    /// rows then have no counts and no blocks.
    pub differing: Option<String>,
    /// The debug info has no checksum to hold the text to.
    pub is_unchecked: bool,
    pub rows: Vec<SourceRow>,
    /// The row of the selected block, or else of the graph's place.
    pub anchor: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceRow {
    pub number: u32,
    pub text: String,
    /// How often the busiest of its blocks ran.
    pub count: String,
    pub shade: Shade,
    /// What the optimiser did or missed on it: each outcome, whether that is a miss, and the messages.
    pub remarks: Vec<(String, bool, String)>,
    /// The blocks with code from this line. Those that it is the title of come first.
    pub blocks: Vec<BlockId>,
}

/// The file that a block goes by, or else the first that any does. `None` without debug info.
pub(super) fn source_text(
    sources: &BTreeMap<String, String>,
    code: &Code,
    block: BlockId,
) -> Option<SourceText> {
    let titles: ByBlock<_> = code
        .blocks()
        .map(|it| own_line(&code.lines(it)).cloned())
        .collect();
    let file = &titles[block]
        .as_ref()
        .or(titles.values().flatten().next())?
        .file;
    let mut by_line: BTreeMap<u32, BTreeMap<BlockId, u64>> = BTreeMap::new();
    for block in code.blocks() {
        for instruction in code.located(block) {
            let lines = code.module.lines_outward(instruction);
            for line in lines
                .filter(|it| it.file.path == file.path)
                .map(|it| it.line)
                .unique()
            {
                *by_line.entry(line).or_default().entry(block).or_default() +=
                    u64::from(instruction.has_cost());
            }
        }
    }
    let chosen = choose_source(sources, file);
    let text = Vec::from_iter(chosen.iter().flat_map(|it| it.text.lines()));
    let line = |number: u32| {
        let is_title = |block: BlockId| {
            titles[block]
                .as_ref()
                .is_some_and(|it| it.line == number && it.file == *file)
        };
        let blocks = by_line.get(&number).into_iter().flatten();
        SourceTextLine {
            number,
            text: head(text.get(number as usize - 1).unwrap_or(&""), LONGEST_LINE),
            blocks: blocks
                .map(|(&block, &size)| (block, size, is_title(block)))
                .collect(),
        }
    };
    Some(SourceText {
        lines: with_margins(by_line.keys().copied(), text.len() as u32)
            .into_iter()
            .map(line)
            .collect(),
        path: file.path.clone(),
        has_text: chosen.is_some(),
        is_unchecked: chosen.is_some() && file.checksum.is_none(),
        differing: chosen.filter(|it| it.differs).map(|it| it.name.to_owned()),
    })
}

impl SourceText {
    /// The position of the line that a block goes by, or else of any that it has code from.
    pub(super) fn line_of(&self, block: BlockId) -> Option<usize> {
        let find = |must_be_title: bool| {
            self.lines.iter().position(|line| {
                line.blocks
                    .iter()
                    .any(|it| it.0 == block && it.2 >= must_be_title)
            })
        };
        find(true).or_else(|| find(false))
    }
}

/// It opens on the line of `block`.
pub(super) fn source(text: &SourceText, scene: &Scene, block: BlockId) -> SourceView {
    let (counts, metric) = (scene.shown.counts.as_ref(), scene.view.metric);
    let by_place = scene
        .optimisation
        .remarks
        .iter()
        .into_group_map_by(|it| &it.place);
    let remarks = |line: u32| {
        let all = by_place
            .get(&format!("{}:{line}", file_name(&text.path)))
            .filter(|_| text.differing.is_none());
        let all = || all.into_iter().flatten();
        let messages = |outcome| {
            all()
                .filter(|it| &it.outcome == outcome)
                .map(|it| &it.message)
                .unique()
                .join("\n")
        };
        all()
            .unique_by(|it| &it.outcome)
            .map(|it| (it.outcome.clone(), it.is_miss, messages(&it.outcome)))
            .collect()
    };
    let count = |block: BlockId| counts?.block(block);
    let runs = |line: &SourceTextLine| {
        line.blocks
            .iter()
            .try_fold(Bounded::default(), |most, it| Some(most.max(count(it.0)?)))
    };
    let value = |line: &SourceTextLine| match metric {
        Metric::Count => runs(line).map(Bounded::heat),
        Metric::Cost => {
            let cost: Cost = line
                .blocks
                .iter()
                .map(|it| Cost::of(count(it.0).map(|it| it.heat().into()), it.1))
                .sum();
            (!cost.is_partial).then_some(cost.instructions)
        }
    };
    let scale = HeatScale::new(text.lines.iter().filter_map(value));
    let row = |line: &SourceTextLine| {
        let mut blocks = Vec::from_iter(line.blocks.iter().filter(|_| text.differing.is_none()));
        blocks.sort_by_key(|it| Reverse((it.2, count(it.0).map(Bounded::heat))));
        let counted = Some(line).filter(|_| counts.is_some() && !blocks.is_empty());
        SourceRow {
            number: line.number,
            text: line.text.clone(),
            remarks: remarks(line.number),
            count: counted.map_or_else(String::new, |line| ranged::brief(runs(line))),
            shade: match counted.map(|line| (value(line), runs(line).map(Bounded::heat))) {
                // A line that ran at no cost must not look like one that never ran.
                None | Some((Some(0), Some(1..))) => Shade::Plain,
                Some((value, _)) => scale.shade(value),
            },
            blocks: blocks.iter().map(|it| it.0).collect(),
        }
    };
    SourceView {
        anchor: text
            .line_of(block)
            .or_else(|| text.lines.iter().map(value).position_max())
            .unwrap_or(0),
        rows: text.lines.iter().map(row).collect(),
        path: text.path.clone(),
        has_text: text.has_text,
        differing: text.differing.clone(),
        is_unchecked: text.is_unchecked,
    }
}

/// Ascending lines, and those around them that a file of this length has.
fn with_margins(lines: impl Iterator<Item = u32>, length: u32) -> Vec<u32> {
    let mut numbers: Vec<u32> = Vec::new();
    for line in lines {
        let margin = if line <= length { MARGIN } else { 0 };
        let shown = numbers.last().copied().unwrap_or(0);
        let around =
            line.saturating_sub(margin)..=(line.saturating_add(margin)).min(length.max(line));
        numbers.extend(around.filter(|&number| number > shown));
    }
    numbers
}
