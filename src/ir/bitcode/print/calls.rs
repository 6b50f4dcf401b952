//! Prints `call`, `invoke` and `callbr`. Each returns the type of its result.

use super::control::{NEXT_LINE, labels};
use super::debug::Argument;
use super::values::Label;
use super::words::{Convention, Opcode};
use super::{Print, Printer, when};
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

/// What the three have in common, beside the callee and the arguments.
struct Call<'a> {
    attributes: u64,
    convention: u64,
    bundles: &'a [Record],
    /// Whether it hands on the caller's variable arguments.
    forwards: bool,
}

impl Printer<'_> {
    pub(super) fn call(&mut self, bundles: &[Record], fields: &mut Fields) -> Outcome<TypeId> {
        let [attributes, flags] = fields.array()?;
        let math = match flags & CALL_HAS_MATH_FLAGS {
            0 => 0,
            _ => fields.take()?,
        };
        let marks = [
            (MUST_TAIL, "musttail "),
            (TAIL, "tail "),
            (NO_TAIL, "notail "),
        ];
        let mark = marks.into_iter().find(|(bit, _)| flags & bit != 0);
        put!(
            self,
            mark.map_or("", |(_, word)| word),
            Opcode("call", math),
            " "
        );
        let call = Call {
            attributes,
            convention: flags >> 1,
            bundles,
            forwards: flags & MUST_TAIL != 0 && self.locals.is_variadic,
        };
        self.callee_and_arguments(call, fields)
    }

    pub(super) fn invoke(&mut self, bundles: &[Record], fields: &mut Fields) -> Outcome<TypeId> {
        let [attributes, convention, normal, unwind] = fields.array()?;
        put!(self, "invoke ");
        let call = Call {
            attributes,
            convention,
            bundles,
            forwards: false,
        };
        let result = self.callee_and_arguments(call, fields)?;
        put!(
            self,
            NEXT_LINE,
            "to ",
            Label(normal),
            " unwind ",
            Label(unwind)
        );
        Ok(result)
    }

    pub(super) fn call_branch(
        &mut self,
        bundles: &[Record],
        fields: &mut Fields,
    ) -> Outcome<TypeId> {
        let ([attributes, flags, normal], others) = (fields.array()?, fields.list()?);
        put!(self, "callbr ");
        let call = Call {
            attributes,
            convention: flags >> 1,
            bundles,
            forwards: false,
        };
        let result = self.callee_and_arguments(call, fields)?;
        put!(
            self,
            NEXT_LINE,
            "to ",
            Label(normal),
            " [",
            labels(others),
            "]"
        );
        Ok(result)
    }

    fn callee_and_arguments(&mut self, call: Call, fields: &mut Fields) -> Outcome<TypeId> {
        let (types, of_type) = (&self.tables.types, TypeId(fields.take()?));
        let (signature, callee) = (types.signature(of_type)?, self.operand(fields)?);
        put!(self, Convention(call.convention & CONVENTION));
        if let &Type::Pointer(space) = types.get(callee.of_type)?
            && (space != 0 || self.tables.code_space != 0)
        {
            put!(self, "addrspace(", space, ") ");
        }
        let shown = if signature.is_variadic {
            of_type
        } else {
            signature.result
        };
        put!(self, shown, " ", callee.value, "(");
        self.separated(&signature.parameters, |it, &of_type| {
            match types.get(of_type)? {
                Type::Label => Label(fields.take()?).print(it),
                Type::Metadata => it.metadata_argument(fields),
                _ => it.operand_of(of_type, fields)?.print(it),
            }
        })?;
        let mut count = signature.parameters.len();
        while signature.is_variadic && !fields.is_empty() {
            put!(self, when(count > 0, ", "), self.operand(fields)?);
            count += 1;
        }
        self.ellipsis(call.forwards, count)?;
        put!(self, ")");
        self.attribute_group(call.attributes)?;
        if !call.bundles.is_empty() {
            put!(self, " [ ");
            self.separated(call.bundles, Self::bundle)?;
            put!(self, " ]");
        }
        Ok(signature.result)
    }

    /// A node's number is counted back as if it were a value's.
    fn metadata_argument(&mut self, fields: &mut Fields) -> Outcome {
        put!(self, "metadata ", Argument(self.value(fields)?.0));
        Ok(())
    }

    pub(super) fn attribute_group(&mut self, list: u64) -> Outcome {
        if let Some(group) = self.tables.attributes.group(list) {
            put!(self, " #", group);
        }
        Ok(())
    }

    fn bundle(&mut self, record: &Record) -> Outcome {
        let mut fields = self.locals.fields(record);
        let tag = self.tables.bundle_tags.get(index(fields.take()?));
        let tag = tag.ok_or(Flaw::Expected("a bundle's tag that the module defines"))?;
        put!(self, tag.as_str(), "(");
        let mut separator = "";
        while !fields.is_empty() {
            put!(self, std::mem::replace(&mut separator, ", "));
            if fields.get(0) == METADATA_FOLLOWS {
                fields.take()?;
                self.metadata_argument(&mut fields)?;
            } else {
                put!(self, self.operand(&mut fields)?);
            }
        }
        ")".print(self)
    }
}
