//! What `!prof` and `!irr_loop` say.

use super::{Integer, Item, Type};
use crate::guid::Guid;
use crate::ir::{Function, Instruction, Module, Span, TokenKind};

/// Stands in for a count: of a function that was never sampled, or of a target already promoted.
const NO_COUNT: u64 = u64::MAX;

impl Module {
    /// How often the function was entered. A synthetic count is none.
    pub fn entry_count(&self, function: &Function) -> Option<u64> {
        let operands = self.tagged(function.suffix, "!prof", "function_entry_count")?;
        number(operands.first()?).filter(|&count| count != NO_COUNT)
    }

    /// One for each successor or each side of a select, in valid IR. A call has just its count,
    /// and an `invoke` may have either.
    pub fn branch_weights(&self, instruction: &Instruction) -> Option<Vec<u32>> {
        let operands = self.tagged(instruction.attachments(), "!prof", "branch_weights")?;
        // `!"expected"` says that they come from the source, and not from a run.
        let is_origin = |item: &&Item| item.first.kind == TokenKind::Metadata;
        let weights = operands.iter().skip_while(is_origin);
        weights.map(|item| Some(number(item)? as u32)).collect()
    }

    /// How often an indirect call ran, and the counts of those targets that are listed.
    pub fn call_targets(&self, instruction: &Instruction) -> Option<(u64, Vec<(Guid, u64)>)> {
        let (total, mut targets) = self.listed_targets(instruction)?;
        targets.retain(|it| it.1 != NO_COUNT);
        Some((total, targets))
    }

    /// Of an indirect call's first few targets, those that it has been promoted for.
    pub fn promoted_targets(&self, instruction: &Instruction, first: usize) -> Vec<Guid> {
        let listed = self
            .listed_targets(instruction)
            .into_iter()
            .flat_map(|it| it.1);
        listed
            .take(first)
            .filter(|it| it.1 == NO_COUNT)
            .map(|it| it.0)
            .collect()
    }

    fn listed_targets(&self, instruction: &Instruction) -> Option<(u64, Vec<(Guid, u64)>)> {
        let operands = self.tagged(instruction.attachments(), "!prof", "VP")?;
        let numbers: Vec<u64> = operands.iter().map(number).collect::<Option<_>>()?;
        let [0, total, pairs @ ..] = &numbers[..] else {
            return None;
        };
        let targets = pairs.as_chunks().0.iter();

        let targets = targets.map(|&[guid, count]| (Guid(guid), count));
        Some((*total, targets.collect()))
    }

    /// How often the block with this terminator ran, if it heads an irreducible loop.
    pub fn header_weight(&self, terminator: &Instruction) -> Option<u64> {
        let operands = self.tagged(terminator.attachments(), "!irr_loop", "loop_header_weight")?;
        number(operands.first()?)
    }

    /// The other operands of an attached node whose first is the string `tag`.
    fn tagged(&self, attachments: Span, kind: &str, tag: &str) -> Option<Vec<Item<'_>>> {
        let mut operands = self.operands(self.attachment(attachments, kind)?.value)?;
        (operands.first()?.first.name() == tag).then(|| operands.split_off(1))
    }
}

/// IR prints an integer as signed, and all of these are unsigned.
fn number(item: &Item) -> Option<u64> {
    let Type::Integer(width) = Type::of_word(item.first.text)? else {
        return None;
    };
    Some(Integer::parse(item.last.text, width)?.unsigned() as u64)
}
