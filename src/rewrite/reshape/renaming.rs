//! Finds every mention of a value or a block whose name has changed.

use std::collections::HashMap;

use super::names::Names;
use crate::ir::{Function, Module, Span, TokenKind};
use crate::rewrite::splice::{Splice, edited, lines_with};

pub(super) struct Renaming<'a> {
    module: &'a Module,
    /// For each change that adds anything.
    names: Vec<Option<(&'a Function, Names)>>,
    by_function: HashMap<&'a str, usize>,
}

impl<'a> Renaming<'a> {
    pub fn new(module: &'a Module, names: Vec<Option<(&'a Function, Names)>>) -> Self {
        let indexed = names.iter().enumerate();
        let by_function = indexed.filter_map(|(index, it)| Some((&*it.as_ref()?.0.name, index)));
        Self {
            module,
            by_function: by_function.collect(),
            names,
        }
    }

    pub fn names(&self, change: usize) -> Option<&Names> {
        self.names[change].as_ref().map(|(_, names)| names)
    }

    /// The tokens to replace in `span`, which lies in the function that has the names `own`.
    pub fn edits<'b>(&'b self, own: Option<&'b Names>, span: Span) -> Vec<(Span, &'b str)> {
        let (mut tokens, mut edits) = (self.module.tokens(span), Vec::new());
        while let Some(mut token) = tokens.next() {
            let mut names = own;
            if token.text == "blockaddress"
                && tokens.eat("(")
                && let Some([function, label]) = tokens.items().as_deref()
            {
                let change = self.by_function.get(&*function.last.name());
                (names, token) = (change.and_then(|&it| self.names(it)), label.last);
            }
            if token.kind == TokenKind::Local
                && let Some(new) = names.and_then(|it| it.renamed.get(&*token.name()))
            {
                edits.push((token.span(), new.as_str()));
            }
        }
        edits
    }

    pub fn text(&self, change: usize, span: Span) -> String {
        edited(self.module, span, self.edits(self.names(change), span))
    }

    /// Mends the addresses of blocks outside the functions that changed.
    pub fn mend_the_rest(&self, splice: &mut Splice) {
        let whole = self.module.span;
        let changed = self.names.iter().flatten().map(|it| it.0.span);
        let mut start = whole.start();
        for function in changed.chain([Span::new(whole.end(), whole.end())]) {
            for line in lines_with(
                self.module,
                Span::new(start, function.start()),
                "blockaddress",
            ) {
                for (old, new) in self.edits(None, line) {
                    splice.replace(old, new.to_owned());
                }
            }
            start = function.end();
        }
        splice.drop_use_list_orders();
    }
}
