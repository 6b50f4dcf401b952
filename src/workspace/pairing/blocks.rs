//! Pairs the blocks and edges of two versions of a function, and carries counts between them.

use std::collections::BTreeSet;

use cranelift_entity::EntityRef;

use super::origins::{EdgeOrigin, Origins};
use super::pairs::{Pairs, Ties};
use super::places::Places;
use super::signature;
use crate::analysis::{Counts, EdgeId, Ranges};
use crate::ir::{BlockId, SourceLine};
use crate::lean::require_whole;
use crate::workspace::code::Code;
use crate::workspace::focus::Focus;
use crate::workspace::outline::Outline;

/// One side's counts, for the blocks and edges of the other.
pub struct Carried {
    /// Unknown where nothing pairs.
    pub counts: Counts,
    /// The blocks that pair with none, ascending. `None` if both sides have the very same IR.
    pub unpaired: Option<Vec<BlockId>>,
}

/// `None` unless `before` has counts and `after` has IR.
pub fn carry_over(before: &Focus, after: &Focus) -> Option<Carried> {
    require_whole();
    let counts = before.counts.as_ref()?;
    if before.function().definition == after.function().definition {
        return Some(Carried {
            counts: counts.clone(),
            unpaired: None,
        });
    }
    let [old, new] = [before, after].map(|it| it.function().definition.clone());
    let origins = before.run.last_origins.get_or_find([old?, new?], || {
        let [old, new] = [before, after].map(|it| Code::new(it.run, it.id).ok());
        Some(Versions::new([&old?, &new?]).origins())
    })?;
    let all = || origins.blocks.keys();
    let block = |block: BlockId| counts.blocks[origins.blocks[block]?];
    let edge = |origin: EdgeOrigin| match origin {
        EdgeOrigin::Unknown => None,
        EdgeOrigin::Edge(edge) => counts.edges[edge],
        EdgeOrigin::Added => Some(0),
    };
    let block_range =
        |block: BlockId| Some((block, *counts.ranges.blocks.get(&origins.blocks[block]?)?));
    let edge_range = |(edge, origin): (EdgeId, &EdgeOrigin)| match origin {
        EdgeOrigin::Edge(old) => Some((edge, *counts.ranges.edges.get(old)?)),
        EdgeOrigin::Unknown | EdgeOrigin::Added => None,
    };
    Some(Carried {
        counts: Counts {
            ranges: Ranges {
                blocks: all().filter_map(block_range).collect(),
                edges: origins.edges.iter().filter_map(edge_range).collect(),
                ..Ranges::default()
            },
            entries: counts.entries,
            blocks: all().map(block).collect(),
            edges: origins.edges.values().copied().map(edge).collect(),
            selects: vec![None; origins.selects],
            went_negative: counts.went_negative,
            samples: (counts.samples.as_ref())
                .map(|samples| all().map(|it| samples[origins.blocks[it]?]).collect()),
        },
        unpaired: Some(all().filter(|&it| origins.blocks[it].is_none()).collect()),
    })
}

/// What a block is known by.
struct Marks {
    is_branch: bool,
    has_place: bool,
    /// Of its branch, or else of its first instruction. Many blocks may come from one macro.
    place: Option<Vec<usize>>,
    code: u64,
    terminator: u64,
}

struct Versions<'a> {
    codes: [&'a Code<'a>; 2],
    marks: [Vec<Marks>; 2],
}

impl<'a> Versions<'a> {
    fn new(codes: [&'a Code<'a>; 2]) -> Self {
        let places = Places::new(codes);
        let marks = |side: usize, block: BlockId| {
            let code = codes[side];
            let is_branch = code.graph().is_branch(block);
            let lines: Vec<SourceLine> = match is_branch {
                true => code.module.source_lines(code.terminator(block)),
                false => code.lines(block),
            };
            Marks {
                is_branch,
                has_place: places.are_known && !lines.is_empty(),
                place: places.key(side, &lines),
                code: signature::of_block(code, block),
                terminator: signature::of_terminator(code, block),
            }
        };
        let all = |side: usize| codes[side].blocks().map(move |it| marks(side, it));
        Self {
            codes,
            marks: [0, 1].map(|side| all(side).collect()),
        }
    }

    fn origins(&self) -> Origins {
        let mut blocks = self.pair_by_marks();
        // Split edges, and blocks whose first statement was edited, are known by the way to them.
        let mut pending = Vec::from_iter(blocks.iter());
        while let Some(pair) = pending.pop() {
            for edges in self.pair_edges(pair, &blocks) {
                let targets = [0, 1].map(|side| self.target(side, edges[side]));
                if self.are_alike(targets) && blocks.join(targets) {
                    pending.push(targets);
                }
            }
        }
        let graphs = self.codes.map(|code| &code.graph().0);
        let mut origins = vec![EdgeOrigin::Unknown; graphs[1].edges().len()];
        for pair @ [old, new] in blocks.iter() {
            let edges = self.pair_edges(pair, &blocks);
            let has_one_target = |&[a, b]: &[usize; 2]| {
                blocks.partner(0, self.target(0, a)) == Some(self.target(1, b))
            };
            let is_comparable = match self.marks[0][old].is_branch {
                // Without all its old arms, the shares of the others would be wrong.
                true => edges.len() == graphs[0].outgoing(old).len(),
                false => edges.iter().any(has_one_target),
            };
            if is_comparable {
                origins[graphs[1].outgoing(new)].fill(EdgeOrigin::Added);
                for [old, new] in edges {
                    origins[new] = EdgeOrigin::Edge(EdgeId::new(old));
                }
            }
        }
        // The entries run alike, though their branches are not one.
        blocks.join([0, 0]);
        Origins {
            blocks: (0..self.marks[1].len())
                .map(|it| blocks.partner(1, it).map(BlockId::new))
                .collect(),
            edges: origins.into(),
            selects: self.codes[1].selects().len(),
        }
    }

    fn pair_by_marks(&self) -> Pairs {
        let mut blocks = Pairs::new(self.marks.each_ref().map(Vec::len));
        let details: [fn(&Marks) -> u64; 3] = [|it| it.code, |it| it.terminator, |_| 0];
        for detail in details {
            blocks.join_by(Ties::InOrder, |side, block| {
                let marks = &self.marks[side][block];
                Some((marks.place.as_ref()?, marks.is_branch, detail(marks)))
            });
        }
        for detail in &details[..2] {
            blocks.join_by(Ties::Leave, |side, block| {
                let marks = &self.marks[side][block];
                (marks.is_branch && !marks.has_place).then(|| detail(marks))
            });
        }
        // An edit to a condition changes its code and its column, but not what it chooses between.
        let targets = [0, 1].map(|side| self.paired_targets(side, &blocks));
        blocks.join_by(Ties::Leave, |side, block| targets[side][block].as_ref());
        let [old, new] = self.codes.map(|code| &code.graph().0);
        let has_places = self.marks.iter().flatten().any(|it| it.has_place);
        let is_one_graph = old.node_count() == new.node_count() && old.edges() == new.edges();
        if !has_places && is_one_graph && blocks.iter().all(|[old, new]| old == new) {
            blocks.join_by(Ties::Leave, |_, block| Some(block));
        }
        blocks
    }

    /// For each branch whose targets are all paired, those blocks of the earlier version.
    fn paired_targets(&self, side: usize, blocks: &Pairs) -> Vec<Option<BTreeSet<usize>>> {
        let earlier = |edge| {
            let target = self.target(side, edge);
            Some([target, blocks.partner(side, target)?][side])
        };
        let targets = |(block, marks): (usize, &Marks)| {
            let edges = marks
                .is_branch
                .then(|| self.codes[side].graph().0.outgoing(block))?;
            edges.map(earlier).collect()
        };
        self.marks[side].iter().enumerate().map(targets).collect()
    }

    /// By where they lead if that is paired, as the optimiser may have inverted the condition.
    fn pair_edges(&self, pair: [usize; 2], blocks: &Pairs) -> Vec<[usize; 2]> {
        let edges = [0, 1].map(|side| self.codes[side].graph().0.outgoing(pair[side]));
        let edge = |side: usize, arm: usize| edges[side].start + arm;
        let mut arms = Pairs::new(edges.each_ref().map(ExactSizeIterator::len));
        arms.join_by(Ties::Leave, |side, arm| {
            let target = self.target(side, edge(side, arm));
            Some([target, blocks.partner(side, target)?][side])
        });
        let conditions = [0, 1].map(|side| self.codes[side].conditions(BlockId::new(pair[side])));
        arms.join_by(Ties::Leave, |side, arm| Some(&conditions[side][arm]));
        if edges.iter().all(|it| it.len() == 2) {
            arms.join_by(Ties::Leave, |_, _| Some(()));
        }
        let pairs = arms.iter().map(|[old, new]| [edge(0, old), edge(1, new)]);
        pairs.collect()
    }

    fn target(&self, side: usize, edge: usize) -> usize {
        self.codes[side].graph().0.edges()[edge].to
    }

    /// Whether two blocks that paired edges lead to may be taken for one.
    fn are_alike(&self, pair: [usize; 2]) -> bool {
        let [old, new] = [0, 1].map(|side| &self.marks[side][pair[side]]);
        let degrees = [0, 1].map(|side| {
            let graph = &self.codes[side].graph().0;
            let block = pair[side];
            (graph.incoming(block).len(), graph.outgoing(block).len())
        });
        degrees[0] == degrees[1] && (!old.is_branch || old.code == new.code)
    }
}
