//! Where LLVM puts a function's counters.
