//! The operands of the instructions that branch heuristics look at.
