//! Prints constants that are data.

use itertools::Itertools;

use super::values::{Typed, Value};
use super::{List, Print, Printer, number};
use crate::ir::bitcode::codes::constant as code;
use crate::ir::bitcode::constants::{Constant, Content};
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome, signed};
use crate::ir::bitcode::spelling::quoted;
use crate::ir::bitcode::types::{Type, TypeId};

/// A longer vector is spelled out, so that the work for each mention stays in step with its text.
const MOST_SPLAT_LANES: usize = 256;

/// An element of an array or a vector of plain numbers, with its type.
#[derive(Clone, Copy)]
struct Element(TypeId, u64);

impl Print for Element {
    fn print(self, printer: &mut Printer) -> Outcome {
        put!(printer, self.0, " ")?;
        printer.scalar(self.0, [self.1, 0])
    }
}

/// The lanes that a shuffle picks. Unlike other vectors, it is never shortened to a `splat`.
pub struct Mask(pub Value);

impl Print for Mask {
    fn print(self, printer: &mut Printer) -> Outcome {
        let of_type = printer.type_of(self.0)?;
        put!(printer, of_type, " ")?;
        match printer.content(self.0) {
            Some(Content::Record(code::DATA, lanes)) => {
                let lane = printer.tables.types.scalar(of_type);
                printer.members(of_type, lanes.iter().map(|&bits| Element(lane, bits)))
            }
            _ => self.0.print(printer),
        }
    }
}

impl Printer<'_> {
    pub(super) fn constant(&mut self, constant: &Constant) -> Outcome {
        let (types, of_type) = (&self.tables.types, constant.of_type);
        let (code, operands) = match &constant.content {
            Content::Integer(value) => {
                return self.number(of_type, |it, lane| it.scalar(lane, [*value as u64, 0]));
            }
            Content::Bytes(bytes) => return put!(self, "c", quoted(bytes.iter().copied())),
            Content::Record(code, operands) => (*code, &**operands),
        };
        let is_splat = || {
            types.lanes(of_type).is_some()
                && operands.len() <= MOST_SPLAT_LANES
                && operands.iter().all_equal()
        };
        let first = Fields(operands).get(0);
        match code {
            code::UNDEF => put!(self, "undef"),
            code::POISON => put!(self, "poison"),
            code::NULL => match types.get(of_type)? {
                Type::Integer(_) | Type::Byte(_) | Type::Float(_) => self.scalar(of_type, [0, 0]),
                Type::Pointer(_) => put!(self, "null"),
                Type::Token => put!(self, "none"),
                _ => put!(self, "zeroinitializer"),
            },
            code::FLOAT => {
                let words = [first, Fields(operands).get(1)];
                self.number(of_type, |it, lane| it.scalar(lane, words))
            }
            code::WIDE_INTEGER => self.number(of_type, |printer, lane| {
                let (Type::Integer(width) | Type::Byte(width)) = types.get(lane)? else {
                    return Err(Flaw::Expected("an integer's type"));
                };
                let words = operands.iter().map(|&word| signed(word).cast_unsigned());
                number::wide(words.collect(), *width).print(printer)
            }),
            code::DATA => {
                let element = types.member(of_type, 0)?;
                match is_splat() {
                    true => put!(self, "splat (", Element(element, first), ")"),
                    false => self.members(of_type, operands.iter().map(|&it| Element(element, it))),
                }
            }
            code::AGGREGATE if self.is_number(Value(first)) && is_splat() => {
                put!(self, "splat (", Typed(first), ")")
            }
            code::AGGREGATE => self.members(of_type, operands.iter().copied().map(Typed)),
            _ => self.expression(code, of_type, Fields(operands)),
        }
    }

    pub(super) fn is_number(&self, value: Value) -> bool {
        matches!(
            self.content(value),
            Some(Content::Integer(_) | Content::Record(code::FLOAT | code::WIDE_INTEGER, _))
        )
    }

    /// A number that has a vector's type is in all its lanes.
    fn number(
        &mut self,
        of_type: TypeId,
        print: impl FnOnce(&mut Self, TypeId) -> Outcome,
    ) -> Outcome {
        let lane = self.tables.types.scalar(of_type);
        if lane == of_type {
            return print(self, lane);
        }
        put!(self, "splat (", lane, " ")?;
        print(self, lane)?;
        put!(self, ")")
    }

    fn scalar(&mut self, of_type: TypeId, [first, second]: [u64; 2]) -> Outcome {
        match self.tables.types.get(of_type)? {
            Type::Integer(1) => ["false", "true"][first as usize & 1].print(self),
            Type::Integer(width) | Type::Byte(width) => {
                number::narrow(first.cast_signed(), *width).print(self)
            }
            Type::Float(format) => number::float(*format, first, second).print(self),
            Type::Unknown(code) => Err(Flaw::Unknown("a type", *code)),
            _ => Err(Flaw::Expected("a number's type")),
        }
    }

    fn members(&mut self, of_type: TypeId, members: impl Iterator<Item: Print>) -> Outcome {
        match self.tables.types.get(of_type)? {
            Type::Struct(it) => self.braced(it, List(members)),
            Type::Vector(..) => put!(self, "<", List(members), ">"),
            _ => put!(self, "[", List(members), "]"),
        }
    }
}
