//! Replaces an alloca that is only a copy of constant memory by that memory.
