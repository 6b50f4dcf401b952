//! Prints a function's definition.

use super::words::{self, Convention};
use super::{Print, Printer};
use crate::ir::bitcode::codes::instruction as code;
use crate::ir::bitcode::fields::{Fields, Flaw, Outcome};
use crate::ir::bitcode::globals::Global;
use crate::ir::bitcode::locals::Instruction;
use crate::ir::bitcode::tables::Definition;
use crate::ir::bitcode::types::TypeId;
use crate::syntax::SyntaxError;

impl Printer<'_> {
    /// The header is one line, and every block has its label. `locals` must be this function's.
    pub fn definition(&mut self, definition: &Definition) -> Result<(), SyntaxError> {
        let (locals, start) = (self.locals, definition.start.offset());
        self.function = Some(definition.global);
        let mut first_line = || {
            self.header("define ", &self.tables.globals[definition.global])?;
            self.attachments(" ", &definition.attachments)?;
            put!(self, " {")
        };
        first_line().map_err(|flaw| flaw.at(start))?;
        let blocks = locals.instructions.split_inclusive(|it| it.ends_block);
        for (number, block) in (0..).zip(blocks) {
            let label = locals.label(number).map_err(|flaw| flaw.at(start))?;
            put!(self, "\n", label, ":\n").map_err(|flaw| flaw.at(start))?;
            for instruction in block {
                self.instruction_and_records(instruction)?;
            }
        }
        put!(self, "}").map_err(|flaw| flaw.at(start))
    }

    /// Up to the attachments. Parameters have names only inside their function.
    pub(super) fn header(&mut self, keyword: &str, global: &Global) -> Outcome {
        let (tables, locals) = (self.tables, self.locals);
        let Some(function) = global.function() else {
            return Ok(());
        };
        put!(self, keyword, words::linkage(global.linkage))?;
        put!(self, Convention(function.convention))?;
        let signature = tables.types.signature(global.content)?;
        self.type_in_header(signature.result)?;
        put!(self, " @", tables.names.get(&global.name), "(")?;
        let parameters = signature.parameters.iter().enumerate();
        self.separated(parameters, |it, (position, &of_type)| {
            it.type_in_header(of_type)?;
            (locals.value_name(position)).map_or(Ok(()), |name| put!(it, " %", name))
        })?;
        self.ellipsis(signature.is_variadic, signature.parameters.len())?;
        put!(self, ")", words::unnamed_address(global.unnamed_address))?;
        self.attribute_group(function.attributes)
    }

    /// A type from a newer LLVM must spoil no more than the code that uses it.
    pub(super) fn type_in_header(&mut self, of_type: TypeId) -> Outcome {
        self.excuse("%unknown", |printer| of_type.print(printer))
    }

    /// Debug records stand before their instruction, but count values as if they came after it.
    fn instruction_and_records(&mut self, instruction: &Instruction) -> Result<(), SyntaxError> {
        let start = self.text.len();
        (self.instruction(instruction)).map_err(|flaw| flaw.at(instruction.record.offset))?;
        let records = &self.locals.debug_records[instruction.debug_records.clone()];
        if !records.is_empty() {
            let line = self.text.split_off(start);
            for record in records {
                self.text.push_str("    ");
                (self.debug_record(record)).map_err(|flaw| flaw.at(record.offset))?;
                self.text.push('\n');
            }
            self.text.push_str(&line);
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &Instruction) -> Outcome {
        let locals = self.locals;
        put!(self, "  ")?;
        if instruction.has_result {
            put!(self, "%", locals.value_name(self.next_position())?, " = ")?;
        }
        let result = self.operation(instruction)?;
        self.results
            .extend(result.filter(|_| instruction.has_result));
        if let Some(position) = instruction.location {
            let node = locals.nodes.numbers().end + position as u64;
            put!(self, ", !dbg !", node)?;
        }
        self.attachments(", ", locals.attachments(instruction))?;
        put!(self, "\n")
    }

    /// Returns the type of the result, if there can be one.
    fn operation(&mut self, instruction: &Instruction) -> Outcome<Option<TypeId>> {
        let (code, locals) = (instruction.record.code, self.locals);
        let fields = &mut locals.fields(&instruction.record);
        let bundles = &locals.bundles[instruction.bundles.clone()];
        let result = match code {
            code::UNARY => self.unary(fields),
            code::BINARY => self.binary(fields),
            code::CAST => self.cast(fields),
            code::COMPARE => self.compare(fields),
            code::SELECT => self.select(fields),
            code::FREEZE => self.freeze(fields),
            code::PHI => self.phi(fields),
            code::EXTRACT_ELEMENT => self.extract_element(fields),
            code::INSERT_ELEMENT => self.insert_element(fields),
            code::SHUFFLE => self.shuffle(fields),
            code::EXTRACT_VALUE => self.extract_value(fields),
            code::INSERT_VALUE => self.insert_value(fields),
            code::ALLOCA => self.alloca(fields),
            code::GEP => self.address(fields),
            code::LOAD | code::ATOMIC_LOAD => self.load(code == code::ATOMIC_LOAD, fields),
            code::COMPARE_EXCHANGE => self.compare_exchange(fields),
            code::ATOMIC_UPDATE => self.atomic_update(fields),
            code::VA_ARG => self.next_argument(fields),
            code::CALL => self.call(bundles, fields),
            code::INVOKE => self.invoke(bundles, fields),
            code::CALL_BRANCH => self.callbr(bundles, fields),
            code::LANDING_PAD => self.landing_pad(fields),
            code::CATCH_PAD => self.funclet("catchpad", fields),
            code::CLEANUP_PAD => self.funclet("cleanuppad", fields),
            code::CATCH_SWITCH => self.catch_switch(fields),
            _ => return self.effect(code, fields).map(|()| None),
        };
        result.map(Some)
    }

    fn effect(&mut self, code: u64, fields: &mut Fields) -> Outcome {
        match code {
            code::STORE | code::ATOMIC_STORE => self.store(code == code::ATOMIC_STORE, fields),
            code::FENCE => self.fence(fields),
            code::RETURN => self.leave("ret", fields),
            code::RESUME => self.leave("resume", fields),
            code::BRANCH => self.branch(fields),
            code::SWITCH => self.switch(fields),
            code::INDIRECT_BRANCH => self.indirect_branch(fields),
            code::CATCH_RETURN => self.catch_return(fields),
            code::CLEANUP_RETURN => self.cleanup_return(fields),
            code::UNREACHABLE => put!(self, "unreachable"),
            _ => Err(Flaw::Unknown("an instruction", code)),
        }
    }
}
