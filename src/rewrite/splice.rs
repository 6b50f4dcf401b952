//! Edits to a module's text, and the metadata nodes that they add.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use memchr::memmem;

use crate::ir::{Attachment, Instruction, Module, Span, Text};

#[derive(Clone)]
pub(super) struct Splice<'a> {
    module: &'a Module,
    edits: Vec<(Span, Box<str>)>,
    new_nodes: String,
    references: HashMap<String, String>,
    /// The starts of the attachments whose `!prof` is set.
    profiled: HashSet<usize>,
}

impl<'a> Splice<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            edits: Vec::new(),
            new_nodes: String::new(),
            references: HashMap::new(),
            profiled: HashSet::new(),
        }
    }

    pub fn replace(&mut self, span: Span, text: String) {
        self.edits.push((span, text.into()));
    }

    pub fn insert(&mut self, position: usize, text: String) {
        self.replace(Span::new(position, position), text);
    }

    /// Deletes a statement, and its line too if that holds nothing else.
    pub fn delete_line(&mut self, span: Span) {
        let text = &self.module.text;
        let before = text[..span.start()].trim_end_matches([' ', '\t']);
        let after = text[span.end()..].trim_start_matches([' ', '\t']);
        let whole = match before.ends_with('\n') && after.starts_with('\n') {
            true => Span::new(before.len(), text.len() - after.len() + 1),
            false => span,
        };
        self.replace(whole, String::new());
    }

    /// Each `uselistorder` lists every use of a value, and so does not outlast an edit.
    pub fn drop_use_list_orders(&mut self) {
        for line in lines_with(self.module, self.module.span, "uselistorder") {
            let text = self.module.slice(line);
            let first_word = text.split_whitespace().next();
            if matches!(first_word, Some("uselistorder" | "uselistorder_bb")) && text.contains('{')
            {
                self.delete_line(line);
            }
        }
    }

    /// The reference, such as `!12`, to a new node with these operands.
    pub fn node(&mut self, operands: String) -> String {
        let number = self.module.next_node_number() + self.references.len() as u64;
        let reference = self.references.entry(operands).or_insert_with_key(|key| {
            // Writing to a `String` cannot fail.
            let _ = writeln!(self.new_nodes, "!{number} = !{{{key}}}");
            format!("!{number}")
        });
        reference.clone()
    }

    pub fn append_line(&mut self, line: &str) {
        self.new_nodes.extend([line, "\n"]);
    }

    /// Sets the `!prof` among the attachments in `span`, unless an earlier call has. `separator`
    /// goes before a new one.
    pub fn set_profile(&mut self, span: Span, separator: &str, operands: String) {
        if self.profiled.insert(span.start()) {
            self.attach(span, separator, "!prof", operands);
        }
    }

    /// Sets the attachment of a kind such as `!guid` among those in `span`.
    pub fn attach(&mut self, span: Span, separator: &str, kind: &str, operands: String) {
        let reference = self.node(operands);
        match self.module.attachment(span, kind) {
            Some(Attachment { value, .. }) => self.replace(value, reference),
            None => {
                let end = span.start() + self.module.slice(span).trim_end().len();
                self.insert(end, format!("{separator}{kind} {reference}"));
            }
        }
    }

    pub fn finish(self) -> String {
        self.seal().pieces().collect()
    }

    pub fn seal(mut self) -> Spliced {
        // An insertion goes before what starts at its place, and an edit inside another is dropped.
        (self.edits).sort_by_key(|(it, _)| (it.start(), it.end() > it.start(), Reverse(it.end())));
        let mut end = 0;
        self.edits.retain(|(span, _)| {
            let is_outside = span.start() >= end;
            end = end.max(span.end());
            is_outside
        });
        Spliced {
            text: self.module.text.clone(),
            span: self.module.span,
            edits: self.edits,
            new_nodes: self.new_nodes,
        }
    }
}

/// An edited module, which can be written out with no second copy of its text.
#[derive(Debug)]
pub struct Spliced {
    text: Text,
    span: Span,
    /// In order.
    edits: Vec<(Span, Box<str>)>,
    new_nodes: String,
}

impl Spliced {
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        let kept = |from: usize, to: usize| &self.text[from..to];
        let mut position = self.span.start();
        let edits = self.edits.iter().flat_map(move |(edited, replacement)| {
            let before = kept(
                std::mem::replace(&mut position, edited.end()),
                edited.start(),
            );
            [before, &**replacement]
        });
        let last = self
            .edits
            .last()
            .map_or(self.span.start(), |(edited, _)| edited.end());
        edits.chain([kept(last, self.span.end()), "\n", &self.new_nodes])
    }
}

/// An instruction's attachment of this kind, with its comma, to put on another. Empty if it has none.
pub(super) fn copied_attachment(module: &Module, instruction: &Instruction, kind: &str) -> String {
    let found = module.attachment(instruction.attachments(), kind);
    found.map_or_else(String::new, |it| {
        format!(", {kind} {}", module.slice(it.value))
    })
}

/// The text of `span`, with parts of it replaced.
pub(super) fn edited(module: &Module, span: Span, mut edits: Vec<(Span, &str)>) -> String {
    edits.sort_by_key(|(part, _)| part.start());
    let (mut text, mut position) = (String::new(), span.start());
    for (part, replacement) in edits {
        let kept = Span::new(position.min(part.start()), part.start());
        text.extend([module.slice(kept), replacement]);
        position = part.end();
    }
    text + module.slice(Span::new(position, span.end()))
}

pub(super) fn lines_with(module: &Module, span: Span, word: &str) -> Vec<Span> {
    let (text, mut lines, mut end) = (module.slice(span), Vec::new(), 0);
    while let Some(offset) = memmem::find(&text.as_bytes()[end..], word.as_bytes()) {
        let found = end + offset;
        let start = text[..found].rfind('\n').map_or(0, |it| it + 1);
        end = text[found..].find('\n').map_or(text.len(), |it| found + it);
        lines.push(Span::new(span.start() + start, span.start() + end));
    }
    lines
}
