//! A module and its top-level entities.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::bitcode::Bitcode;
use super::body::Body;
use super::bytes::end_of_line;
use super::decode::decode;
use super::function::{Declaration, Function, Linkage};
use super::guarantees::{BuildRecords, CounterGuarantees, Sampling};
use super::log::PassLog;
use super::syntax::{Lexer, Span, Token, TokenKind};
use super::text::Text;
use crate::syntax::SyntaxError;

#[derive(Debug, Default)]
pub struct Module {
    /// The name of the file that holds it.
    pub file: String,
    pub packaging: Packaging,
    /// All the file's modules, on the lines that they have there. Other lines may be left empty.
    /// Of bitcode it is only an outline, and [`Self::slice`] reaches the rest.
    pub text: Text,
    /// The part of the text that is this module.
    pub span: Span,
    pub source_filename: Vec<u8>,
    /// It is made of dumps of single functions, which refer to globals and metadata that it lacks.
    pub is_partial: bool,
    /// All of its file, if that follows a profile through the optimiser.
    pub passes: Option<Arc<PassLog>>,
    pub functions: Vec<Function>,
    pub declarations: Vec<Declaration>,
    /// The list of `!llvm.module.flags`, from after its `{` to the end of the statement.
    pub flags: Option<Span>,
    pub(super) aliases: HashMap<String, String>,
    /// What follows the brace of each `attributes #12 = { … }`, by its name.
    pub(super) attribute_groups: HashMap<String, Span>,
    /// The statement of each `%name = type …`.
    pub(super) named_types: Vec<Span>,
    pub(super) data_layout: String,
    pub triple: String,
    /// The statement of each global variable.
    pub(super) globals: Vec<Span>,
    /// What follows the `=` of each numbered metadata node, by ascending number.
    pub(super) nodes: Vec<(u32, Span)>,
    pub(super) build_records: BuildRecords,
    pub(super) guarantees: CounterGuarantees,
    pub(super) sampling: Option<Sampling>,
    pub(crate) note: Option<String>,
    pub(super) bitcode: Option<Box<Bitcode>>,
}

/// Where in its file a module's bitcode lies.
#[derive(Debug, Clone, Default)]
pub struct Packaging {
    pub member: Option<Member>,
    /// That of an object which also has machine code.
    pub section: Option<&'static str>,
}

/// A file in an archive.
#[derive(Debug, Clone)]
pub struct Member {
    pub name: String,
    /// As linkers give it: `libapp.a(main.o)`.
    pub full_name: String,
}

/// A span of some text, and the address of that text's first byte.
pub(super) struct Located<'a> {
    pub text: &'a str,
    pub span: Span,
    base: usize,
}

impl Module {
    /// What to show for it: the file's name, with its own if it is in an archive.
    pub fn name(&self) -> &str {
        (self.packaging.member.as_ref()).map_or(&self.file, |member| &member.full_name)
    }

    /// What people call it: its source's path, or its crate.
    pub fn label(&self) -> &str {
        match str::from_utf8(&self.source_filename) {
            Ok("" | "-" | "<stdin>" | "ld-temp.o" | "llvm-link") | Err(_) => self.name(),
            Ok(unit) if self.is_from_rustc() => unit.split('.').next().unwrap_or(unit),
            Ok(path) if path == self.file => self.name(),
            Ok(path) => path,
        }
    }

    /// The line that a wrapper puts after the module's ID, if the optimiser had finished with it.
    pub const OPTIMISED: &str = "; irheat: optimised with a profile\n";

    pub fn is_optimised(&self) -> bool {
        let mut lines = self.slice(self.span).trim_start().split_inclusive('\n');
        lines.nth(1) == Some(Self::OPTIMISED)
    }

    /// rustc calls a module `CRATE.HASH-cgu.N`.
    pub fn is_from_rustc(&self) -> bool {
        self.source_path().contains("-cgu.")
    }

    /// Which dump is used, if the file holds several, or what of it could not be read. It reads on from the file's name.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Its `source_filename`, as text.
    pub fn source_path(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.source_filename)
    }

    pub fn slice(&self, span: Span) -> &str {
        let found = self.locate(span);
        &found.text[found.span.range()]
    }

    pub fn tokens(&self, span: Span) -> Lexer<'_> {
        let found = self.locate(span);
        Lexer::new(found.text, found.span).moved_up(found.base)
    }

    /// As it is written, with its `@`.
    pub fn name_token(&self, function: &Function) -> Option<Token<'_>> {
        (self.tokens(function.header())).find(|it| it.kind == TokenKind::Global)
    }

    /// What a profile calls a function. A local one's name starts with that of its source file.
    pub fn pgo_name(&self, function: &Function) -> Vec<u8> {
        let name = self.name_token(function).map(Token::bytes);
        let file = (function.linkage == Linkage::Local).then_some(&*self.source_filename);
        pgo_name(&name.unwrap_or_default(), file)
    }

    /// Whether a part of its triple starts with one of these words.
    pub fn targets_any(&self, words: &str) -> bool {
        (self.triple.split('-')).any(|part| words.split(' ').any(|it| part.starts_with(it)))
    }

    /// `%0` may then be a type or a value, and only a full parser can tell which.
    pub fn has_numbered_types(&self) -> bool {
        let name = |&statement| self.tokens(statement).next();
        (self.named_types.iter().filter_map(name)).any(|it| it.number().is_some())
    }

    /// Whether a function of [`Linkage::Shared`] has this keyword, such as `weak`.
    pub fn has_linkage(&self, function: &Function, keyword: &str) -> bool {
        let header = self.tokens(function.header());
        let mut words = header.take_while(|it| it.kind != TokenKind::Global);
        function.linkage == Linkage::Shared && words.any(|word| word.text == keyword)
    }

    /// Whether the two were read from the same text or the same bitcode.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| {
            let bitcode = it.bitcode.as_ref().map(|it| it.bytes());
            (&it.text[it.span.range()], bitcode)
        });
        ours == theirs
    }

    /// Makes declarations of its other functions, so that no analysis spends time on them.
    pub fn extract(&mut self, symbol: &str) {
        let others = self.functions.extract_if(.., |it| it.name != symbol);
        self.declarations.extend(others.map(|it| Declaration {
            span: it.header(),
            name: it.name,
            guid: it.guid,
        }));
    }

    pub fn is_bitcode(&self) -> bool {
        self.bitcode.is_some()
    }

    /// A fault has its offset in the module's text, or for bitcode in the file.
    pub fn body<'a>(&self, function: &'a Function) -> Result<&'a Body, &'a SyntaxError> {
        let read = || {
            let code = self.code(function)?;
            let body = decode(code.text, code.span, function);
            let Some((bitcode, position)) = self.in_bitcode(function.span) else {
                return body;
            };
            let placed =
                |fault: SyntaxError| SyntaxError::new(bitcode.offset_of(position), fault.message);
            Ok(body.map_err(placed)?.moved_up(code.base))
        };
        function.body.get_or_init(read).as_ref()
    }

    /// About how many lines a function has. It decodes and prints nothing.
    pub fn line_count(&self, function: &Function) -> usize {
        match self.in_bitcode(function.span) {
            Some((bitcode, position)) => bitcode.size_of(position),
            None => self.slice(function.span).lines().count(),
        }
    }

    /// What lies between a function's braces.
    pub(super) fn code(&self, function: &Function) -> Result<Located<'_>, SyntaxError> {
        let Some((bitcode, position)) = self.in_bitcode(function.span) else {
            return Ok(self.locate(function.body_span()));
        };
        let whole = self.locate(bitcode.definition(position)?);
        let span = Span::new(end_of_line(whole.text.as_bytes(), 0), whole.span.end() - 1);
        Ok(Located { span, ..whole })
    }

    /// The position of the function that has just this span, if the module is bitcode.
    fn in_bitcode(&self, span: Span) -> Option<(&Bitcode, usize)> {
        let bitcode = (self.bitcode.as_deref()).filter(|_| span.start() < self.text.len())?;
        let found = (self.functions).binary_search_by_key(&span.start(), |it| it.span.start());
        let position = found.ok().filter(|&it| self.functions[it].span == span)?;
        Some((bitcode, position))
    }

    fn locate(&self, span: Span) -> Located<'_> {
        let definition =
            (self.in_bitcode(span)).and_then(|(it, position)| it.definition(position).ok());
        let span = definition.unwrap_or(span);
        let piece = (self.bitcode.as_ref()).and_then(|bitcode| bitcode.piece(span.start()));
        let (text, base) = piece.map_or((&*self.text, 0), |it| (&it.text, it.start));
        let span = Span::new(span.start() - base, span.end() - base);
        Located { text, span, base }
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

pub(super) fn pgo_name(symbol: &[u8], source_filename: Option<&[u8]>) -> Vec<u8> {
    let name = symbol.strip_prefix(b"\x01").unwrap_or(symbol);
    match source_filename {
        None => name.to_vec(),
        Some(b"") => [b"<unknown>;", name].concat(),
        Some(file) => [file, b";", name].concat(),
    }
}
