//! Prints branches, and the instructions that handle exceptions.

use super::values::{Label, Operand, Value};
use super::{List, Print, Printer};
use crate::ir::bitcode::fields::{Fields, Outcome};
use crate::ir::bitcode::types::{Type, TypeId};

/// Starts a later line of an instruction.
pub const NEXT_LINE: &str = "\n          ";

/// Where an exception goes, if it stays in the function.
struct Unwind(Option<u64>);

impl Print for Unwind {
    fn print(self, printer: &mut Printer) -> Outcome {
        match self.0 {
            Some(block) => put!(printer, " unwind ", Label(block)),
            None => put!(printer, " unwind to caller"),
        }
        Ok(())
    }
}

pub fn labels(blocks: &[u64]) -> impl Print {
    List(blocks.iter().copied().map(Label))
}

impl Printer<'_> {
    /// `ret` or `resume`.
    pub(super) fn leave(&mut self, opcode: &str, fields: &mut Fields) -> Outcome {
        match fields.is_empty() {
            true => put!(self, opcode, " void"),
            false => put!(self, opcode, " ", self.operand(fields)?),
        }
        Ok(())
    }

    pub(super) fn branch(&mut self, fields: &mut Fields) -> Outcome {
        let first = Label(fields.take()?);
        match fields.take().map(Label) {
            Ok(second) => put!(
                self,
                "br i1 ",
                self.value(fields)?,
                ", ",
                first,
                ", ",
                second
            ),
            Err(_) => put!(self, "br ", first),
        }
        Ok(())
    }

    pub(super) fn switch(&mut self, fields: &mut Fields) -> Outcome {
        let of_type = TypeId(fields.take()?);
        put!(self, "switch ", self.operand_of(of_type, fields)?, ", ");
        put!(self, Label(fields.take()?), " [");
        while !fields.is_empty() {
            let (value, target) = (Value(fields.take()?), Label(fields.take()?));
            put!(self, "\n    ", Operand { of_type, value }, ", ", target);
        }
        "\n  ]".print(self)
    }

    pub(super) fn indirect_branch(&mut self, fields: &mut Fields) -> Outcome {
        let address = self.operand_of(TypeId(fields.take()?), fields)?;
        put!(self, "indirectbr ", address, ", [", labels(fields.0), "]");
        Ok(())
    }

    pub(super) fn landing_pad(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let [result, is_cleanup, clauses] = fields.array()?;
        put!(self, "landingpad ", TypeId(result));
        if is_cleanup != 0 {
            put!(self, NEXT_LINE, "cleanup");
        }
        for _ in 0..clauses {
            let word = if fields.take()? == 0 {
                "catch "
            } else {
                "filter "
            };
            put!(self, NEXT_LINE, word, self.operand(fields)?);
        }
        Ok(TypeId(result))
    }

    /// `catchpad` or `cleanuppad`.
    pub(super) fn funclet(&mut self, opcode: &str, fields: &mut Fields) -> Outcome<TypeId> {
        put!(self, opcode, " within ", self.value(fields)?, " [");
        self.separated(0..fields.take()?, |it, _| it.operand(fields)?.print(it))?;
        put!(self, "]");
        self.tables.types.find(&Type::Token)
    }

    pub(super) fn catch_switch(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        put!(self, "catchswitch within ", self.value(fields)?);
        put!(
            self,
            " [",
            labels(fields.list()?),
            "]",
            Unwind(fields.take().ok())
        );
        self.tables.types.find(&Type::Token)
    }

    pub(super) fn catch_return(&mut self, fields: &mut Fields) -> Outcome {
        put!(
            self,
            "catchret from ",
            self.value(fields)?,
            " to ",
            Label(fields.take()?)
        );
        Ok(())
    }

    pub(super) fn cleanup_return(&mut self, fields: &mut Fields) -> Outcome {
        put!(
            self,
            "cleanupret from ",
            self.value(fields)?,
            Unwind(fields.take().ok())
        );
        Ok(())
    }
}
