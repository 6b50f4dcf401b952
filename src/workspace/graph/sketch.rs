//! Gives each node of a folded graph its text, and each inlined call its box.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::folding::{Folded, Folder, Group};
use crate::draw::number::plural;
use crate::draw::{ArmRow, CallBox, Fold, Kind, Node, Phrase, Sketch, abridge};
use crate::flow::{LoopForest, single_entry_regions};
use crate::layout::{Boxes, Rect};
use crate::share::excerpt::Reading;
use crate::workspace::outline::Outline;

const MOST_LINES: usize = 4;
const FIRST_ROWS: usize = 10;

impl Folder<'_> {
    pub fn sketch(&self, outline: &dyn Outline, folded: &Folded) -> Sketch {
        let loops = LoopForest::new(&folded.graph);
        let (boxes, calls) = self.boxes(folded, &loops);
        let graph = outline.graph();
        let switches = graph.blocks().filter(|&it| graph.outgoing(it).len() > 2);
        let is_own =
            |target| graph.incoming(target).len() == 1 || folded.open_arms.contains(&target);
        let values = switches
            .flat_map(|it| outline.arms(it))
            .map(|(edge, name)| (graph.target(edge), name));
        let arms = HashMap::<_, _>::from_iter(
            values
                .filter(|it| is_own(it.0))
                .chain(self.reading.arms.clone()),
        );
        let files = self
            .reading
            .phrases
            .values()
            .filter(|it| it.is_source)
            .filter_map(|it| it.place.split(':').next());
        let home = files
            .counts()
            .into_iter()
            .max_by_key(|&(file, blocks)| (blocks, file))
            .unwrap_or_default()
            .0;
        let node = |(at, group): (usize, &Group)| {
            let mut lines = self.lines(outline, group);
            if let Some(last) = lines.last_mut() {
                // The file that most blocks are from goes without saying.
                if let Some(line) = last
                    .place
                    .strip_prefix(home)
                    .filter(|it| it.starts_with(':') && last.is_source)
                {
                    last.place = line.to_owned();
                }
                let boxed = boxes.innermost[at].map(|it| calls[it].call);
                if let Some(call) = group
                    .call
                    .filter(|&it| Some(it) != boxed && last.note.is_empty())
                {
                    last.note = format!("in {}", abridge(&self.reading.calls[call].name, 21));
                }
            }
            let mut node = Node {
                rect: Rect::default(),
                kind: group.kind,
                block: group.block,
                blocks: group.blocks.clone(),
                label: outline.label(group.block),
                preview: if group.kind == Kind::Block {
                    outline.preview(group.block)
                } else {
                    Vec::new()
                },
                arm: String::new(),
                rows: self.rows(group, folded),
                lines,
            };
            let first = group.steps.first().unwrap_or(group).block;
            node.arm.extend(
                arms.get(&first)
                    .filter(|_| !node.is_stub())
                    .map(|it| it.as_str()),
            );
            node
        };
        let nodes = folded.groups.iter().enumerate().map(node).collect();
        Sketch {
            nodes,
            graph: folded.graph.clone(),
            edges: folded.edges.clone(),
            loops,
            boxes,
            calls,
        }
    }

    fn lines(&self, outline: &dyn Outline, group: &Group) -> Vec<Phrase> {
        let phrase = |group: &Group| match group.kind {
            Kind::Folded(Fold::Call(call)) => {
                let call = &self.reading.calls[call];
                Phrase {
                    note: call.name.clone(),
                    ..call.site.clone()
                }
            }
            Kind::Folded(Fold::Cold(_)) if self.whole.is_some_and(|it| it.is_sampled()) => {
                Phrase::plain(format!("{} unsampled", group.blocks.len()))
            }
            Kind::Folded(Fold::Cold(_)) => Phrase::plain(plural(group.blocks.len(), "cold block")),
            Kind::Folded(Fold::Arms(_)) => Phrase::plain("the other arms".to_owned()),
            _ => outline.phrase(self.reading, group.block),
        };
        let Some((last, earlier)) = group.steps.split_last() else {
            return vec![phrase(group)];
        };
        // The last holds the branch. Of the others, each line once, and the longest blocks if there are too many.
        let last = phrase(last);
        let line = |it: &Phrase| {
            if it.place.is_empty() || !it.is_source {
                it.text()
            } else {
                it.place.split(':').take(2).join(":")
            }
        };
        let size = |it: &Group| {
            it.blocks
                .iter()
                .map(|&it| outline.sizes()[it])
                .fold(0, u64::saturating_add)
        };
        let others = earlier
            .iter()
            .map(|it| (phrase(it), size(it)))
            .filter(|it| line(&it.0) != line(&last));
        let others = others
            .unique_by(|it| line(&it.0))
            .filter(|it| it.0.is_source || !last.is_source)
            .enumerate();
        let mut kept = Vec::from_iter(
            others
                .sorted_by_key(|it| Reverse(it.1.1))
                .take(MOST_LINES - 1),
        );
        kept.sort_by_key(|it| it.0);
        // The next line need not lie inside a block that this one opens.
        let closed = |mut phrase: Phrase| {
            if phrase.parts[2].ends_with('{') {
                phrase.parts[2] += "…}";
            } else if phrase.parts[2].ends_with(')') && phrase.parts[0].contains("if") {
                phrase.parts[2] += " …";
            }
            phrase
        };
        kept.into_iter()
            .map(|it| closed(it.1.0))
            .chain([last])
            .collect()
    }

    /// The costliest arms that ran and any that is open, and then a row for the rest.
    fn rows(&self, group: &Group, folded: &Folded) -> Vec<ArmRow> {
        let Some(arms) = self
            .switches
            .arms
            .get(&group.block)
            .filter(|_| group.kind == Kind::Switch)
        else {
            return Vec::new();
        };
        let (list, mut rows) = (Fold::Arms(group.block), Vec::new());
        let lists_all = self.folds.is_open(list, false);
        for (rank, arm) in arms.iter().enumerate() {
            let is_open = folded.open_arms.contains(&arm.target);
            if lists_all || is_open || rank < FIRST_ROWS && self.was_taken(arm) {
                rows.push(ArmRow {
                    name: arm.name.clone(),
                    action: (Fold::Arm(arm.target), !is_open),
                });
            }
        }
        match arms.len() - rows.len() {
            0 if lists_all => rows.push(ArmRow {
                name: "fewer".to_owned(),
                action: (list, false),
            }),
            0 => {}
            more => rows.push(ArmRow {
                name: format!("{more} more"),
                action: (list, true),
            }),
        }
        rows
    }

    /// A call that has one node, or just the nodes of the call around it, gets no box.
    fn boxes(&self, folded: &Folded, loops: &LoopForest) -> (Boxes, Vec<CallBox>) {
        let (groups, mut calls) = (&folded.groups, Vec::new());
        let chains = Vec::from_iter(
            groups
                .iter()
                .map(|it| Vec::from_iter(self.reading.outward(it.call))),
        );
        let mut boxes = Boxes {
            innermost: vec![None; groups.len()],
            ..Boxes::default()
        };
        let mut sizes = Vec::new();
        for depth in 0..chains
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(0)
            .min(Reading::DEEPEST)
        {
            let labels = Vec::from_iter(chains.iter().map(|it| it.iter().nth_back(depth).copied()));
            let entries = single_entry_regions(&folded.graph, loops, &labels);
            let regions = entries
                .into_iter()
                .zip(0..)
                .filter_map(|(entry, node)| Some((entry?, node)))
                .into_group_map();
            for (entry, nodes) in regions.into_iter().sorted_unstable_by_key(|it| it.0) {
                let (size, parent) = (
                    nodes
                        .iter()
                        .filter(|&&it: &&usize| !groups[it].is_cold)
                        .count(),
                    boxes.innermost[entry],
                );
                if let Some(call) = labels[entry]
                    .filter(|_| size > 1 && parent.is_none_or(|it: usize| sizes[it] > size))
                {
                    nodes
                        .into_iter()
                        .for_each(|it| boxes.innermost[it] = Some(calls.len()));
                    calls.push(CallBox {
                        rect: Rect::default(),
                        call,
                        name: self.reading.calls[call].name.clone(),
                        entry,
                    });
                    boxes.entries.push(entry);
                    boxes.parents.push(parent);
                    sizes.push(size);
                }
            }
        }
        (boxes, calls)
    }
}
