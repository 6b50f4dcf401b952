//! The one pass that opens a file: finds its modules and their top-level entities.

use std::sync::{Arc, OnceLock};

use super::lexer::{Lexer, Span, Token, TokenKind, end_of_line};
use super::module::{Declaration, Function, Linkage, Module};
use super::statement::{closing_brace, statement};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

const MODULE_ID: &str = "; ModuleID = ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entity {
    ModuleId,
    SourceFilename,
    Define,
    Declare,
    Global,
    Metadata,
    Attributes,
    Other,
    Comment,
    /// Not IR: a warning, say, on the stream that the IR was printed to.
    Chatter,
}

fn classify(line: &str) -> Entity {
    if line.starts_with(MODULE_ID) {
        return Entity::ModuleId;
    }
    let mut tokens = Lexer::new(line, Span::new(0, line.len()));
    let Some(first) = tokens.next() else {
        return Entity::Comment;
    };
    let second = tokens.next().map_or("", |token| token.text);
    let names_function = || line.contains('@') && line.contains('(');
    match (first.kind, first.text, second) {
        (_, "source_filename", "=") => Entity::SourceFilename,
        (_, "define", _) if names_function() => Entity::Define,
        (_, "declare", _) if names_function() => Entity::Declare,
        (TokenKind::Global, _, "=") => Entity::Global,
        (TokenKind::Metadata, _, "=") => Entity::Metadata,
        (TokenKind::Local, _, "=") if tokens.eat("type") => Entity::Other,
        (_, "target", "datalayout" | "triple") | (_, "module", "asm") => Entity::Other,
        (_, "attributes", group) if group.starts_with('#') => Entity::Attributes,
        (_, "uselistorder" | "uselistorder_bb", _) => Entity::Other,
        (_, "^", _) if tokens.eat("=") => Entity::Other,
        (_, comdat, _) if comdat.starts_with('$') && line.contains("= comdat") => Entity::Other,
        _ => Entity::Chatter,
    }
}

/// Whether any line of the text starts a module or a function.
pub fn is_ir(text: &str) -> bool {
    text.lines().map(classify).any(|entity| {
        matches!(
            entity,
            Entity::ModuleId | Entity::SourceFilename | Entity::Define | Entity::Declare
        )
    })
}

/// Opens each module of a file. Lines that are not IR may stand before and after a module.
pub fn read_modules(file: &str, text: &str) -> Result<Vec<Module>, SyntaxError> {
    if u32::try_from(text.len()).is_err() {
        return Err(SyntaxError::new(0, "expected less than 4 GiB of IR"));
    }
    let text: Arc<str> = text.into();
    let mut modules = Vec::new();
    let mut scanner = Scanner::new(file, &text);
    let mut position = 0;
    while position < text.len() {
        let line_end = end_of_line(text.as_bytes(), position);
        let entity = classify(&text[position..line_end]);
        if scanner.is_ended_by(entity) {
            modules.push(scanner.finish()?);
            scanner = Scanner::new(file, &text);
        }
        let end = scanner.read(entity, Span::new(position, line_end))?;
        position = end_of_line(text.as_bytes(), end) + 1;
    }
    modules.push(scanner.finish()?);
    Ok(modules)
}

struct Scanner<'a> {
    text: &'a str,
    module: Module,
    /// Each function's name, as bytes: its GUID needs them, and metadata that comes later.
    names: Vec<Token<'a>>,
    source_filename: Option<Token<'a>>,
    start: Option<usize>,
    end: usize,
    has_entities: bool,
    /// The first line that is not IR, since the module's last entity.
    chatter: Option<usize>,
}

impl<'a> Scanner<'a> {
    fn new(file: &str, text: &'a Arc<str>) -> Self {
        let module = Module {
            file: file.to_owned(),
            text: Arc::clone(text),
            ..Module::default()
        };
        Self {
            text,
            module,
            names: Vec::new(),
            source_filename: None,
            start: None,
            end: 0,
            has_entities: false,
            chatter: None,
        }
    }

    fn is_ended_by(&self, entity: Entity) -> bool {
        match entity {
            Entity::ModuleId => self.has_entities,
            Entity::SourceFilename => self.source_filename.is_some(),
            _ => false,
        }
    }

    /// Reads the entity that starts on this line, and returns where it ends.
    fn read(&mut self, entity: Entity, line: Span) -> Result<usize, SyntaxError> {
        match entity {
            Entity::Chatter if self.has_entities => {
                self.chatter.get_or_insert(line.start());
            }
            Entity::Chatter => self.start = None,
            Entity::ModuleId | Entity::Comment if self.chatter.is_none() => {
                self.start.get_or_insert(line.start());
                self.end = line.end();
            }
            Entity::ModuleId | Entity::Comment => {}
            _ => {
                self.refuse_chatter()?;
                self.start.get_or_insert(line.start());
                self.has_entities = true;
                let end = match entity {
                    Entity::Define => self.define(line.start())?,
                    _ => self.simple_entity(entity, line)?,
                };
                self.end = end_of_line(self.text.as_bytes(), end);
                return Ok(end);
            }
        }
        Ok(line.end())
    }

    fn refuse_chatter(&self) -> Result<(), SyntaxError> {
        let expected = "expected a definition, a declaration or metadata; if several compiler \
                        jobs printed to this file at once, run one at a time";
        match self.chatter {
            Some(offset) => Err(SyntaxError::new(offset, expected)),
            None => Ok(()),
        }
    }

    fn simple_entity(&mut self, entity: Entity, line: Span) -> Result<usize, SyntaxError> {
        let extent = statement(self.text, line.start());
        let span = Span::new(line.start(), extent.end);
        if !extent.is_balanced || self.text[..extent.end].ends_with([',', '=']) {
            let expected = "expected the rest of this line; the file may be cut off";
            return Err(SyntaxError::new(line.start(), expected));
        }
        let mut tokens = Lexer::new(self.text, span);
        match entity {
            Entity::SourceFilename => self.source_filename = tokens.nth(2),
            Entity::Declare => self.declare(span),
            Entity::Global => {
                self.module.globals.push(span);
                self.alias(tokens);
            }
            Entity::Attributes => self.module.attribute_groups.push(span),
            Entity::Metadata => self.metadata(tokens, span.end()),
            _ => {}
        }
        Ok(extent.end)
    }

    fn declare(&mut self, span: Span) {
        let mut tokens = Lexer::new(self.text, span);
        if let Some(name) = tokens.find(|token| token.kind == TokenKind::Global) {
            self.module.declarations.push(Declaration {
                name: name.name().into_owned(),
                guid: guid_of(&name.bytes(), None),
                span,
            });
        }
    }

    fn alias(&mut self, mut tokens: Lexer<'a>) {
        let name = tokens.next();
        let kind = tokens.find(|token| matches!(token.text, "alias" | "global" | "constant"));
        if let Some(name) = name
            && kind.is_some_and(|kind| kind.text == "alias")
            && let Some(target) = tokens.find(|token| token.kind == TokenKind::Global)
        {
            let (name, target) = (name.name().into_owned(), target.name().into_owned());
            self.module.aliases.insert(name, target);
        }
    }

    fn metadata(&mut self, mut tokens: Lexer<'a>, end: usize) {
        let Some(name) = tokens.next() else { return };
        tokens.eat("=");
        if let Some(number) = name.number() {
            let node = Span::new(tokens.position(), end);
            self.module.nodes.push((number, node));
        } else if name.text == "!llvm.module.flags" && tokens.eat("!") && tokens.eat("{") {
            self.module.flags = Some(Span::new(tokens.position(), end));
        }
    }

    fn define(&mut self, start: usize) -> Result<usize, SyntaxError> {
        let mut tokens = Lexer::new(self.text, Span::new(start, self.text.len()));
        let expected = |what: &str| SyntaxError::new(start, format!("expected {what}"));
        let mut linkage = Linkage::Strong;
        let name = loop {
            let token = tokens.next().ok_or_else(|| expected("a function's name"))?;
            match token.text {
                "internal" | "private" => linkage = Linkage::Local,
                "linkonce" | "linkonce_odr" | "weak" | "weak_odr" | "available_externally" => {
                    linkage = Linkage::Shared;
                }
                _ if token.kind == TokenKind::Global => break token,
                _ => {}
            }
        };
        let parameters = tokens.eat("(").then(|| tokens.items()).flatten();
        let parameters = parameters.ok_or_else(|| expected("a list of parameters"))?;
        let first_number = parameters.iter().fold(0u32, |next, parameter| {
            let (first, last) = (parameter.first, parameter.last);
            let has_name = last.kind == TokenKind::Local && last.start != first.start;
            match last.number() {
                Some(number) if has_name => number.saturating_add(1),
                _ if has_name || last.text == "..." => next,
                _ => next.saturating_add(1),
            }
        });
        let suffix_start = tokens.position();
        let open = opening_brace(tokens).ok_or_else(|| expected("`{` and a function's body"))?;
        let close = closing_brace(self.text.as_bytes(), open).ok_or_else(|| {
            expected("`}` to close the function that starts here; the file may be cut off")
        })?;
        self.names.push(name);
        self.module.functions.push(Function {
            name: name.name().into_owned(),
            guid: Guid(0),
            linkage,
            span: Span::new(start, close + 1),
            suffix: Span::new(suffix_start, open),
            label: None,
            first_number,
            body: OnceLock::new(),
        });
        Ok(close + 1)
    }

    fn finish(mut self) -> Result<Module, SyntaxError> {
        // What is left of a function whose first line is damaged or cut short is not chatter.
        let is_remnant = |line: &str| line.trim() == "}" || line.starts_with("define ");
        if let Some(offset) = self.chatter
            && (self.text[offset..].lines())
                .take_while(|line| !line.starts_with(MODULE_ID))
                .any(is_remnant)
        {
            self.refuse_chatter()?;
        }
        let start = self.start.unwrap_or(self.end);
        let module = &mut self.module;
        module.span = Span::new(start, self.end);
        module.nodes.sort_by_key(|&(number, _)| number);
        module.source_filename = match self.source_filename {
            Some(name) => name.bytes().into_owned(),
            None => module.file.clone().into_bytes(),
        };
        // A dump of single functions names no source file, and leaves their metadata out.
        if self.source_filename.is_some() {
            module.check_references()?;
        }
        for (index, name) in self.names.iter().enumerate() {
            let function = &module.functions[index];
            let scope = (function.linkage == Linkage::Local).then_some(&*module.source_filename);
            let attached = module.attached_guid(function.suffix);
            module.functions[index].guid =
                attached.unwrap_or_else(|| guid_of(&name.bytes(), scope));
        }
        module.read_counter_labels();
        Ok(self.module)
    }
}

/// Skips the braces of prefix data and of inline metadata.
fn opening_brace(mut tokens: Lexer) -> Option<usize> {
    let mut constants_ahead = 0;
    loop {
        let token = tokens.next()?;
        match token.text {
            "define" | "declare" => return None,
            "!" => constants_ahead = 1,
            "prefix" | "prologue" if tokens.peek()?.kind == TokenKind::Open => constants_ahead = 2,
            "{" if constants_ahead == 0 => return Some(token.start),
            _ if token.kind == TokenKind::Open => {
                tokens.items()?;
                constants_ahead = (constants_ahead - 1).max(0);
            }
            _ if token.kind != TokenKind::Word || token.text == "zeroinitializer" => {
                constants_ahead = 0;
            }
            _ => {}
        }
    }
}

fn guid_of(name: &[u8], source_filename: Option<&[u8]>) -> Guid {
    let name = name.strip_prefix(b"\x01").unwrap_or(name);
    match source_filename {
        None => Guid::of(name),
        Some(b"") => Guid::of(&[b"<unknown>;", name].concat()),
        Some(file) => Guid::of(&[file, b";", name].concat()),
    }
}
