//! LLVM IR as text, read lazily.
