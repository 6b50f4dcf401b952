//! What is known so far of the dump that is being read.

use crate::ir::log::chatter::is_like_ir;
use crate::ir::log::dump::Dump;
use crate::ir::syntax::Span;

/// The text from one banner or module header to the next.
#[derive(Default)]
pub(super) struct Section<'a> {
    pub dump: Dump<'a>,
    pub has_banner: bool,
    /// A banner or a module's ID shows that LLVM printed it.
    pub is_printed: bool,
    pub has_entities: bool,
    pub has_first_node: bool,
    /// The first line that is neither IR nor a known message. No more of a module may follow.
    pub stray: Option<usize>,
    /// The lines from that one on, while all of them may be the syntax of a newer LLVM.
    pub novel: Option<Span>,
}

impl<'a> Section<'a> {
    /// Functions, loops or machine code, and no module around them.
    pub fn holds_fragments(&self) -> bool {
        self.has_banner && !self.dump.is_module
    }

    pub fn is_bare_id(&self) -> bool {
        self.dump.is_module && !self.has_entities
    }

    pub fn extend(&mut self, line: Span) {
        let is_first = self.dump.span.range().is_empty();
        let first = if is_first { line } else { self.dump.span };
        self.dump.span = Span::new(first.start(), line.end());
    }

    /// Each function among fragments is a dump of its own.
    pub fn into_dumps(mut self) -> Vec<Dump<'a>> {
        let may_be_ir = |it: &str| is_like_ir(it) || it.starts_with([' ', '}']) || it.is_empty();
        if let Some(novel) = self.novel
            && let code = &self.dump.text[novel.range()]
            && code.lines().all(may_be_ir)
        {
            self.extend(novel);
        }
        if !self.holds_fragments() {
            return Vec::from_iter(self.has_entities.then_some(self.dump));
        }
        let functions = std::mem::take(&mut self.dump.functions);
        let single = |span| Dump {
            span,
            functions: vec![span],
            ..self.dump.clone()
        };
        functions.into_iter().map(single).collect()
    }
}
