//! The pass that opens a module: finds its top-level entities.

use std::collections::HashSet;

use super::bytes::end_of_line;
use super::define::define;
use super::entity::{Entity, classify, numbered_node};
use super::function::{Declaration, Linkage};
use super::guarantees::COMMENT;
use super::module::{Module, pgo_name};
use super::statement::{cut_off, statement};
use super::syntax::{Lexer, Span, Token, TokenKind};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// Reads the entities of `module.span`, which holds IR alone. The module's `source_filename`
/// stands unless the text has one.
pub(super) fn scan(module: Module) -> Result<Module, SyntaxError> {
    let (text, span) = (module.text.clone(), module.span);
    let mut scanner = Scanner {
        text: &text[..span.end()],
        module,
        names: Vec::new(),
        source_filename: None,
    };
    let mut position = span.start();
    while position < span.end() {
        position = scanner.read(position)? + 1;
    }
    scanner.finish()
}

struct Scanner<'a> {
    text: &'a str,
    module: Module,
    /// Each function's name, as it is written.
    names: Vec<Token<'a>>,
    source_filename: Option<Token<'a>>,
}

impl<'a> Scanner<'a> {
    /// Reads the entity that starts on this line, and returns the end of its last line.
    #[inline(never)]
    fn read(&mut self, start: usize) -> Result<usize, SyntaxError> {
        let bytes = self.text.as_bytes();
        if bytes[start] == b'\n' {
            return Ok(start);
        }
        let line_end = end_of_line(bytes, start);
        // A node that the next one follows at once needs no search for its end.
        if let Some((number, length)) = numbered_node(&bytes[start..line_end])
            && let [b')' | b'}', b'\n', next @ ..] = &bytes[line_end - 1..]
            && numbered_node(next).is_some()
        {
            let node = Span::new(start + length, line_end);
            self.module.nodes.push((number, node));
            return Ok(line_end);
        }
        let end = match classify(&self.text[start..line_end]) {
            Entity::Comment if self.text[start..].starts_with(COMMENT) => {
                (self.module.build_records.comments).push(Span::new(start, line_end));
                line_end
            }
            Entity::ModuleId | Entity::Comment => line_end,
            // The log's reader has let it in as syntax that is new.
            Entity::Chatter => statement(self.text, start).end,
            Entity::Define => {
                let (name, function) = define(self.text, start)?;
                let end = function.span.end();
                self.names.push(name);
                self.module.functions.push(function);
                end
            }
            entity => self.simple_entity(entity, start)?,
        };
        Ok(end_of_line(bytes, end))
    }

    fn simple_entity(&mut self, entity: Entity, start: usize) -> Result<usize, SyntaxError> {
        let extent = statement(self.text, start);
        let span = Span::new(start, extent.end);
        let code = &self.text[span.range()];
        let is_finished = match entity {
            Entity::Metadata => code.ends_with([')', '}', '"']),
            _ => !code.ends_with([',', '=']),
        };
        if !extent.is_balanced || !is_finished {
            return Err(cut_off(start, "the rest of this line"));
        }
        let mut tokens = Lexer::new(self.text, span);
        match entity {
            Entity::SourceFilename => self.source_filename = tokens.nth(2),
            Entity::Declare => self.declare(span),
            Entity::Global => {
                self.module.globals.push(span);
                self.alias(tokens);
            }
            Entity::Attributes | Entity::Other => self.other(tokens, span),
            Entity::Metadata => self.metadata(tokens, span.end()),
            _ => {}
        }
        Ok(extent.end)
    }

    fn other(&mut self, mut tokens: Lexer<'a>, span: Span) {
        let words = [(); 4].map(|()| tokens.next().map_or("", |it| it.text));
        let (module, string) = (&mut self.module, || words[3].trim_matches('"').to_owned());
        match words {
            ["target", "datalayout", ..] => module.data_layout = string(),
            ["target", "triple", ..] => module.triple = string(),
            ["attributes", name, "=", "{"] => {
                let list = Span::new(tokens.position(), span.end());
                module.attribute_groups.insert(name.to_owned(), list);
            }
            [_, "=", "type", _] => module.named_types.push(span),
            _ => {}
        }
    }

    fn declare(&mut self, span: Span) {
        let mut tokens = Lexer::new(self.text, span);
        if let Some(name) = tokens.find(|token| token.kind == TokenKind::Global) {
            self.module.declarations.push(Declaration {
                name: name.name().into_owned(),
                guid: Guid::of(&pgo_name(&name.bytes(), None)),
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
        } else {
            let records = &mut self.module.build_records;
            let list = Span::new(tokens.position(), end);
            match name.text {
                "!llvm.dbg.cu" => records.units = Some(list),
                "!llvm.commandline" => records.command_lines = Some(list),
                "!llvm.ident" => records.compilers = Some(list),
                _ => {}
            }
        }
    }

    fn finish(mut self) -> Result<Module, SyntaxError> {
        let mut seen = HashSet::new();
        if let Some(name) = self.names.iter().find(|name| !seen.insert(name.text)) {
            let expected = format!("expected only one definition of {}", name.text);
            return Err(SyntaxError::new(name.start, expected));
        }
        let module = &mut self.module;
        module.nodes.sort_by_key(|&(number, _)| number);
        // A dump of single functions names no source file, and leaves their metadata out.
        if let Some(name) = self.source_filename {
            module.source_filename = name.bytes().into_owned();
            if !module.is_bitcode() {
                module.check_references()?;
            }
        }
        for (index, name) in self.names.iter().enumerate() {
            let function = &module.functions[index];
            let scope = (function.linkage == Linkage::Local).then_some(&*module.source_filename);
            let attached = module.attached_guid(function.suffix);
            module.functions[index].guid =
                attached.unwrap_or_else(|| Guid::of(&pgo_name(&name.bytes(), scope)));
        }
        module.read_build_records();
        module.read_counter_labels();
        if self.source_filename.is_none() {
            module.infer_counter_labels();
        }
        Ok(self.module)
    }
}
