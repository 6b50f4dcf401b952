//! Why an alloca cannot be forwarded.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Miss {
    pub obstacle: Obstacle,
    /// The instruction to blame.
    pub instruction: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("it is written to again")]
    Written,
    #[error("the copy may not go to its start")]
    CopiedAtOffset,
    #[error("an access to it is volatile")]
    Volatile,
    #[error("an access to it is atomic")]
    Atomic,
    #[error("its address escapes")]
    Escapes,
    #[error("its address is compared")]
    Compared,
    #[error("a call may write to it")]
    CallWrites,
    #[error("a call may keep its address")]
    CallCaptures,
    #[error("it has a use that is not a plain read")]
    OtherUse,

    #[error("a call needs it in its own address space")]
    CallNeedsSpace,
    #[error("it is merged with a pointer that would stay in another address space")]
    Merged,
    #[error("a pointer into it is carried round a loop, and would change address space")]
    LoopCarried,
    #[error("the target has no cast from address space {from} to {to}")]
    InvalidCast { from: u32, to: u32 },

    #[error("it has {needed} bytes, and only {readable} of the source are known to be readable")]
    TooSmall { needed: u64, readable: u64 },
    #[error("it is aligned to {needed} bytes, and the source only to {known}")]
    Misaligned { needed: u64, known: u64 },
    #[error("the source's address is computed in the function")]
    ComputedSource,
    #[error("its size is zero, or is not a known constant")]
    UnknownSize,

    #[error("the IR has typed pointers; `opt -S` from LLVM 17 or later makes them opaque")]
    TypedPointers,
    #[error("the file has dumps of single functions, and not their whole module")]
    PartialModule,
    #[error("too many allocas share its uses for them all to be followed")]
    Entangled,
}

impl Obstacle {
    pub(super) fn at(self, instruction: usize) -> Miss {
        Miss {
            obstacle: self,
            instruction,
        }
    }
}
