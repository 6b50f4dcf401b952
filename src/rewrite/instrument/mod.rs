//! Writes the counters that LLVM would.
