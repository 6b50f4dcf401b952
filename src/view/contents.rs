//! The Outline pane: a function's loops, inlined calls, arms and blocks, each by cost.

use std::cmp::Reverse;

use cranelift_entity::EntityRef;
use serde::{Deserialize, Serialize};

use crate::analysis::{Bounded, Cost, Counts};
use crate::draw::Phrase;
use crate::flow::LoopForest;
use crate::ir::BlockId;
use crate::share::excerpt::Reading;
use crate::workspace::Outline;
use crate::workspace::graph::Switches;

const MOST_ROWS: usize = 8;
const MOST_BLOCKS: usize = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Loops,
    InlinedCalls,
    Arms,
    Blocks,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub topic: Topic,
    pub rows: Vec<Entry>,
    /// How many more have a cost.
    pub more: usize,
    /// Of all the function's blocks.
    pub whole: Cost,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Where it starts.
    pub block: BlockId,
    pub phrase: Phrase,
    /// Of that block, or of an arm's edge.
    pub count: Option<Bounded>,
    pub cost: Cost,
}

pub(super) fn contents(
    outline: &dyn Outline,
    reading: &Reading,
    counts: Option<&Counts>,
    switches: &Switches,
) -> Vec<Section> {
    let Some(counts) = counts else {
        return Vec::new();
    };
    let cost = |block: BlockId| Cost::of(counts.block(block), outline.sizes()[block]);
    // A library's code goes by the line that calls it, as it does on the graph.
    let phrase = |block| match reading
        .outward(reading.call(block))
        .map(|it| &reading.calls[it])
        .filter(|it| it.is_foreign)
        .last()
    {
        Some(call) => Phrase {
            note: format!("in {}", call.name),
            ..call.site.clone()
        },
        None => outline.phrase(reading, block),
    };
    let entry = |block, cost| Entry {
        block,
        phrase: phrase(block),
        count: counts.block(block),
        cost,
    };

    let loops = LoopForest::new(&outline.graph().0);
    let (mut in_loops, mut in_calls) = (
        vec![Cost::default(); loops.len()],
        vec![(Cost::default(), None); reading.calls.len()],
    );
    for block in outline.blocks() {
        loops
            .innermost(block.index())
            .into_iter()
            .for_each(|id| in_loops[id] += cost(block));
        for call in reading
            .outward(reading.call(block))
            .filter(|_| !counts.never_ran(block))
        {
            in_calls[call] = (
                in_calls[call].0 + cost(block),
                in_calls[call].1.or(Some(block)),
            );
        }
    }
    for id in (0..loops.len()).rev() {
        loops
            .parent(id)
            .into_iter()
            .for_each(|parent| in_loops[parent] = in_loops[parent] + in_loops[id]);
    }
    let loops = in_loops
        .into_iter()
        .enumerate()
        .map(|(id, cost)| entry(BlockId::new(loops.header(id)), cost));
    let calls = in_calls
        .into_iter()
        .zip(&reading.calls)
        .filter_map(|((cost, first), call)| {
            let phrase = Phrase {
                place: call.site.place.clone(),
                ..Phrase::plain(call.name.clone())
            };
            Some(Entry {
                phrase,
                ..entry(first?, cost)
            })
        });
    let below = switches.costs(outline, Some(counts));
    let arms = switches.arms.values().flatten().map(|arm| {
        let own = entry(arm.target, arm.cost(&below));
        Entry {
            phrase: Phrase {
                place: own.phrase.place.clone(),
                ..Phrase::plain(arm.name.clone())
            },
            count: counts.edge(arm.edge),
            ..own
        }
    });
    let blocks = outline
        .blocks()
        .filter(|&it| cost(it).instructions > 0)
        .map(|it| entry(it, cost(it)));
    let whole = outline.blocks().map(cost).sum();
    let section = |topic, rows, most| section(topic, rows, most, whole);
    let sections = [
        section(Topic::Loops, loops.collect(), MOST_ROWS),
        section(Topic::InlinedCalls, calls.collect(), MOST_ROWS),
        section(Topic::Arms, arms.collect(), MOST_ROWS),
        section(Topic::Blocks, blocks.collect(), MOST_BLOCKS),
    ];
    sections
        .into_iter()
        .filter(|it| !it.rows.is_empty())
        .collect()
}

fn section(topic: Topic, mut rows: Vec<Entry>, most: usize, whole: Cost) -> Section {
    rows.retain(|it| it.cost.instructions > 0);
    rows.sort_by_key(|it| Reverse(it.cost.instructions));
    Section {
        topic,
        whole,
        more: rows.drain(most.min(rows.len())..).count(),
        rows,
    }
}
