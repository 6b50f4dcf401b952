//! Renames values and blocks. Unnamed ones are numbered in order, so adding or deleting one moves
//! those after it, and a `blockaddress` may name a block from anywhere in the module.

use std::collections::HashMap;

use super::splice::{Splice, edited, lines_with};
use crate::ir::{Function, Module, Span};

/// New names as operands, by the bare name or the number that each had.
pub(super) type Renamed = HashMap<String, String>;

pub(super) struct Renaming<'a> {
    pub module: &'a Module,
    pub by_function: HashMap<&'a str, Renamed>,
}

impl Renaming<'_> {
    /// The names to replace in `span`. Without the function that it lies in, only blocks' addresses.
    pub fn edits(&self, own: Option<&Function>, span: Span) -> Vec<(Span, &str)> {
        let edits = self.module.locals_in(span).filter_map(|(function, name)| {
            let renamed = match function {
                Some(function) => self.by_function.get(&*function.name())?,
                None => self.by_function.get(&*own?.name)?,
            };
            Some((name.span(), &**renamed.get(&*name.name())?))
        });
        edits.collect()
    }

    /// A piece of a function, with its values under their new names.
    pub fn text(&self, function: &Function, span: Span) -> String {
        edited(self.module, span, self.edits(Some(function), span))
    }

    /// Mends what refers to the functions' values from outside their own instructions.
    pub fn finish(&self, splice: &mut Splice) {
        let lines = lines_with(self.module, self.module.span, "blockaddress");
        for (old, new) in lines.into_iter().flat_map(|it| self.edits(None, it)) {
            splice.replace(old, new.to_owned());
        }
        splice.drop_use_list_orders();
    }
}
