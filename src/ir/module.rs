//! A module and its top-level entities.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::body::Body;
use super::decode::decode;
use super::lexer::{Lexer, Span};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

#[derive(Debug, Default)]
pub struct Module {
    /// The name of the file that holds it.
    pub file: String,
    /// All the file's modules, each on its own lines. The file's other lines are left empty.
    pub text: Arc<str>,
    /// The part of the text that is this module.
    pub span: Span,
    pub source_filename: Vec<u8>,
    /// It is made of dumps of single functions, which refer to globals and metadata that it lacks.
    pub is_partial: bool,
    pub functions: Vec<Function>,
    pub declarations: Vec<Declaration>,
    /// The list of `!llvm.module.flags`, from after its `{` to the end of the statement.
    pub flags: Option<Span>,
    pub(super) aliases: HashMap<String, String>,
    /// The statement of each `attributes #12 = { … }`.
    pub(super) attribute_groups: Vec<Span>,
    /// The statement of each global variable.
    pub(super) globals: Vec<Span>,
    /// What follows the `=` of each numbered metadata node, by ascending number.
    pub(super) nodes: Vec<(u32, Span)>,
    pub(super) remark: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    /// Seen by this module alone.
    Local,
    /// One of several copies, of which the linker keeps any.
    Shared,
    Strong,
}

/// A function definition.
#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub guid: Guid,
    pub linkage: Linkage,
    /// From `define` through the closing brace.
    pub span: Span,
    /// From after the parameters to the opening brace: attributes and attachments.
    pub suffix: Span,
    /// The `@__profn_…` global that its classic counters name, where that is known.
    pub(super) label: Option<String>,
    /// What that global holds, if the module defines it.
    pub(super) profile_name: Option<String>,
    /// The number that the first unnamed block or value takes.
    pub(super) first_number: u32,
    pub(super) body: OnceLock<Result<Body, SyntaxError>>,
}

impl Function {
    /// Between the braces.
    pub(super) fn body_span(&self) -> Span {
        Span::new(self.suffix.end() + 1, self.span.end() - 1)
    }
}

#[derive(Debug)]
pub struct Declaration {
    pub name: String,
    pub guid: Guid,
    pub span: Span,
}

impl Module {
    /// Which dump is used, if the file holds several. It reads on from the file's name.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn tokens(&self, span: Span) -> Lexer<'_> {
        Lexer::new(&self.text, span)
    }

    pub fn body<'a>(&self, function: &'a Function) -> Result<&'a Body, &'a SyntaxError> {
        let body = function.body.get_or_init(|| decode(&self.text, function));
        body.as_ref()
    }

    /// The function that an alias stands for. Any other name stands for itself.
    pub fn resolve<'a>(&'a self, name: &'a str) -> &'a str {
        // The bound ends a cycle, which only malformed IR has.
        let chain = std::iter::successors(Some(name), |&name| {
            self.aliases.get(name).map(String::as_str)
        });
        chain.take(16).last().unwrap_or(name)
    }

    pub fn alias_names(&self) -> impl Iterator<Item = &str> {
        self.aliases.keys().map(String::as_str)
    }
}
