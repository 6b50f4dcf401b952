//! Prints what opening a module needs: its symbols, with empty bodies and few initialisers.

use super::values::{Typed, Value};
use super::{Print, Printer, list_of, words};
use crate::ir::bitcode::constants::Content;
use crate::ir::bitcode::fields::Outcome;
use crate::ir::bitcode::globals::{Global, Kind};
use crate::ir::bitcode::locals::Locals;
use crate::ir::bitcode::spelling::quoted;
use crate::ir::bitcode::tables::Definition;
use crate::ir::instrumentation::LABEL_PREFIX;
use crate::syntax::SyntaxError;

/// The attachments that are asked for without a function's body.
const SPELLED_OUT: [&str; 2] = ["!prof", "!guid"];

impl Printer<'_> {
    /// A flaw that belongs to no function is placed at `start`.
    pub fn outline(&mut self, start: usize) -> Result<(), SyntaxError> {
        self.all_but_definitions().map_err(|flaw| flaw.at(start))?;
        let tables = self.tables;
        (tables.definitions.iter()).try_for_each(|definition| self.stub(definition))
    }

    fn all_but_definitions(&mut self) -> Outcome {
        let tables = self.tables;
        let source_filename = quoted(tables.source_filename.iter().copied());
        put!(self, "source_filename = ", source_filename, "\n")?;
        for global in &tables.globals {
            match global.kind {
                Kind::Function(function) if function.is_defined => continue,
                Kind::Function(_) => self.header("declare ", global)?,
                _ => self.variable_or_alias(global)?,
            }
            put!(self, "\n")?;
        }
        for (&group, words) in &tables.attributes.groups {
            let words = words.join(" ");
            put!(self, "attributes #", group, " = { ", words, " }\n")?;
        }
        let lists = [
            ("module.flags", &tables.nodes.flags),
            ("pseudo_probe_desc", &tables.nodes.probe_descriptors),
        ];
        for (name, nodes) in lists.into_iter().filter(|it| !it.1.is_empty()) {
            let nodes = list_of(|node| format!("!{node}"), nodes);
            put!(self, "!llvm.", name, " = !{", nodes, "}\n")?;
        }
        Ok(())
    }

    fn variable_or_alias(&mut self, global: &Global) -> Outcome {
        let name = self.tables.names.get(&global.name);
        let keyword = match global.kind {
            Kind::Alias(_) => " alias ",
            Kind::Resolved(_) => " ifunc ",
            Kind::Variable { is_constant, .. } if is_constant => " constant ",
            _ => " global ",
        };
        let linkage = words::linkage(global.linkage).trim_end();
        let address = words::unnamed_address(global.unnamed_address);
        put!(self, "@", name, " = ", linkage, address, keyword)?;
        self.type_in_header(global.content)?;
        let is_wanted = |&value: &Value| match self.content(value) {
            Some(Content::Integer(_)) => true,
            Some(Content::Bytes(_)) => name.trim_start_matches('"').starts_with(LABEL_PREFIX),
            _ => false,
        };
        match global.kind {
            Kind::Alias(target) | Kind::Resolved(target) => {
                put!(self, ", ")?;
                self.excuse("ptr poison", |printer| Typed(target).print(printer))
            }
            Kind::Variable { initializer, .. } => {
                let value = initializer.map(Value).filter(is_wanted);
                value.map_or(Ok(()), |value| put!(self, " ", value))
            }
            Kind::Function(_) => Ok(()),
        }
    }

    /// A node's number means something only inside its function, so the few here are inline.
    fn stub(&mut self, definition: &Definition) -> Result<(), SyntaxError> {
        let tables = self.tables;
        let wanted = definition.attachments.iter().filter_map(|[kind, node]| {
            let kind = tables.attachment_kinds.get(kind)?.as_str();
            SPELLED_OUT.contains(&kind).then_some((kind, *node))
        });
        let wanted: Vec<(&str, u64)> = wanted.take(SPELLED_OUT.len()).collect();
        let mut locals = Locals::default();
        if !wanted.is_empty() {
            locals.nodes = definition.nodes(tables)?;
        }
        let mut inner = Printer::new(tables, &locals, self.room);
        inner.text = std::mem::take(&mut self.text);
        let mut print = || {
            inner.header("define ", &tables.globals[definition.global])?;
            for &(kind, node) in &wanted {
                put!(&mut inner, " ", kind, " ")?;
                inner.excuse("!{}", |printer| printer.node_definition(node))?;
            }
            put!(&mut inner, " {\n}\n")
        };
        let outcome = print().map_err(|flaw| flaw.at(definition.start.offset()));
        (self.text, self.room) = (inner.text, inner.room);
        outcome
    }

    /// The constants that globals are given, one to a line. They can name functions.
    pub fn initializers(&mut self) -> Outcome {
        for global in &self.tables.globals {
            let values = match &global.kind {
                Kind::Variable { initializer, .. } => std::slice::from_ref(initializer),
                Kind::Function(function) => &function.constants,
                Kind::Alias(target) | Kind::Resolved(target) => &[Some(*target)],
            };
            for &value in values.iter().flatten() {
                put!(self, Value(value), "\n")?;
            }
        }
        Ok(())
    }
}
