//! Replaces an alloca that is only a copy of constant memory by that memory, as InstCombine's
//! `visitAllocaInst` does.
//!
//! `plan` finds the copies in a function. It asks `source` whether the memory can stand in for the
//! alloca, and follows the alloca's `uses`. Only a plan that is complete reaches `edit`.

mod edit;
mod index;
mod memory;
mod obstacle;
mod plan;
mod role;
mod source;
mod spaces;
mod target;
mod uses;
mod walk;

use std::cell::OnceCell;

use memchr::memmem;

pub use obstacle::Miss;

use crate::ir::{Function, Module};
use crate::syntax::SyntaxError;
use edit::Editor;
use index::Index;
use plan::Survey;

/// An alloca that constant memory is copied into.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// As it is written, with its `%`.
    pub alloca: String,
    /// How many allocas come before it in the function.
    pub position: usize,
    /// The global, argument or value that is copied from, and any offset into it.
    pub source: String,
    /// `None` if the copy's length is not a constant.
    pub bytes: Option<u64>,
    /// The instruction that copies.
    pub copy: usize,
    /// `None` if it can be forwarded.
    pub miss: Option<Miss>,
}

/// Reads what it needs of a module once, for all its functions.
pub struct Forwarder<'a> {
    module: &'a Module,
    index: OnceCell<Index<'a>>,
    editor: Editor<'a>,
}

impl<'a> Forwarder<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            index: OnceCell::new(),
            editor: Editor::new(module),
        }
    }

    /// In the order of the allocas.
    pub fn candidates(&mut self, function: &'a Function) -> Result<Vec<Candidate>, SyntaxError> {
        self.forward(function, |_| false)
    }

    /// Forwards the chosen ones that have no obstacle, and gives all as they were before. A
    /// function is edited once at most.
    pub fn forward(
        &mut self,
        function: &'a Function,
        is_chosen: impl Fn(&Candidate) -> bool,
    ) -> Result<Vec<Candidate>, SyntaxError> {
        let code = self.module.slice(function.span).as_bytes();
        let mentions = |word: &str| memmem::find(code, word.as_bytes()).is_some();
        if !(mentions("@llvm.memcpy") || mentions("@llvm.memmove")) || !mentions("alloca") {
            return Ok(Vec::new());
        }
        let body = self.module.body(function).map_err(Clone::clone)?;
        let index = self.index.get_or_init(|| Index::new(self.module));
        let Some(Survey { uses, findings }) = plan::survey(index, function, body) else {
            return Ok(Vec::new());
        };
        let chosen = findings.iter().filter(|(it, _)| is_chosen(it));
        let plans: Vec<_> = chosen.filter_map(|(_, plan)| plan.as_ref()).collect();
        self.editor.apply(function, &uses, &plans);
        Ok(findings.into_iter().map(|(it, _)| it).collect())
    }

    /// The module's new text.
    pub fn finish(self) -> String {
        self.editor.finish()
    }
}
