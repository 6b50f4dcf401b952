//! What forwarding needs to know of a module, outside the function at hand.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::attributes::{Promises, Signature};
use super::memory::Memory;
use super::target::Target;
use crate::ir::syntax::{DataLayout, Name, Symbols, TypeLayout};
use crate::ir::{Lexer, Module, Span, Token};

pub(super) struct Index<'a> {
    pub module: &'a Module,
    pub target: Target<'a>,
    pub types: RefCell<DataLayout<'a>>,
    symbols: Symbols<'a>,
    /// The attribute groups that let a function write nothing.
    reading_groups: Vec<&'a str>,
    /// These two are by the start of a symbol's header, which can be long.
    variables: RefCell<HashMap<usize, Option<Memory>>>,
    signatures: RefCell<HashMap<usize, Rc<Signature>>>,
}

impl<'a> Index<'a> {
    pub fn new(module: &'a Module) -> Self {
        let (mut layout, mut target) = ("", Target::default());
        let (mut definitions, mut reading_groups) = (HashMap::new(), Vec::new());
        for line in outer_lines(module).filter(|&it| module.slice(it).starts_with(['%', 't', 'a']))
        {
            let mut tokens = module.tokens(line);
            let (Some(first), Some(second), Some(third)) =
                (tokens.next(), tokens.next(), tokens.next())
            else {
                continue;
            };
            let string = || tokens.peek().map_or("", |it| it.text.trim_matches('"'));
            match (first.text, second.text, third.text) {
                ("target", "datalayout", _) => layout = string(),
                ("target", "triple", _) => target.triple = string(),
                ("attributes", group, _) => {
                    tokens.eat("{");
                    let only_reads = Promises::of_function(tokens, &[]).only_reads;
                    reading_groups.extend(only_reads.then_some(group));
                }
                (_, "=", "type") => {
                    let definition = module.tokens(Span::new(third.end(), module.span.end()));
                    definitions.insert(Name::from(first), definition);
                }
                _ => {}
            }
        }
        reading_groups.sort_unstable();
        Self {
            module,
            target,
            types: RefCell::new(DataLayout::new(layout, definitions)),
            symbols: Symbols::new(module),
            reading_groups,
            variables: RefCell::default(),
            signatures: RefCell::default(),
        }
    }

    pub fn layout(&self, tokens: Lexer<'a>) -> Option<TypeLayout> {
        self.types.borrow_mut().read(tokens)
    }

    pub fn variable(&self, name: Token) -> Option<Memory> {
        let header = self.symbols.get(name).filter(|it| !it.is_function)?.header;
        let mut known = self.variables.borrow_mut();
        *(known.entry(header.start())).or_insert_with(|| Memory::of_variable(self, header))
    }

    pub fn signature(&self, name: Token) -> Option<Rc<Signature>> {
        let header = self.symbols.get(name).filter(|it| it.is_function)?.header;
        let mut known = self.signatures.borrow_mut();
        let read = || Rc::new(Signature::of_header(self, header));
        Some(Rc::clone(known.entry(header.start()).or_insert_with(read)))
    }

    /// What the attributes of a function or a call promise for all its arguments.
    pub fn promises(&self, attributes: Lexer) -> Promises {
        Promises::of_function(attributes, &self.reading_groups)
    }
}

/// The [`lines`] that are in no function.
fn outer_lines(module: &Module) -> impl Iterator<Item = Span> {
    let spans = || module.functions.iter().map(|it| it.span);
    let starts = [module.span.start()]
        .into_iter()
        .chain(spans().map(Span::end));
    let ends = spans().map(Span::start).chain([module.span.end()]);
    (starts.zip(ends)).flat_map(|(start, end)| lines(module, Span::new(start, end)))
}

/// Each line that is not blank, without its indentation.
fn lines(module: &Module, span: Span) -> impl Iterator<Item = Span> {
    let mut next = span.start();
    module.slice(span).split('\n').filter_map(move |line| {
        let (end, length) = (next + line.len(), line.trim_start().len());
        next = end + 1;
        (length > 0).then(|| Span::new(end - length, end))
    })
}
