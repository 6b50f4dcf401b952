//! Prints metadata: tuples whole, and of debug info what leads to a line, a file and a name.

use std::ops::Range;

use super::values::{Operand, Value};
use super::{Print, Printer};
use crate::ir::bitcode::codes::metadata as code;
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome, index};
use crate::ir::bitcode::nodes::{Node, Nodes};
use crate::ir::bitcode::spelling::quoted;
use crate::ir::bitcode::types::TypeId;

/// A longer record is no value and no expression. It is not read for each mention to find that out.
const MOST_INLINE_BITS: u64 = 1 << 12;

/// What a field of a debug record holds. A node and a string are one more than their number, or 0.
#[derive(Clone, Copy)]
enum Field {
    Number,
    Node,
    Text,
    ChecksumKind,
}

/// A kind of debug info: its name, and the name, position and kind of some of its fields.
type Layout = (&'static str, &'static [(&'static str, usize, Field)]);

#[rustfmt::skip]
fn layout(code: u64) -> Option<Layout> {
    use Field::{ChecksumKind, Node, Number, Text};
    const OF_TYPE: &[(&str, usize, Field)] =
        &[("name", 2, Text), ("scope", 5, Node), ("file", 3, Node)];
    const OF_LOCAL: &[(&str, usize, Field)] =
        &[("name", 2, Text), ("scope", 1, Node), ("file", 3, Node), ("line", 4, Number)];
    Some(match code {
        code::FILE => ("DIFile", &[
            ("filename", 1, Text), ("directory", 2, Text), ("checksumkind", 3, ChecksumKind),
            ("checksum", 4, Text),
        ]),
        code::SUBPROGRAM => ("DISubprogram", &[
            ("name", 2, Text), ("linkageName", 3, Text), ("scope", 1, Node), ("file", 4, Node),
            ("line", 5, Number),
        ]),
        code::LEXICAL_BLOCK => ("DILexicalBlock", &[
            ("scope", 1, Node), ("file", 2, Node), ("line", 3, Number), ("column", 4, Number),
        ]),
        code::LEXICAL_BLOCK_FILE => ("DILexicalBlockFile", &[
            ("scope", 1, Node), ("file", 2, Node), ("discriminator", 3, Number),
        ]),
        code::NAMESPACE => ("DINamespace", &[("name", 2, Text), ("scope", 1, Node)]),
        code::MODULE => ("DIModule", &[("scope", 2, Node), ("name", 3, Text)]),
        code::COMMON_BLOCK => ("DICommonBlock", &[
            ("scope", 1, Node), ("name", 3, Text), ("file", 4, Node),
        ]),
        code::COMPOSITE_TYPE => ("DICompositeType", OF_TYPE),
        code::DERIVED_TYPE => ("DIDerivedType", OF_TYPE),
        code::LOCAL_VARIABLE => ("DILocalVariable", OF_LOCAL),
        code::LABEL => ("DILabel", OF_LOCAL),
        _ => return None,
    })
}

/// A mention of a node. Strings and values have no numbers in text, so they are spelled out.
#[derive(Clone, Copy)]
pub struct Reference(pub u64);

impl Print for Reference {
    fn print(self, printer: &mut Printer) -> Outcome {
        match printer.small_node(self.0)? {
            Some(Node::String(text)) => put!(printer, "!", quoted(text.iter().copied())),
            Some(Node::Record(code::VALUE, operands)) => {
                let [of_type, value] = Fields(&operands).array()?;
                let (of_type, value) = (TypeId(of_type), Value(value));
                put!(printer, Operand { of_type, value })
            }
            _ => put!(printer, "!", self.0),
        }
    }
}

impl<'a> Printer<'a> {
    fn nodes_with(&self, number: u64) -> &'a Nodes {
        match number < self.tables.nodes.numbers().end {
            true => &self.tables.nodes,
            false => &self.locals.nodes,
        }
    }

    fn node(&self, number: u64) -> Outcome<Node<'a>> {
        self.nodes_with(number).get(&self.tables.bytes, number)
    }

    pub(super) fn small_node(&self, number: u64) -> Outcome<Option<Node<'a>>> {
        match self.nodes_with(number).extent(number) {
            Some(bits) if bits.end.saturating_sub(bits.start) > MOST_INLINE_BITS => Ok(None),
            _ => self.node(number).map(Some),
        }
    }

    /// Each with `separator` before it.
    pub(super) fn attachments(&mut self, separator: &str, attachments: &[[u64; 2]]) -> Outcome {
        for &[kind, node] in attachments {
            let kind = self.tables.attachment_kinds.get(&kind);
            let kind = kind.filter(|_| self.nodes_with(node).extent(node).is_some());
            let kind = kind.ok_or(Flaw::Expected("an attachment that the module defines"))?;
            put!(self, separator, kind.as_str(), " !", node)?;
        }
        Ok(())
    }

    /// Prints what defines a node, and says where it lies. `None` if it is flawed or of no use.
    pub fn node_text(&mut self, number: u64) -> Option<Range<usize>> {
        let start = Some(self.text.len()).filter(|&start| start < self.room)?;
        self.node_definition(number).ok()?;
        Some(start..self.text.len()).filter(|range| !range.is_empty())
    }

    pub(super) fn node_definition(&mut self, number: u64) -> Outcome {
        let locations = number.checked_sub(self.locals.nodes.numbers().end);
        if let Some(&location) = locations.and_then(|it| self.locals.locations.get(index(it))) {
            return self.location(location);
        }
        let Node::Record(code, operands) = self.node(number)? else {
            return Ok(());
        };
        let mut fields = Fields(&operands);
        // Reading counts as work, however little of it is printed.
        self.room = self.room.saturating_sub(fields.0.len());
        match code {
            code::TUPLE | code::DISTINCT_TUPLE => {
                put!(self, "!{")?;
                self.separated(fields.0, |printer, member| match member.checked_sub(1) {
                    Some(member) => Reference(member).print(printer),
                    None => put!(printer, "null"),
                })?;
                put!(self, "}")
            }
            code::LOCATION => {
                let [_, line, column, scope, inlined_at] = fields.array()?;
                self.location([line, column, scope.wrapping_add(1), inlined_at])
            }
            _ => layout(code).map_or(Ok(()), |layout| self.debug_info(layout, fields)),
        }
    }

    fn location(&mut self, fields: [u64; 4]) -> Outcome {
        const FIELDS: &[(&str, usize, Field)] = &[
            ("line", 0, Field::Number),
            ("column", 1, Field::Number),
            ("scope", 2, Field::Node),
            ("inlinedAt", 3, Field::Node),
        ];
        self.debug_info(("DILocation", FIELDS), Fields(&fields))
    }

    fn debug_info(&mut self, (name, layout): Layout, fields: Fields) -> Outcome {
        put!(self, "!", name, "(")?;
        let read = |&(name, at, kind)| (name, kind, fields.get(at));
        let all = layout.iter().map(read);
        let present = all.filter(|&(_, kind, value)| value != 0 || matches!(kind, Field::Number));
        self.separated(present, |printer, (name, kind, value)| {
            put!(printer, name, ": ")?;
            match kind {
                Field::Number => put!(printer, value),
                Field::ChecksumKind => match value {
                    1 => put!(printer, "CSK_MD5"),
                    2 => put!(printer, "CSK_SHA1"),
                    3 => put!(printer, "CSK_SHA256"),
                    _ => put!(printer, value),
                },
                Field::Node => put!(printer, "!", value - 1),
                Field::Text => match printer.small_node(value - 1)? {
                    Some(Node::String(text)) => put!(printer, quoted(text.iter().copied())),
                    _ => Err(Flaw::Expected("a string")),
                },
            }
        })?;
        put!(self, ")")
    }
}
