//! Finds the values that an instruction's record refers to, and prints them.

use super::{Print, Printer};
use crate::ir::bitcode::constants::{Constant, Content};
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome, index};
use crate::ir::bitcode::globals::Global;
use crate::ir::bitcode::types::TypeId;

/// Printed without its type.
#[derive(Debug, Clone, Copy)]
pub struct Value(pub u64);

/// Printed with its type.
#[derive(Debug, Clone, Copy)]
pub struct Operand {
    pub of_type: TypeId,
    pub value: Value,
}

/// A value whose type is known already, printed with it.
#[derive(Debug, Clone, Copy)]
pub struct Typed(pub u64);

/// A block, printed with its type.
#[derive(Debug, Clone, Copy)]
pub struct Label(pub u64);

enum Place<'a> {
    Global(&'a Global),
    Constant(&'a Constant),
    /// Its position among the function's values.
    Local(usize),
}

impl Print for Value {
    fn print(self, printer: &mut Printer) -> Outcome {
        let (tables, locals) = (printer.tables, printer.locals);
        match printer.place(self) {
            Place::Global(global) => put!(printer, "@", tables.names.get(&global.name)),
            Place::Constant(constant) => printer.nested(|printer| printer.constant(constant)),
            Place::Local(position) => put!(printer, "%", locals.value_name(position)?),
        }
    }
}

impl Print for Operand {
    fn print(self, printer: &mut Printer) -> Outcome {
        put!(printer, self.of_type, " ", self.value)
    }
}

impl Print for Typed {
    fn print(self, printer: &mut Printer) -> Outcome {
        let value = Value(self.0);
        put!(printer, printer.type_of(value)?, " ", value)
    }
}

impl Print for Label {
    fn print(self, printer: &mut Printer) -> Outcome {
        put!(printer, "label %", printer.locals.label(self.0)?)
    }
}

impl<'a> Printer<'a> {
    #[inline]
    fn place(&self, value: Value) -> Place<'a> {
        let (tables, locals) = (self.tables, self.locals);
        let Some(position) = index(value.0).checked_sub(tables.globals.len()) else {
            return Place::Global(&tables.globals[index(value.0)]);
        };
        let Some(position) = position.checked_sub(tables.constants.len()) else {
            return Place::Constant(&tables.constants[position]);
        };
        let among_constants = position.checked_sub(locals.parameters.len());
        match among_constants.and_then(|it| locals.constants.get(it)) {
            Some(constant) => Place::Constant(constant),
            None => Place::Local(position),
        }
    }

    /// `None` unless the value is a constant.
    pub(super) fn content(&self, value: Value) -> Option<&'a Content> {
        match self.place(value) {
            Place::Constant(constant) => Some(&constant.content),
            _ => None,
        }
    }

    pub(super) fn type_of(&self, value: Value) -> Outcome<TypeId> {
        let found = match self.place(value) {
            Place::Global(global) => Some(&global.pointer),
            Place::Constant(constant) => Some(&constant.of_type),
            Place::Local(position) => (self.locals.parameters.get(position))
                .or_else(|| self.results.get(position - self.first_result())),
        };
        (found.copied()).ok_or(Flaw::Expected("a value that is defined before this"))
    }

    fn first_result(&self) -> usize {
        self.locals.parameters.len() + self.locals.constants.len()
    }

    /// The position of the next result among the function's values.
    pub(super) fn next_position(&self) -> usize {
        self.first_result() + self.results.len()
    }

    fn next_number(&self) -> u64 {
        self.tables.value_count() + self.next_position() as u64
    }

    /// An instruction counts back from its own number, and wraps at 32 bits to count forward.
    pub(super) fn back(&self, distance: u64) -> Value {
        Value(self.next_number().wrapping_sub(distance) & u64::from(u32::MAX))
    }

    /// Takes a value whose type follows from the rest of the instruction.
    pub(super) fn value(&self, fields: &mut Fields) -> Outcome<Value> {
        Ok(self.back(fields.take()?))
    }

    /// Takes a value, and also its type if it is yet to be defined.
    pub(super) fn operand(&self, fields: &mut Fields) -> Outcome<Operand> {
        let value = self.value(fields)?;
        let of_type = match value.0 < self.next_number() {
            true => self.type_of(value)?,
            false => TypeId(fields.take()?),
        };
        Ok(Operand { of_type, value })
    }

    pub(super) fn operand_of(&self, of_type: TypeId, fields: &mut Fields) -> Outcome<Operand> {
        let value = self.value(fields)?;
        Ok(Operand { of_type, value })
    }
}
