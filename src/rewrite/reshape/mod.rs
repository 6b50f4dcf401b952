//! Gives functions the blocks that LLVM adds for their counters, and makes room for new values.

mod blocks;
mod definitions;
mod names;

use std::collections::HashMap;

use super::renaming::Renaming;
use super::splice::Splice;
use crate::ir::{Body, Function, Module, Span};
use crate::pgo::instrumentation::Placed;
pub(super) use blocks::Filling;
use names::Names;

/// One function, and what it is to become.
pub(super) struct Change<'a> {
    pub function: &'a Function,
    pub body: &'a Body,
    pub placed: &'a Placed,
    /// The instructions that get a new value before them, ascending.
    pub new_values: Vec<usize>,
}

/// Every function's names are settled first, as a `blockaddress` may name a block from anywhere.
pub(super) struct Reshaper<'a> {
    changes: &'a [Change<'a>],
    /// For each change that adds anything.
    names: Vec<Option<Names>>,
    renaming: Renaming<'a>,
}

impl<'a> Reshaper<'a> {
    pub fn new(module: &'a Module, changes: &'a [Change<'a>]) -> Self {
        let (may_renumber, mut by_function) = (!module.has_numbered_types(), HashMap::new());
        let names = changes.iter().map(|change| {
            let adds_blocks = change.placed.parts.len() > change.body.blocks.len();
            let adds = adds_blocks || !change.new_values.is_empty();
            let mut names = adds.then(|| Names::new(module, change, may_renumber))?;
            by_function.insert(&*change.function.name, std::mem::take(&mut names.renamed));
            Some(names)
        });
        Self {
            changes,
            names: names.collect(),
            renaming: Renaming {
                module,
                by_function,
            },
        }
    }

    /// The name of the value that a change puts before this instruction.
    pub fn new_value(&self, change: usize, instruction: usize) -> Option<&str> {
        Some(self.names[change].as_ref()?.new_values.get(&instruction)?)
    }

    pub fn text(&self, change: usize, span: Span) -> String {
        self.renaming.text(self.changes[change].function, span)
    }

    /// `filling` is given a change and one of its new nodes. Call this once attachments are set,
    /// as new blocks go after them.
    pub fn apply(&self, splice: &mut Splice, filling: impl Fn(usize, usize) -> Filling) {
        for (index, change) in self.changes.iter().enumerate() {
            if let Some(names) = &self.names[index] {
                let editor = blocks::Editor {
                    module: self.renaming.module,
                    renaming: &self.renaming,
                    change,
                    graph: &change.placed.instrumented.graph,
                    names,
                    filling: &|node| filling(index, node),
                };
                editor.edit(splice);
            }
        }
        self.renaming.finish(splice);
    }
}
