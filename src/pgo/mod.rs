//! What must equal LLVM 22 to the last digit, under LLVM's names. Each file's head names the part of
//! LLVM that it answers to.

mod block_frequency;
mod branch_probability;
pub mod instrumentation;
mod instrumented_cfg;
mod probability;
pub mod sample_loader;

pub use block_frequency::irreducible_headers;
pub use branch_probability::{BlockFrequencyInfo, BranchProbabilityAnalysis};
pub use instrumented_cfg::{InstrumentedCfg, MstEdge, slot_graph};
pub use probability::Probability;
