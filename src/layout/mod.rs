//! Sizes and edges in, coordinates out. Knows nothing of LLVM.
