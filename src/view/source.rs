//! The source lines of a function, with their heat.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::analysis::{Bounded, Cost};
use crate::draw::{HeatScale, Metric, Shade, ranged};
use crate::ir::{BlockId, ByBlock};
use crate::workspace::{Code, Focus, Outline, choose_source, head};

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
    /// The row of the selected block, or else the costliest.
    pub anchor: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceRow {
    pub number: u32,
    pub text: String,
    /// How often the busiest of its blocks ran.
    pub count: String,
    pub shade: Shade,
    /// The blocks with code from this line. Those that it is the title of come first.
    pub blocks: Vec<BlockId>,
}

/// The file that the selected block is titled by, or else the entry. `None` without debug info.
pub(super) fn source(
    sources: &BTreeMap<String, String>,
    code: &Code,
    focus: &Focus,
    selected: Option<BlockId>,
    metric: Metric,
) -> Option<SourceView> {
    let titles: ByBlock<_> = code.blocks().map(|block| code.lines(block).pop()).collect();
    let selected = selected.and_then(|block| titles[block].as_ref());
    let title = selected.or(titles.values().flatten().next())?;
    let (path, checksum) = (title.file.path.clone(), title.file.checksum);

    // For each line, how many instructions with a cost each block has from it.
    let mut by_line: BTreeMap<u32, BTreeMap<BlockId, u64>> = BTreeMap::new();
    for block in code.blocks() {
        for instruction in code.located(block) {
            let lines = code.module.source_lines(instruction).into_iter();
            for line in lines
                .filter(|l| l.file.path == path)
                .map(|l| l.line)
                .unique()
            {
                *by_line.entry(line).or_default().entry(block).or_default() +=
                    u64::from(instruction.has_cost());
            }
        }
    }
    let count = |block: BlockId| focus.counts.as_ref()?.block(block);
    let runs = |blocks: &BTreeMap<BlockId, u64>| {
        (blocks.keys()).try_fold(Bounded::default(), |most, &block| {
            Some(most.max(count(block)?))
        })
    };
    let value = |blocks: &BTreeMap<BlockId, u64>| match metric {
        Metric::Count => runs(blocks).map(Bounded::heat),
        Metric::Cost => {
            let cost: Cost = blocks
                .iter()
                .map(|(&b, &size)| Cost::of(count(b).map(|it| it.heat().into()), size))
                .sum();
            (!cost.is_partial).then_some(cost.instructions)
        }
    };
    let scale = HeatScale::new(by_line.values().filter_map(value));

    let file = choose_source(sources, &title.file);
    let differing = file.as_ref().filter(|file| file.differs);
    let text: Option<Vec<&str>> = file.as_ref().map(|file| file.text.lines().collect());
    let row = |number: u32| {
        let blocks = by_line.get(&number).filter(|_| differing.is_none());
        let counted = blocks.filter(|_| focus.counts.is_some());
        let mut blocks: Vec<_> = blocks.iter().flat_map(|b| b.keys()).copied().collect();
        blocks.sort_by_key(|&block| {
            let is_titled = titles[block]
                .as_ref()
                .is_some_and(|title| title.line == number);
            Reverse((is_titled, count(block).map(Bounded::heat)))
        });
        let line = text.as_ref().and_then(|text| text.get(number as usize - 1));
        SourceRow {
            number,
            text: head(line.unwrap_or(&""), LONGEST_LINE),
            count: counted.map_or_else(String::new, |blocks| ranged::brief(runs(blocks))),
            shade: match counted.map(|blocks| (value(blocks), runs(blocks).map(Bounded::heat))) {
                // A line that ran at no cost must not look like one that never ran.
                None | Some((Some(0), Some(1..))) => Shade::Plain,
                Some((value, _)) => scale.shade(value),
            },
            blocks,
        }
    };
    let length = text.as_ref().map_or(0, |text| text.len() as u32);
    let numbers = with_margins(by_line.keys().copied(), length);
    let hottest = by_line.iter().max_by_key(|(_, blocks)| value(blocks));
    let anchor = selected
        .map(|line| line.line)
        .or(hottest.map(|(&line, _)| line));
    Some(SourceView {
        anchor: numbers.partition_point(|&number| Some(number) < anchor),
        rows: numbers.into_iter().map(row).collect(),
        has_text: text.is_some(),
        differing: differing.map(|file| file.name.to_owned()),
        is_unchecked: file.is_some() && checksum.is_none(),
        path,
    })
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
