//! Prints types.

use super::{List, Print, Printer, when};
use crate::ir::bitcode::fields::{Flaw, Outcome};
use crate::ir::bitcode::types::{Float, Struct, Type, TypeId};

impl Print for TypeId {
    fn print(self, printer: &mut Printer) -> Outcome {
        let word = match printer.tables.types.get(self)? {
            Type::Pointer(0) => "ptr",
            Type::Void => "void",
            Type::Label => "label",
            Type::Metadata => "metadata",
            Type::Token => "token",
            Type::Word(word) => word,
            Type::Float(Float::Half) => "half",
            Type::Float(Float::Brain) => "bfloat",
            Type::Float(Float::Single) => "float",
            Type::Float(Float::Double) => "double",
            Type::Float(Float::Extended) => "x86_fp80",
            Type::Float(Float::Quad) => "fp128",
            Type::Float(Float::DoubleDouble) => "ppc_fp128",
            Type::Struct(Struct {
                name: Some(name), ..
            }) => name,
            Type::Integer(width) => return put!(printer, "i", *width),
            Type::Byte(width) => return put!(printer, "b", *width),
            other => return printer.nested(|printer| printer.compound_type(other)),
        };
        word.print(printer)
    }
}

impl Printer<'_> {
    fn compound_type(&mut self, compound: &Type) -> Outcome {
        match compound {
            Type::Pointer(space) => put!(self, "ptr addrspace(", *space, ")"),
            Type::Array(length, element) => put!(self, "[", *length, " x ", *element, "]"),
            Type::Vector(lanes, element) => {
                let scale = when(lanes.is_scalable, "vscale x ");
                put!(self, "<", scale, lanes.count, " x ", *element, ">")
            }
            Type::Struct(it) => self.braced(it, List(it.fields.iter().copied())),
            Type::Function(it) => {
                put!(self, it.result, " (", List(it.parameters.iter().copied()))?;
                self.ellipsis(it.is_variadic, it.parameters.len())?;
                put!(self, ")")
            }
            Type::Target(name, types, numbers) => {
                put!(self, "target(", name.as_str())?;
                types.iter().try_for_each(|&it| put!(self, ", ", it))?;
                numbers.iter().try_for_each(|&it| put!(self, ", ", it))?;
                put!(self, ")")
            }
            Type::Unknown(code) => Err(Flaw::Unknown("a type", *code)),
            _ => Ok(()),
        }
    }

    /// The members of a struct's type, or of a constant of that type.
    pub(super) fn braced(&mut self, of_type: &Struct, members: impl Print) -> Outcome {
        let space = when(!of_type.fields.is_empty(), " ");
        put!(self, when(of_type.is_packed, "<"), "{", space, members)?;
        put!(self, space, "}", when(of_type.is_packed, ">"))
    }

    /// Ends a list of this many parameters.
    pub(super) fn ellipsis(&mut self, is_variadic: bool, count: usize) -> Outcome {
        put!(self, when(is_variadic && count > 0, ", "))?;
        when(is_variadic, "...").print(self)
    }
}
