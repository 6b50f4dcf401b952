//! Prints branches, and the instructions that handle exceptions.

use super::values::{Label, Operand, Value};
use super::{Print, Printer, list_of};
use crate::ir::bitcode::fields::{Fields, Outcome};
use crate::ir::bitcode::types::{Type, TypeId};

/// Starts a later line of an instruction.
pub const NEXT_LINE: &str = "\n          ";

impl Printer<'_> {
    /// `ret` or `resume`.
    pub(super) fn leave(&mut self, opcode: &str, fields: &mut Fields) -> Outcome {
        match fields.is_empty() {
            true => put!(self, opcode, " void"),
            false => put!(self, opcode, " ", self.operand(fields)?),
        }
    }

    pub(super) fn branch(&mut self, fields: &mut Fields) -> Outcome {
        let first = Label(fields.take()?);
        let Ok(second) = fields.take().map(Label) else {
            return put!(self, "br ", first);
        };
        let condition = self.value(fields)?;
        put!(self, "br i1 ", condition, ", ", first, ", ", second)
    }

    pub(super) fn switch(&mut self, fields: &mut Fields) -> Outcome {
        let of_type = TypeId(fields.take()?);
        put!(self, "switch ", self.operand_of(of_type, fields)?, ", ")?;
        put!(self, Label(fields.take()?), " [")?;
        while !fields.is_empty() {
            let (value, target) = (Value(fields.take()?), Label(fields.take()?));
            put!(self, "\n    ", Operand { of_type, value }, ", ", target)?;
        }
        put!(self, "\n  ]")
    }

    pub(super) fn indirect_branch(&mut self, fields: &mut Fields) -> Outcome {
        let address = self.operand_of(TypeId(fields.take()?), fields)?;
        let targets = list_of(Label, fields.0);
        put!(self, "indirectbr ", address, ", [", targets, "]")
    }

    pub(super) fn landing_pad(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let [result, is_cleanup, clauses] = fields.array()?;
        put!(self, "landingpad ", TypeId(result))?;
        if is_cleanup != 0 {
            put!(self, NEXT_LINE, "cleanup")?;
        }
        for _ in 0..clauses {
            let is_catch = fields.take()? == 0;
            let word = if is_catch { "catch " } else { "filter " };
            put!(self, NEXT_LINE, word, self.operand(fields)?)?;
        }
        Ok(TypeId(result))
    }

    /// `catchpad` or `cleanuppad`.
    pub(super) fn funclet(&mut self, opcode: &str, fields: &mut Fields) -> Outcome<TypeId> {
        put!(self, opcode, " within ", self.value(fields)?, " [")?;
        self.separated(0..fields.take()?, |it, _| it.operand(fields)?.print(it))?;
        put!(self, "]")?;
        self.tables.types.find(&Type::Token)
    }

    pub(super) fn catch_switch(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        put!(self, "catchswitch within ", self.value(fields)?)?;
        put!(self, " [", list_of(Label, fields.list()?), "]")?;
        self.unwind(fields)?;
        self.tables.types.find(&Type::Token)
    }

    pub(super) fn catch_return(&mut self, fields: &mut Fields) -> Outcome {
        put!(self, "catchret from ", self.value(fields)?)?;
        put!(self, " to ", Label(fields.take()?))
    }

    pub(super) fn cleanup_return(&mut self, fields: &mut Fields) -> Outcome {
        put!(self, "cleanupret from ", self.value(fields)?)?;
        self.unwind(fields)
    }

    /// A last operand says where an exception goes, if it stays in the function.
    fn unwind(&mut self, fields: &mut Fields) -> Outcome {
        match fields.take() {
            Ok(block) => put!(self, " unwind ", Label(block)),
            Err(_) => put!(self, " unwind to caller"),
        }
    }
}
