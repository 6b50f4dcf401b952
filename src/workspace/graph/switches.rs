//! The switches that are too wide to draw arm by arm, and what each arm alone leads to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Add;

use cranelift_entity::EntityRef;

use crate::analysis::{Cost, Counts, EdgeId};
use crate::flow::{DepthFirst, Tree, dominators};
use crate::ir::BlockId;
use crate::share::excerpt::Reading;
use crate::workspace::outline::Outline;

/// With more distinct successors, a block lists its arms.
const MOST_PLAIN_ARMS: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Arm {
    pub edge: EdgeId,
    pub target: BlockId,
    pub name: String,
    /// Its target is no join that other arms mostly lead to.
    owns_target: bool,
    /// How many of the blocks that it alone leads to have run.
    pub size: usize,
}

pub(crate) struct Switches {
    dominators: Tree,
    /// Each switch's arms, the costliest over the whole run first.
    pub arms: BTreeMap<BlockId, Vec<Arm>>,
}

impl Switches {
    /// Those that are wide; or with `takes_all`, every branch with more than two arms.
    pub fn new(
        outline: &dyn Outline,
        reading: &Reading,
        whole: Option<&Counts>,
        takes_all: bool,
    ) -> Self {
        let graph = outline.graph();
        let dominators = dominators(&graph.0, &DepthFirst::new(&graph.0));
        let taken = |edge: EdgeId| whole.and_then(|it| it.edges[edge]).unwrap_or(0);
        let arm = |(edge, name): (EdgeId, String)| {
            let target = graph.target(edge);
            let mut others = graph.incoming(target).filter(|&it| {
                it != edge && !dominators.contains(target.index(), graph.source(it).index())
            });
            let is_below = dominators.parent(target.index()) == Some(graph.source(edge).index());
            Arm {
                size: 0,
                owns_target: is_below && others.all(|it| taken(it) < taken(edge)),
                name: reading.arms.get(&target).cloned().unwrap_or(name),
                edge,
                target,
            }
        };
        let is_wide = |&block: &BlockId| {
            graph.outgoing(block).len() > if takes_all { 2 } else { MOST_PLAIN_ARMS }
        };
        let arms = graph
            .blocks()
            .filter(is_wide)
            .map(|it| (it, outline.arms(it).into_iter().map(arm).collect()));
        let mut arms: BTreeMap<_, Vec<_>> = arms.collect();
        let mut switches = Self {
            dominators,
            arms: BTreeMap::new(),
        };
        let costs = switches.costs(outline, whole);
        let ran = switches.below(
            outline
                .blocks()
                .map(|it| usize::from(whole.is_none_or(|counts| !counts.never_ran(it))))
                .collect(),
        );
        for arms in arms.values_mut() {
            arms.iter_mut()
                .filter(|it| it.owns_target)
                .for_each(|it| it.size = ran[it.target.index()]);
            arms.sort_by_key(|it| Reverse((it.cost(&costs).instructions, taken(it.edge))));
        }
        switches.arms = arms;
        switches
    }

    /// Of each block, with all that it dominates. Without counts, each block is taken to run once.
    pub fn costs(&self, outline: &dyn Outline, counts: Option<&Counts>) -> Vec<Cost> {
        let count = |block| counts.map_or(Some(1.into()), |it| it.block(block));
        self.below(
            outline
                .sizes()
                .iter()
                .map(|(block, &size)| Cost::of(count(block), size))
                .collect(),
        )
    }

    /// Adds to each block's value those of the blocks that it dominates.
    fn below<T: Copy + Add<Output = T>>(&self, mut values: Vec<T>) -> Vec<T> {
        for &block in self.dominators.preorder().iter().rev() {
            if let Some(parent) = self.dominators.parent(block) {
                values[parent] = values[parent] + values[block];
            }
        }
        values
    }
}

impl Arm {
    /// `costs` are from [`Switches::costs`].
    pub fn cost(&self, costs: &[Cost]) -> Cost {
        if self.owns_target {
            costs[self.target.index()]
        } else {
            Cost::default()
        }
    }
}
