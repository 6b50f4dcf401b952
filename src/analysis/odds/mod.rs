//! Branch probabilities and block frequencies, as LLVM computes them.
