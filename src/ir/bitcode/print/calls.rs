//! Prints `call`, `invoke` and `callbr`. Each returns the type of its result.

use super::control::NEXT_LINE;
use super::debug::Argument;
use super::values::Label;
use super::words::{Convention, Opcode};
use super::{Print, Printer, list_of, when};
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome, index};
use crate::ir::bitcode::locals::{CALL_HAS_MATH_FLAGS, Record};
use crate::ir::bitcode::types::{Type, TypeId};

// The other bits of a call's flags.
const TAIL: u64 = 1;
const MUST_TAIL: u64 = 1 << 14;
const NO_TAIL: u64 = 1 << 16;
const CONVENTION: u64 = 0x3ff;
/// In a bundle, it says that metadata follows in place of a value.
const METADATA_FOLLOWS: u64 = 1 << 31;

impl Printer<'_> {
    pub(super) fn call(&mut self, bundles: &[Record], fields: &mut Fields) -> Outcome<TypeId> {
        let [attributes, flags] = fields.array()?;
        let math = match flags & CALL_HAS_MATH_FLAGS {
            0 => 0,
            _ => fields.take()?,
        };
        let mark = match flags {
            _ if flags & MUST_TAIL != 0 => "musttail ",
            _ if flags & TAIL != 0 => "tail ",
            _ => when(flags & NO_TAIL != 0, "notail "),
        };
        put!(self, mark, Opcode("call", math), " ")?;
        let forwards = flags & MUST_TAIL != 0 && self.locals.is_variadic;
        let result = self.callee_and_arguments(flags >> 1, forwards, fields)?;
        self.attributes_and_bundles(attributes, bundles)?;
        Ok(result)
    }

    pub(super) fn invoke(&mut self, bundles: &[Record], fields: &mut Fields) -> Outcome<TypeId> {
        let [attributes, convention, normal, unwind] = fields.array()?;
        put!(self, "invoke ")?;
        let result = self.callee_and_arguments(convention, false, fields)?;
        self.attributes_and_bundles(attributes, bundles)?;
        put!(self, NEXT_LINE, "to ", Label(normal))?;
        put!(self, " unwind ", Label(unwind))?;
        Ok(result)
    }

    pub(super) fn callbr(&mut self, bundles: &[Record], fields: &mut Fields) -> Outcome<TypeId> {
        let ([attributes, flags, normal], others) = (fields.array()?, fields.list()?);
        put!(self, "callbr ")?;
        let result = self.callee_and_arguments(flags >> 1, false, fields)?;
        self.attributes_and_bundles(attributes, bundles)?;
        put!(self, NEXT_LINE, "to ", Label(normal))?;
        put!(self, " [", list_of(Label, others), "]")?;
        Ok(result)
    }

    /// `forwards` says that the call hands on the caller's variable arguments.
    fn callee_and_arguments(
        &mut self,
        convention: u64,
        forwards: bool,
        fields: &mut Fields,
    ) -> Outcome<TypeId> {
        let (types, of_type) = (&self.tables.types, TypeId(fields.take()?));
        let (signature, callee) = (types.signature(of_type)?, self.operand(fields)?);
        put!(self, Convention(convention & CONVENTION))?;
        if let &Type::Pointer(space) = types.get(callee.of_type)?
            && (space != 0 || self.tables.code_space != 0)
        {
            put!(self, "addrspace(", space, ") ")?;
        }
        let shown = match signature.is_variadic {
            true => of_type,
            false => signature.result,
        };
        put!(self, shown, " ", callee.value, "(")?;
        self.separated(&signature.parameters, |it, &of_type| {
            match types.get(of_type)? {
                Type::Label => Label(fields.take()?).print(it),
                Type::Metadata => it.metadata_argument(fields),
                _ => it.operand_of(of_type, fields)?.print(it),
            }
        })?;
        let mut count = signature.parameters.len();
        while signature.is_variadic && !fields.is_empty() {
            put!(self, when(count > 0, ", "), self.operand(fields)?)?;
            count += 1;
        }
        self.ellipsis(forwards, count)?;
        put!(self, ")")?;
        Ok(signature.result)
    }

    fn attributes_and_bundles(&mut self, attributes: u64, bundles: &[Record]) -> Outcome {
        self.attribute_group(attributes)?;
        put!(self, when(!bundles.is_empty(), " [ "))?;
        self.separated(bundles, Self::bundle)?;
        put!(self, when(!bundles.is_empty(), " ]"))
    }

    /// A node's number is counted back as if it were a value's.
    fn metadata_argument(&mut self, fields: &mut Fields) -> Outcome {
        put!(self, "metadata ", Argument(self.value(fields)?.0))
    }

    pub(super) fn attribute_group(&mut self, list: u64) -> Outcome {
        let group = self.tables.attributes.group(list);
        group.map_or(Ok(()), |group| put!(self, " #", group))
    }

    fn bundle(&mut self, record: &Record) -> Outcome {
        let mut fields = self.locals.fields(record);
        let tag = self.tables.bundle_tags.get(index(fields.take()?));
        let tag = tag.ok_or(Flaw::Expected("a bundle's tag that the module defines"))?;
        put!(self, tag.as_str(), "(")?;
        let mut separator = "";
        while !fields.is_empty() {
            put!(self, std::mem::replace(&mut separator, ", "))?;
            if fields.get(0) == METADATA_FOLLOWS {
                fields.take()?;
                self.metadata_argument(&mut fields)?;
            } else {
                put!(self, self.operand(&mut fields)?)?;
            }
        }
        put!(self, ")")
    }
}
