//! Gives functions the blocks that LLVM adds for their counters, and makes room for new values.

mod blocks;
mod definitions;
mod names;
mod renaming;

use super::splice::Splice;
use crate::ir::{Body, Function, Module, Span};
use crate::pgo::instrumentation::Placed;
pub(super) use blocks::Filling;
use names::Names;
use renaming::Renaming;

/// One function, and what it is to become.
pub(super) struct Change<'a> {
    pub function: &'a Function,
    pub body: &'a Body,
    pub placed: &'a Placed,
    /// The instructions that get a new value before them, ascending.
    pub new_values: Vec<usize>,
}

/// Unnamed values and blocks are numbered in order, so each new one renumbers those after it. Every
/// function's numbers are settled first, as a `blockaddress` may name a block from anywhere.
pub(super) struct Reshaper<'a> {
    module: &'a Module,
    changes: &'a [Change<'a>],
    renaming: Renaming<'a>,
}

impl<'a> Reshaper<'a> {
    /// The changes are in the order of the module's functions.
    pub fn new(module: &'a Module, changes: &'a [Change<'a>]) -> Self {
        let may_renumber = !has_numbered_types(module);
        let names = changes.iter().map(|change| {
            let adds_blocks = change.placed.parts.len() > change.body.blocks.len();
            (adds_blocks || !change.new_values.is_empty())
                .then(|| (change.function, Names::new(module, change, may_renumber)))
        });
        Self {
            module,
            changes,
            renaming: Renaming::new(module, names.collect()),
        }
    }

    /// The name of the value that a change puts before this instruction.
    pub fn new_value(&self, change: usize, instruction: usize) -> Option<&str> {
        self.renaming.names(change)?.new_value(instruction)
    }

    /// A piece of a changed function, with its values under their new names.
    pub fn text(&self, change: usize, span: Span) -> String {
        self.renaming.text(change, span)
    }

    /// `filling` is given a change and one of its new nodes. Call this once attachments are set,
    /// as new blocks go after them.
    pub fn apply(&self, splice: &mut Splice, filling: impl Fn(usize, usize) -> Filling) {
        for (index, change) in self.changes.iter().enumerate() {
            if let Some(names) = self.renaming.names(index) {
                let editor = blocks::Editor {
                    module: self.module,
                    renaming: &self.renaming,
                    index,
                    change,
                    names,
                    filling: &|node| filling(index, node),
                };
                editor.edit(splice);
            }
        }
        self.renaming.mend_the_rest(splice);
    }
}

/// `%0` may then be a type or a value, and only a full parser can tell which.
fn has_numbered_types(module: &Module) -> bool {
    module.slice(module.span).lines().any(|line| {
        let rest = line.strip_prefix('%').unwrap_or_default();
        rest.split_once('=').is_some_and(|(number, rest)| {
            number.trim().parse::<u32>().is_ok() && rest.trim_start().starts_with("type")
        })
    })
}
