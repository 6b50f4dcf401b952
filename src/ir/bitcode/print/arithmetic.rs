//! Prints the instructions that only compute. Each returns the type of its result.

use super::Printer;
use super::constant::Mask;
use super::values::Operand;
use super::words::{self, Opcode};
use crate::ir::bitcode::fields::{Fields, Outcome, signed};
use crate::ir::bitcode::types::{Type, TypeId};

impl Printer<'_> {
    pub(super) fn unary(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let operand = self.operand(fields)?;
        let operator = words::unary(fields.take()?)?;
        put!(self, Opcode(operator, fields.optional()), " ", operand)?;
        Ok(operand.of_type)
    }

    pub(super) fn binary(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (left, right) = (self.operand(fields)?, self.value(fields)?);
        let operator = words::binary(fields.take()?, self.tables.types.is_float(left.of_type))?;
        let opcode = Opcode(operator, fields.optional());
        put!(self, opcode, " ", left, ", ", right)?;
        Ok(left.of_type)
    }

    pub(super) fn cast(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (operand, result) = (self.operand(fields)?, TypeId(fields.take()?));
        let opcode = Opcode(words::cast(fields.take()?)?, fields.optional());
        put!(self, opcode, " ", operand, " to ", result)?;
        Ok(result)
    }

    pub(super) fn compare(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (left, right) = (self.operand(fields)?, self.value(fields)?);
        let [opcode, predicate] = words::comparison(fields.take()?)?;
        put!(self, Opcode(opcode, fields.optional()), " ", predicate)?;
        put!(self, " ", left, ", ", right)?;
        let types = &self.tables.types;
        types.spread(types.find(&Type::Integer(1))?, types.lanes(left.of_type))
    }

    pub(super) fn select(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let first = self.operand(fields)?;
        let second = self.operand_of(first.of_type, fields)?;
        let condition = self.operand(fields)?;
        put!(self, Opcode("select", fields.optional()), " ", condition)?;
        put!(self, ", ", first, ", ", second)?;
        Ok(first.of_type)
    }

    pub(super) fn freeze(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let operand = self.operand(fields)?;
        put!(self, "freeze ", operand)?;
        Ok(operand.of_type)
    }

    pub(super) fn phi(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let result = TypeId(fields.take()?);
        let (incoming, flags) = fields.0.as_chunks();
        let opcode = Opcode("phi", Fields(flags).optional());
        put!(self, opcode, " ", result, " ")?;
        self.separated(incoming, |it, &[distance, block]| {
            let value = it.back(signed(distance).cast_unsigned());
            put!(it, "[ ", value, ", %", it.locals.label(block)?, " ]")
        })?;
        Ok(result)
    }

    pub(super) fn extract_element(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (vector, lane) = (self.operand(fields)?, self.operand(fields)?);
        put!(self, "extractelement ", vector, ", ", lane)?;
        self.tables.types.member(vector.of_type, 0)
    }

    pub(super) fn insert_element(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let vector = self.operand(fields)?;
        let element = self.operand_of(self.tables.types.member(vector.of_type, 0)?, fields)?;
        let lane = self.operand(fields)?;
        put!(self, "insertelement ", vector, ", ", element, ", ", lane)?;
        Ok(vector.of_type)
    }

    pub(super) fn shuffle(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let left = self.operand(fields)?;
        let (right, mask) = (self.operand_of(left.of_type, fields)?, self.value(fields)?);
        put!(self, "shufflevector ", left, ", ", right, ", ", Mask(mask))?;
        let types = &self.tables.types;
        types.spread(types.scalar(left.of_type), types.lanes(self.type_of(mask)?))
    }

    pub(super) fn extract_value(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let aggregate = self.operand(fields)?;
        put!(self, "extractvalue ", aggregate)?;
        self.path(aggregate, fields)
    }

    pub(super) fn insert_value(&mut self, fields: &mut Fields) -> Outcome<TypeId> {
        let (aggregate, member) = (self.operand(fields)?, self.operand(fields)?);
        put!(self, "insertvalue ", aggregate, ", ", member)?;
        self.path(aggregate, fields)?;
        Ok(aggregate.of_type)
    }

    /// Prints the indices of a member, and returns its type.
    fn path(&mut self, aggregate: Operand, indices: &Fields) -> Outcome<TypeId> {
        (indices.0.iter()).try_fold(aggregate.of_type, |outer, &position| {
            put!(self, ", ", position)?;
            self.tables.types.member(outer, position)
        })
    }
}
