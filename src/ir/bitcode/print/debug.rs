//! Prints debug records, and the metadata that they and intrinsics take as arguments.

use super::metadata::Reference;
use super::{List, Print, Printer, list_of, when};
use crate::ir::bitcode::codes::{function, metadata};
use crate::ir::bitcode::fields::{Fields, Outcome};
use crate::ir::bitcode::locals::Record;
use crate::ir::bitcode::nodes::Node;

/// A node, which is spelled out if it is an expression or a list of values.
#[derive(Clone, Copy)]
pub struct Argument(pub u64);

impl Print for Argument {
    fn print(self, printer: &mut Printer) -> Outcome {
        let Some(Node::Record(code, operands)) = printer.small_node(self.0)? else {
            return Reference(self.0).print(printer);
        };
        match (code, &operands[..]) {
            (metadata::EXPRESSION, [_, elements @ ..]) => {
                printer.debug_expression(Fields(elements))
            }
            (metadata::ARGUMENT_LIST, values) => {
                put!(printer, "!DIArgList(", list_of(Reference, values), ")")
            }
            _ => Reference(self.0).print(printer),
        }
    }
}

impl Printer<'_> {
    pub(super) fn debug_record(&mut self, record: &Record) -> Outcome {
        let mut fields = self.locals.fields(record);
        let [location, subject] = fields.array()?.map(Argument);
        if record.code == function::DEBUG_LABEL {
            return put!(self, "#dbg_label(", subject, ", ", location, ")");
        }
        let expression = Argument(fields.take()?);
        let start = match record.code {
            function::DEBUG_DECLARE => "#dbg_declare(",
            function::DEBUG_DECLARE_VALUE => "#dbg_declare_value(",
            function::DEBUG_ASSIGN => "#dbg_assign(",
            _ => "#dbg_value(",
        };
        match record.code {
            function::DEBUG_PLAIN_VALUE => put!(self, start, self.operand(&mut fields)?),
            _ => put!(self, start, Argument(fields.take()?)),
        }?;
        put!(self, ", ", subject, ", ", expression, ", ")?;
        if record.code == function::DEBUG_ASSIGN {
            let [id, expression, address] = fields.array()?.map(Argument);
            put!(self, List([id, address, expression]), ", ")?;
        }
        put!(self, location, ")")
    }

    /// From an operation that has no name here, the rest are numbers, as IR allows.
    fn debug_expression(&mut self, mut elements: Fields) -> Outcome {
        put!(self, "!DIExpression(")?;
        while let Some((name, count)) = operation(elements.get(0)) {
            elements.take()?;
            put!(self, "DW_OP_", name)?;
            for position in 0..count {
                match (name, position, elements.take()?) {
                    ("LLVM_convert", 1, 5) => put!(self, ", DW_ATE_signed"),
                    ("LLVM_convert", 1, 7) => put!(self, ", DW_ATE_unsigned"),
                    ("LLVM_convert", 1, 8) => put!(self, ", DW_ATE_unsigned_char"),
                    (_, _, number) => put!(self, ", ", number),
                }?;
            }
            put!(self, when(!elements.is_empty(), ", "))?;
        }
        put!(self, List(elements.0.iter().copied()), ")")
    }
}

/// The name of a DWARF operation that LLVM emits, and how many operands it has.
fn operation(code: u64) -> Option<(&'static str, usize)> {
    Some(match code {
        0x06 => ("deref", 0),
        0x10 => ("constu", 1),
        0x11 => ("consts", 1),
        0x12 => ("dup", 0),
        0x14 => ("over", 0),
        0x16 => ("swap", 0),
        0x18 => ("xderef", 0),
        0x1a => ("and", 0),
        0x1b => ("div", 0),
        0x1c => ("minus", 0),
        0x1d => ("mod", 0),
        0x1e => ("mul", 0),
        0x1f => ("neg", 0),
        0x20 => ("not", 0),
        0x21 => ("or", 0),
        0x22 => ("plus", 0),
        0x23 => ("plus_uconst", 1),
        0x24 => ("shl", 0),
        0x25 => ("shr", 0),
        0x26 => ("shra", 0),
        0x27 => ("xor", 0),
        0x29 => ("eq", 0),
        0x2a => ("ge", 0),
        0x2b => ("gt", 0),
        0x2c => ("le", 0),
        0x2d => ("lt", 0),
        0x2e => ("ne", 0),
        0x30 => ("lit0", 0),
        0x94 => ("deref_size", 1),
        0x9f => ("stack_value", 0),
        0x1000 => ("LLVM_fragment", 2),
        0x1001 => ("LLVM_convert", 2),
        0x1002 => ("LLVM_tag_offset", 1),
        0x1003 => ("LLVM_entry_value", 1),
        0x1004 => ("LLVM_implicit_pointer", 0),
        0x1005 => ("LLVM_arg", 1),
        0x1006 => ("LLVM_extract_bits_sext", 2),
        0x1007 => ("LLVM_extract_bits_zext", 2),
        _ => return None,
    })
}
