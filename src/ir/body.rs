//! A function's blocks and instructions.

use std::ops::Range;

use super::syntax::Span;

#[derive(Debug, Default)]
pub struct Body {
    /// In the order of the text, so the entry is first. Never empty.
    pub blocks: Vec<Block>,
    pub instructions: Vec<Instruction>,
}

#[derive(Debug)]
pub struct Block {
    /// Without `%` or quotes. An unnamed block has the number that LLVM gives it.
    pub label: String,
    /// Indices of [`Body::instructions`]. The last one is the terminator.
    pub instructions: Range<usize>,
    pub terminator: Terminator,
    /// Indices of [`Body::blocks`], in LLVM's order, which is that of branch weights.
    pub successors: Vec<usize>,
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
