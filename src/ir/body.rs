//! A function's blocks and instructions.

use std::ops::Range;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use serde::{Deserialize, Serialize};

use super::syntax::Span;

/// A block of a function, by its position in the text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BlockId(u32);
entity_impl!(BlockId, "");

pub type ByBlock<T> = PrimaryMap<BlockId, T>;

impl BlockId {
    pub const ENTRY: Self = Self(0);

    /// Links may name any position.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }

    pub fn checked_add(self, distance: isize) -> Option<Self> {
        Some(Self(self.0.checked_add_signed(distance.try_into().ok()?)?))
    }

    pub fn distance_to(self, other: Self) -> isize {
        other.0 as isize - self.0 as isize
    }
}

#[derive(Debug, Default)]
pub struct Body {
    /// In the order of the text, so the entry is first. Never empty.
    pub blocks: ByBlock<Block>,
    pub instructions: Vec<Instruction>,
}

#[derive(Debug)]
pub struct Block {
    /// Without `%` or quotes. An unnamed block has the number that LLVM gives it.
    pub label: String,
    /// Indices of [`Body::instructions`]. The last one is the terminator.
    pub instructions: Range<usize>,
    pub terminator: Terminator,
    /// In LLVM's order, which is that of branch weights.
    pub successors: Vec<BlockId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terminator {
    Branch,
    Switch,
    Invoke,
    CatchSwitch,
    Unreachable,
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct Instruction {
    /// From its result, if it has one, through its last attachment.
    pub span: Span,
    pub(super) attachments_start: u32,
    pub kind: Kind,
    /// It becomes no machine code, as a `phi` or a lifetime marker does.
    pub(super) is_free: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `call`, `invoke` or `callbr`.
    Call(Callee),
    Select,
    /// `llvm.instrprof.increment`: counts its block.
    Increment(Marker),
    /// `llvm.instrprof.increment.step`: counts how often a select's condition is true.
    Step(Marker),
    /// `llvm.instrprof.callsite`: numbers the next call.
    CallSite(Marker),
    /// `llvm.instrprof.value.profile` of a callee: numbers the next indirect call.
    TargetSite(u32),
    /// `llvm.instrprof.timestamp`: takes counter 0, which no profile's reader keeps.
    Timestamp,
    OtherInstrumentation,
    DebugRecord,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// The span of the function's name, with its `@`.
    Direct(Span),
    Intrinsic(Span),
    Indirect,
    /// Inline assembly, or a constant that is no function.
    Other,
}

/// The operands that the instrumentation intrinsics share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Marker {
    /// False if it names another function, as it does once that one has been inlined.
    pub is_own: bool,
    /// How many counters or call sites the function had when it was instrumented.
    pub total: u32,
    /// `None` if the optimiser has merged markers, so that the index is not a constant.
    pub index: Option<u32>,
}

impl Body {
    pub fn instructions_of(&self, block: &Block) -> &[Instruction] {
        &self.instructions[block.instructions.clone()]
    }

    pub fn terminator_of(&self, block: &Block) -> &Instruction {
        &self.instructions[block.instructions.end - 1]
    }

    pub fn block_of(&self, instruction: usize) -> BlockId {
        let blocks = self.blocks.as_values_slice();
        BlockId::new(blocks.partition_point(|it| it.instructions.end <= instruction))
    }

    /// Each instruction's index, with its block.
    pub fn placed_instructions(&self) -> impl Iterator<Item = (BlockId, usize)> {
        (self.blocks.iter()).flat_map(|(id, it)| it.instructions.clone().map(move |at| (id, at)))
    }

    /// Turns offsets into a piece of text into addresses, given that of the piece.
    pub(super) fn moved_up(mut self, distance: usize) -> Self {
        for instruction in &mut self.instructions {
            instruction.span = instruction.span.moved_up(distance);
            instruction.attachments_start += distance as u32;
            if let Kind::Call(Callee::Direct(name) | Callee::Intrinsic(name)) =
                &mut instruction.kind
            {
                *name = name.moved_up(distance);
            }
        }
        self
    }
}

impl Instruction {
    pub fn attachments(&self) -> Span {
        Span::new(self.attachments_start as usize, self.span.end())
    }

    /// All but its attachments.
    pub fn code(&self) -> Span {
        Span::new(self.span.start(), self.attachments_start as usize)
    }

    pub fn is_instrumentation(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Call(_) | Kind::Select | Kind::DebugRecord | Kind::Other
        )
    }

    /// Whether it is the program's own work, and not instrumentation or debug info.
    pub fn is_work(&self) -> bool {
        !self.is_instrumentation() && self.kind != Kind::DebugRecord
    }

    /// Whether it is work that becomes machine code.
    pub fn has_cost(&self) -> bool {
        self.is_work() && !self.is_free
    }
}
