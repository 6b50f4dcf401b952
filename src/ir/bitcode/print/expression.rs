//! Prints constants that are made from other values, and inline assembly.

use super::constant::Mask;
use super::values::{Typed, Value};
use super::words::{self, Opcode};
use super::{List, Print, Printer, list_of, when};
use crate::ir::bitcode::codes::constant as code;
use crate::ir::bitcode::constants::Content;
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome, index, signed};
use crate::ir::bitcode::locals::Locals;
use crate::ir::bitcode::spelling::quoted;
use crate::ir::bitcode::types::{Type, TypeId};

impl Printer<'_> {
    /// Operands are numbered from the module's first value. The types beside them add nothing.
    pub(super) fn expression(&mut self, code: u64, of_type: TypeId, mut fields: Fields) -> Outcome {
        let types = &self.tables.types;
        match code {
            code::CAST => {
                let [cast, from, value] = fields.array()?;
                // Between the typed pointers of an old LLVM.
                if let (Type::Pointer(from), Type::Pointer(to)) =
                    (types.get(TypeId(from))?, types.get(of_type)?)
                    && from == to
                {
                    return put!(self, Value(value));
                }
                let cast = words::cast(cast)?;
                put!(self, cast, " (", Typed(value), " to ", of_type, ")")
            }
            code::BINARY => {
                let [operator, left, right] = fields.array()?;
                let operator = words::binary(operator, types.is_float(of_type))?;
                self.applied(Opcode(operator, fields.optional()), &[left, right])
            }
            code::UNARY => self.applied(words::unary(fields.take()?)?, &[fields.take()?]),
            code::SELECT => self.applied("select", &fields.array::<3>()?),
            code::COMPARE => {
                let [_, left, right, predicate] = fields.array()?;
                let [opcode, predicate] = words::comparison(predicate)?;
                put!(self, opcode, " ")?;
                self.applied(predicate, &[left, right])
            }
            code::EXTRACT_ELEMENT => {
                let [_, vector, _, lane] = fields.array()?;
                self.applied("extractelement", &[vector, lane])
            }
            code::INSERT_ELEMENT => {
                let [vector, element, _, lane] = fields.array()?;
                self.applied("insertelement", &[vector, element, lane])
            }
            code::SHUFFLE => self.constant_shuffle(fields.array()?),
            code::RESIZING_SHUFFLE => self.constant_shuffle(fields.skip()?.array()?),
            code::GEP
            | code::RANGED_GEP
            | code::GEP_18
            | code::INBOUNDS_GEP_18
            | code::RANGED_GEP_18 => self.constant_address(code, fields),
            code::BLOCK_ADDRESS => self.block_address(fields.array()?),
            code::DSO_LOCAL_EQUIVALENT => put!(self, "dso_local_equivalent ", Value(fields.get(1))),
            code::NO_CFI => put!(self, "no_cfi ", Value(fields.get(1))),
            code::SIGNED_POINTER | code::SIGNED_POINTER_21 => {
                // After the pointer and the key, operands are given up to the last that is set.
                let mut operands = &fields.0[..fields.0.len().min(5)];
                while operands.len() > 2 && self.is_null(operands[operands.len() - 1]) {
                    operands.split_off_last();
                }
                self.applied("ptrauth", operands)
            }
            code::ASSEMBLY => self.assembly(fields.skip()?),
            code::ASSEMBLY_13 => self.assembly(fields),
            _ => Err(Flaw::Unknown("a constant", code)),
        }
    }

    fn applied(&mut self, operator: impl Print, operands: &[u64]) -> Outcome {
        put!(self, operator, " (", list_of(Typed, operands), ")")
    }

    fn is_null(&self, value: u64) -> bool {
        let content = self.content(Value(value));
        matches!(content, Some(Content::Record(code::NULL, _)))
    }

    /// This is how a scalable vector gets one number in all its lanes.
    fn constant_shuffle(&mut self, [left, right, mask]: [u64; 3]) -> Outcome {
        if let Some(Content::Record(code::INSERT_ELEMENT, inserted)) = self.content(Value(left))
            && let [_, element, _, lane] = **inserted
            && self.is_number(Value(element))
            && self.is_null(lane)
            && self.is_null(mask)
        {
            return self.applied("splat", &[element]);
        }
        put!(self, "shufflevector (", Typed(left), ", ")?;
        put!(self, Typed(right), ", ", Mask(Value(mask)), ")")
    }

    fn constant_address(&mut self, code: u64, mut fields: Fields) -> Outcome {
        let source = TypeId(fields.take()?);
        let (flags, marked_index) = match code {
            code::GEP_18 => (0, None),
            code::INBOUNDS_GEP_18 => (1, None),
            code::RANGED_GEP_18 => fields.take().map(|it| (it & 1, Some(it >> 1)))?,
            _ => (fields.take()?, None),
        };
        put!(self, Opcode("getelementptr", flags))?;
        if code == code::RANGED_GEP {
            let [width, low, high] = fields.array()?;
            if width > 64 {
                return Err(Flaw::Expected("a range of offsets of at most 64 bits"));
            }
            put!(self, " inrange(", signed(low), ", ", signed(high), ")")?;
        }
        put!(self, " (", source)?;
        for (position, &[_, value]) in (0u64..).zip(fields.0.as_chunks().0) {
            let is_marked = marked_index.is_some_and(|it| it + 1 == position);
            put!(self, ", ", when(is_marked, "inrange "), Typed(value))?;
        }
        put!(self, ")")
    }

    fn block_address(&mut self, [_, function, block]: [u64; 3]) -> Outcome {
        let tables = self.tables;
        let label = if self.function == Some(index(function)) {
            self.locals.label(block).ok()
        } else {
            let found = (tables.definitions).binary_search_by_key(&index(function), |it| it.global);
            let labels = found.ok().map(|position| {
                let definition = &tables.definitions[position];
                definition.labels.get_or_init(|| {
                    let locals = Locals::read(tables, definition).unwrap_or_default();
                    let labels = (0..).map_while(|block| locals.label(block).ok());
                    labels.map(str::to_owned).collect()
                })
            });
            labels.and_then(|it| it.get(index(block)).map(String::as_str))
        };
        let label = label.ok_or(Flaw::Expected("the address of a block that can be read"))?;
        put!(self, "blockaddress(", Value(function), ", %", label, ")")
    }

    fn assembly(&mut self, mut fields: Fields) -> Outcome {
        let flags = fields.take()?;
        put!(self, "asm ")?;
        let words = ["sideeffect ", "alignstack ", "inteldialect ", "unwind "];
        for (bit, word) in words.into_iter().enumerate() {
            put!(self, when(flags >> bit & 1 == 1, word))?;
        }
        let strings = [fields.list()?, fields.list()?];
        List(strings.map(|it| quoted(Fields(it).bytes()))).print(self)
    }
}
