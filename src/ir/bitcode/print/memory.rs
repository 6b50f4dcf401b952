//! Prints the instructions that work on memory and addresses.

use super::values::{Operand, Value};
use super::words::{self, Opcode};
use super::{List, Print, Printer, when};
use crate::ir::bitcode::constants::Content;
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome, index};
use crate::ir::bitcode::types::{Struct, Type, TypeId};

/// A flag in the code of an `atomicrmw`'s operation.
const ELEMENTWISE: u64 = 1 << 5;

/// One more than the exponent, or 0 if there is none.
struct Alignment(u64);

impl Print for Alignment {
    fn print(self, printer: &mut Printer) -> Outcome {
        match self.0 {
            0 => Ok(()),
            code @ ..=64 => put!(printer, ", align ", 1u64 << (code - 1)),
            _ => Err(Flaw::Expected("an alignment below 2^64")),
        }
    }
}

/// An ordering, and the scope in which it holds.
struct Atomicity([u64; 2]);

impl Print for Atomicity {
    fn print(self, printer: &mut Printer) -> Outcome {
        let [ordering, scope] = self.0;
        let scope = printer.tables.sync_scopes.get(index(scope));
        if let Some(name) = scope.filter(|&name| name != "\"\"") {
            put!(printer, " syncscope(", name.as_str(), ")")?;
        }
        put!(printer, " ", words::ordering(ordering)?)
    }
}

fn volatile(flag: u64) -> &'static str {
    when(flag != 0, "volatile ")
}

impl Printer<'_> {
    pub(super) fn alloca(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let [allocated, count_type, count, flags] = fields.array()?;
        let space = fields.take().unwrap_or(self.tables.stack_space);
        put!(self, "alloca ", when(flags >> 5 & 1 == 1, "inalloca "))?;
        put!(self, when(flags >> 7 & 1 == 1, "swifterror "))?;
        put!(self, TypeId(allocated))?;
        let (types, of_type, value) = (&self.tables.types, TypeId(count_type), Value(count));
        let is_one = matches!(self.content(value), Some(Content::Integer(1)));
        if *types.get(of_type)? != Type::Integer(32) || !is_one {
            put!(self, ", ", Operand { of_type, value })?;
        }
        // The alignment outgrew its five bits, and goes on above the flags.
        put!(self, Alignment(flags & 0x1f | flags >> 3 & 0xe0))?;
        if space != 0 {
            put!(self, ", addrspace(", space, ")")?;
        }
        types.find(&Type::Pointer(space))
    }

    pub(super) fn address(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let [flags, source] = fields.array()?;
        let (types, base) = (&self.tables.types, self.operand(fields)?);
        let opcode = Opcode("getelementptr", flags);
        put!(self, opcode, " ", TypeId(source), ", ", base)?;
        let mut lanes = types.lanes(base.of_type);
        while !fields.is_empty() {
            let offset = self.operand(fields)?;
            put!(self, ", ", offset)?;
            lanes = lanes.or(types.lanes(offset.of_type));
        }
        types.spread(types.scalar(base.of_type), lanes)
    }

    pub(super) fn load(&mut self, is_atomic: bool, fields: &mut Fields) -> Outcome<TypeId> {
        let pointer = self.operand(fields)?;
        let [result, alignment, flag] = fields.array()?;
        put!(self, "load ", when(is_atomic, "atomic "), volatile(flag))?;
        put!(self, TypeId(result), ", ", pointer)?;
        if is_atomic {
            put!(self, Atomicity(fields.array()?))?;
        }
        put!(self, Alignment(alignment))?;
        Ok(TypeId(result))
    }

    pub(super) fn store(&mut self, is_atomic: bool, fields: &mut Fields) -> Outcome {
        let (pointer, value) = (self.operand(fields)?, self.operand(fields)?);
        let [alignment, flag] = fields.array()?;
        put!(self, "store ", when(is_atomic, "atomic "), volatile(flag))?;
        put!(self, value, ", ", pointer)?;
        if is_atomic {
            put!(self, Atomicity(fields.array()?))?;
        }
        Alignment(alignment).print(self)
    }

    pub(super) fn fence(&mut self, fields: &mut Fields) -> Outcome {
        put!(self, "fence", Atomicity(fields.array()?))
    }

    pub(super) fn compare_exchange(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (pointer, old) = (self.operand(fields)?, self.operand(fields)?);
        let new = self.operand_of(old.of_type, fields)?;
        let [flag, on_success, scope, on_failure, is_weak] = fields.array()?;
        let weak = when(is_weak != 0, "weak ");
        put!(self, "cmpxchg ", weak, volatile(flag))?;
        put!(self, List([pointer, old, new]))?;
        put!(self, Atomicity([on_success, scope]), " ")?;
        put!(self, words::ordering(on_failure)?)?;
        put!(self, Alignment(fields.optional()))?;
        let types = &self.tables.types;
        types.find(&Type::Struct(Struct {
            fields: vec![old.of_type, types.find(&Type::Integer(1))?],
            ..Struct::default()
        }))
    }

    pub(super) fn atomic_update(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (pointer, value) = (self.operand(fields)?, self.operand(fields)?);
        let [operation, flag, ordering, scope] = fields.array()?;
        let elementwise = when(operation & ELEMENTWISE != 0, "elementwise ");
        put!(self, "atomicrmw ", volatile(flag), elementwise)?;
        put!(self, words::update(operation & !ELEMENTWISE)?, " ")?;
        put!(self, pointer, ", ", value, Atomicity([ordering, scope]))?;
        put!(self, Alignment(fields.optional()))?;
        Ok(value.of_type)
    }

    pub(super) fn next_argument(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let list = self.operand_of(TypeId(fields.take()?), fields)?;
        let result = TypeId(fields.take()?);
        put!(self, "va_arg ", list, ", ", result)?;
        Ok(result)
    }
}
