//! A rewrite as a link names it, and how a view follows it from one side to the other.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{ContextPath, Link, Pane, Stage, View};
use crate::ir::BlockId;

/// Its kind and its operands, with colons between them. The names are those that hold once the
/// rewrites before it are made. An unknown one is kept too, as the later ones rest on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewrite(String);

impl Rewrite {
    pub fn new(fields: &[&str]) -> Self {
        let escape = |field: &&str| field.replace('%', "%25").replace(':', "%3A");
        Self(fields.iter().map(escape).join(":"))
    }

    pub fn parse(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub fn fields(&self) -> Vec<String> {
        let unescape = |field: &str| field.replace("%3A", ":").replace("%25", "%");
        self.0.split(':').map(unescape).collect()
    }
}

impl fmt::Display for Rewrite {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A rewrite that was made, in words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RewriteSummary {
    pub kind: RewriteKind,
    /// Follows the kind's verb.
    pub object: String,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum RewriteKind {
    Promote,
    Forward,
}

impl RewriteKind {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Promote => "Promoted",
            Self::Forward => "Forwarded",
        }
    }
}

/// What a promotion has renumbered. The functions go by their keys.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remap {
    pub function: String,
    pub target: String,
    /// Where the target is called, before and after.
    pub sites: [u32; 2],
    /// The block that was split. Its first part, the guard, keeps its position.
    pub block: BlockId,
    /// How many new blocks follow the guard.
    pub added: isize,
}

/// The way from one number of rewrites in force to another.
#[derive(Debug, Clone, Copy)]
pub struct RemapChain<'a> {
    /// One for each rewrite that was made.
    pub remaps: &'a [Option<Remap>],
    pub from: usize,
    pub to: usize,
}

impl RemapChain<'_> {
    fn is_back(self) -> bool {
        self.to < self.from
    }

    /// In the order in which they are crossed.
    fn crossed(&self) -> Vec<&Remap> {
        let remaps = self.remaps.iter().take(self.from.max(self.to));
        let mut crossed = Vec::from_iter(remaps.skip(self.from.min(self.to)).flatten());
        if self.is_back() {
            crossed.reverse();
        }
        crossed
    }

    /// Going back, each part of a block that was split leads to that block.
    pub fn block(self, function: &str, block: BlockId) -> BlockId {
        let remaps = self.crossed().into_iter();
        (remaps.filter(|it| it.function == function)).fold(block, |block, remap| match block {
            _ if block <= remap.block => block,
            _ if self.is_back() => block
                .checked_add(-remap.added)
                .unwrap_or_default()
                .max(remap.block),
            _ => block.checked_add(remap.added).unwrap_or(block),
        })
    }

    pub fn context(self, text: &str) -> String {
        let (mut path, mut has_moved) = (ContextPath::parse(text), false);
        for remap in self.crossed() {
            let [before, after] = remap.sites;
            let (old, new) = match self.is_back() {
                true => (after, before),
                false => (before, after),
            };
            let mut caller = &path.top;
            for (site, callee) in &mut path.calls {
                if (caller, *site, &*callee) == (&remap.function, old, &remap.target) {
                    (*site, has_moved) = (new, true);
                }
                caller = callee;
            }
        }
        match has_moved {
            true => path.to_string(),
            false => text.to_owned(),
        }
    }

    /// The same blocks and contexts, as the other side numbers them.
    pub fn view(self, view: &View) -> View {
        let mut view = view.clone();
        if let Some(function) = view.function.clone().filter(|_| view.stage == Stage::Ran) {
            view.renumber_blocks(|block| Some(self.block(&function, block)));
        }
        view.rename_contexts(|context| Some(self.context(context)));
        view.after = self.to;
        view
    }
}

impl View {
    /// Forgets those that have no new position.
    pub fn renumber_blocks(&mut self, new: impl Fn(BlockId) -> Option<BlockId>) {
        self.block = self.block.and_then(&new);
        self.noted_block = self.noted_block.and_then(&new);
        self.folds.open = self.folds.open.iter().filter_map(|&it| new(it)).collect();
        self.folds.chosen.clear();
        // A block's edges go to its last part, and the picture around it changes.
        (self.edge, self.framing) = (None, None);
    }

    /// One that has no new name becomes the whole run.
    pub fn rename_contexts(&mut self, new: impl Fn(&str) -> Option<String>) {
        let against = self.against.iter_mut().map(|it| &mut it.context);
        for context in against.chain([&mut self.context, &mut self.flame_zoom]) {
            *context = context.as_deref().and_then(&new);
        }
    }

    /// Shows the block where a rewrite takes effect: in the graph, or else in the IR.
    pub fn turn_to_rewrite(&mut self, function: &str, block: BlockId, adds_blocks: bool) {
        self.turn_to_block(function, block);
        match adds_blocks {
            // Only the worker can tell how far the later blocks move.
            true => self.renumber_blocks(|it| (it <= block).then_some(it)),
            false => self.pane = Pane::Ir,
        }
    }

    /// Stays in the context if it is one of `function`, or goes up to one that is.
    pub fn turn_to_block(&mut self, function: &str, block: BlockId) {
        let context = match self.function.as_deref() == Some(function) {
            true => self.context.clone(),
            false => self.context.as_deref().and_then(|context| {
                let path = ContextPath::parse(context);
                let mut callers = (0..path.calls.len()).rev().map(|calls| path.up_to(calls));
                Some(callers.find(|it| it.function() == function)?.to_string())
            }),
        };
        self.turn_to_stage(Stage::Ran);
        self.turn_to(function.to_owned(), context);
        (self.block, self.chosen_in) = (Some(block), None);
    }
}

impl Link {
    /// Makes it follow those in force. The steps go on showing what they showed.
    pub fn add_rewrite(&mut self, rewrite: Rewrite) {
        let view = &mut self.view;
        // Any that could not be made give way.
        self.rewrites.truncate(view.after);
        for step in self.steps.iter_mut().filter(|it| it.after > view.after) {
            step.renumber_blocks(|_| None);
            step.after = view.after;
        }
        self.rewrites.push(rewrite);
        view.after = self.rewrites.len();
    }

    /// Takes back the last rewrite, in the steps too. `remaps` are those of the ones that were made.
    pub fn undo_rewrite(&mut self, remaps: &[Option<Remap>]) {
        self.rewrites.pop();
        let to = self.rewrites.len();
        for view in [&mut self.view].into_iter().chain(&mut self.steps) {
            let from = view.after;
            if from > remaps.len().max(to) {
                // Its positions are in a function that could not be made.
                view.renumber_blocks(|_| None);
            }
            if from > to {
                *view = RemapChain { remaps, from, to }.view(view);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use cranelift_entity::EntityRef;

    use super::*;

    fn remap(block: usize, added: isize, sites: [u32; 2]) -> Option<Remap> {
        Some(Remap {
            function: "f".into(),
            target: "g".into(),
            sites,
            block: BlockId::new(block),
            added,
        })
    }

    #[test]
    fn blocks_and_contexts_cross_several_rewrites_both_ways() {
        let remaps = &[remap(2, 3, [0, 5]), None, remap(6, 4, [1, 6])];
        let remap_chain = |from, to| RemapChain { remaps, from, to };
        let block = |chain: RemapChain, name, at| chain.block(name, BlockId::new(at)).index();
        assert_eq!(
            [1, 2, 3, 4].map(|it| block(remap_chain(0, 3), "f", it)),
            [1, 2, 6, 11]
        );
        assert_eq!(
            [2, 5, 6, 10, 11].map(|it| block(remap_chain(3, 0), "f", it)),
            [2, 2, 3, 3, 4]
        );
        assert_eq!(block(remap_chain(0, 3), "g", 4), 4);
        let [before, after] = ["m/0:g/0:f/0:g/0:f/1:g", "m/0:g/0:f/5:g/0:f/6:g"];
        assert_eq!(remap_chain(0, 3).context(before), after);
        assert_eq!(remap_chain(3, 0).context(after), before);
        assert_eq!(remap_chain(0, 3).context("f/0:h"), "f/0:h");
    }
}
