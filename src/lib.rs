//! Heat-mapped control-flow graphs from LLVM IR and a profile.
//!
//! Open files in a [`Workspace`], and ask it a [`Query`]. What these pages show stays as it is in
//! later releases. The hidden items serve irheat's own binaries, and may change at any time.

#![warn(missing_docs)]

pub use analysis::Basis;
pub use profile::{ParseWeightingError, Weighting};
pub use workspace::{
    Blame, BlockCount, ContextCost, Divergence, Error, FunctionCost, FunctionCounts, LeftOut,
    LeftOutFunction, Precision, Query, Workspace,
};

// In dependency order: a module uses only those before it.
#[doc(hidden)]
pub mod syntax;

#[doc(hidden)]
pub mod guid;

mod digits;

#[doc(hidden)]
pub mod bitstream;

#[doc(hidden)]
pub mod ir;

#[doc(hidden)]
pub mod profile;

#[doc(hidden)]
pub mod flow;

#[doc(hidden)]
pub mod pgo;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod rewrite;

#[doc(hidden)]
pub mod layout;

#[doc(hidden)]
pub mod draw;

#[doc(hidden)]
pub mod share;

#[doc(hidden)]
pub mod workspace;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;

#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[doc(hidden)]
pub mod web;

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
