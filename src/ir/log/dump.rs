//! One printing of a module or a function, and what can be told of it without opening it.

use super::banner::Moment;
use crate::ir::define::name_and_linkage;
use crate::ir::function::Linkage;
use crate::ir::instrumentation::{Instrumentation, Owner, label_in_code, lowered_counters};
use crate::ir::syntax::{Lexer, Span, Token};

#[derive(Debug, Clone, Default)]
pub(super) struct Dump<'a> {
    pub text: &'a str,
    pub moment: Moment<'a>,
    /// Where its banner is, or else its first line.
    pub heading: usize,
    pub span: Span,
    /// How many lines before it have started or ended a compilation.
    pub job: usize,
    pub is_module: bool,
    pub source_filename: Option<Token<'a>>,
    pub functions: Vec<Span>,
    pub aliases: Vec<&'a str>,
}

/// How far instrumentation has come. Within a compilation it only advances.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stage {
    Plain,
    Counted,
    Lowered,
}

impl<'a> Dump<'a> {
    pub fn code(&self) -> &'a str {
        &self.text[self.span.range()]
    }

    pub fn definitions(&self) -> impl Iterator<Item = (Token<'a>, Linkage)> {
        (self.functions.iter()).filter_map(|&span| self.definition(span))
    }

    fn definition(&self, function: Span) -> Option<(Token<'a>, Linkage)> {
        name_and_linkage(&mut Lexer::new(self.text, function))
    }

    /// The name of its first function, as it is written.
    pub fn function_name(&self) -> &'a str {
        self.definitions().next().map_or("", |(name, _)| name.text)
    }

    /// Asks each function in turn.
    fn ask<T>(&self, question: impl Fn(Owner, Span) -> T) -> impl Iterator<Item = T> {
        self.functions.iter().filter_map(move |&span| {
            let (name, linkage) = self.definition(span)?;
            let name = &name.name();
            let label = label_in_code(name, linkage, self.text, span);
            let label = label.as_deref();
            Some(question(Owner { name, label }, span))
        })
    }

    /// That of the first function that has any.
    fn instrumentation(&self) -> Instrumentation {
        let mut each = self.ask(|owner, span| owner.instrumentation(self.text, span));
        (each.find(|&it| it != Instrumentation::None)).unwrap_or(Instrumentation::None)
    }

    pub fn stage(&self) -> Stage {
        match self.instrumentation() {
            Instrumentation::None => Stage::Plain,
            Instrumentation::Contextual | Instrumentation::Classic(_) => Stage::Counted,
            Instrumentation::Lowered => Stage::Lowered,
        }
    }

    pub fn is_contextual(&self) -> bool {
        self.instrumentation() == Instrumentation::Contextual
    }

    /// What a single function's counters say of its file and its code. No pass changes that.
    pub fn fingerprint(&self, stage: Stage) -> Option<(String, u64)> {
        let (text, (_, linkage)) = (self.text, self.definitions().next()?);
        let mut answers = self.ask(|owner, span| match (stage, linkage) {
            (Stage::Counted, _) => {
                let (global, hash) = owner.first_counter(text, span)?;
                Some((global.text.to_owned(), hash))
            }
            (Stage::Lowered, Linkage::Local) => {
                Some((lowered_counters(owner.name, text, span)?, 0))
            }
            _ => None,
        });
        answers.next()?
    }

    pub fn has_guids(&self) -> bool {
        let first_line = |span: &Span| self.text[span.range()].lines().next();
        (self.functions.iter().filter_map(first_line)).any(|line| line.contains("!guid "))
    }

    /// Whether the bodies are the same, but for how metadata and attribute groups are numbered.
    pub fn has_bodies_of(&self, other: &Self) -> bool {
        self.body_tokens().eq(other.body_tokens())
    }

    fn body_tokens(&self) -> impl Iterator<Item = &'a str> {
        let tokens = self.functions.iter().flat_map(|span| {
            let (_, body) = self.text[span.range()].split_once('\n').unwrap_or_default();
            Lexer::whole(body)
        });
        (tokens.map(|token| token.text)).filter(|text| !text.starts_with(['!', '#']))
    }
}
