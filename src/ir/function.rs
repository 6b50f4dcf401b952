//! A function's definition or declaration.

use std::sync::OnceLock;

use super::body::Body;
use super::syntax::Span;
use crate::guid::Guid;
use crate::syntax::SyntaxError;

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
    /// From `define` through the closing brace. In bitcode it stands for the whole definition, but
    /// the spans of the instructions lie elsewhere.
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
    /// All before the opening brace.
    pub fn header(&self) -> Span {
        Span::new(self.span.start(), self.suffix.end())
    }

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
