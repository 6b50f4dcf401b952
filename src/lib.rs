//! Heat-mapped control-flow graphs from LLVM IR and a profile.
//!
//! Open files in a [`Workspace`], and ask it a [`Query`]. What these pages show stays as it is in
//! later releases. The hidden items serve irheat's own binaries and tests, and may change at any time.

#![warn(missing_docs)]

pub use analysis::Basis;
pub use profile::{ParseWeightingError, Weighting};
pub use workspace::{
    Blame, BlockCount, Caller, ContextCost, Dispute, Divergence, Error, FunctionCost,
    FunctionCounts, LeftOut, LeftOutFunction, Outcome, Precision, Query, Workspace,
};

// In dependency order: a module uses only those before it. A test below holds them to that.
#[doc(hidden)]
mod syntax;

#[doc(hidden)]
mod guid;

#[doc(hidden)]
mod digits;

#[doc(hidden)]
mod lean;

#[doc(hidden)]
mod bitstream;

#[doc(hidden)]
mod demangle;

#[doc(hidden)]
mod ir;

#[doc(hidden)]
mod profile;

#[doc(hidden)]
mod remarks;

#[doc(hidden)]
mod flow;

#[doc(hidden)]
mod pgo;

#[doc(hidden)]
mod analysis;

#[doc(hidden)]
mod rewrite;

#[doc(hidden)]
mod layout;

#[doc(hidden)]
mod draw;

#[doc(hidden)]
mod share;

#[doc(hidden)]
mod workspace;

#[doc(hidden)]
mod view;

#[doc(hidden)]
mod state;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
mod cli;

#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[doc(hidden)]
mod web;

#[doc(hidden)]
pub mod internals;

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn a_module_uses_only_those_before_it() {
        assert_order(include_str!("lib.rs"), "src", "crate", 11);
        assert_order(
            include_str!("analysis/mod.rs"),
            "src/analysis",
            "crate::analysis",
            5,
        );
    }

    fn assert_order(declarations: &str, folder: &str, parent: &str, fewest: usize) {
        let declared = declarations
            .lines()
            .filter_map(|it| it.strip_prefix("mod "));
        let order = Vec::from_iter(declared.filter_map(|it| it.strip_suffix(';')));
        assert!(order.len() >= fewest);
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for (at, module) in order.iter().enumerate() {
            let mut pending = vec![source.join(module), source.join(format!("{module}.rs"))];
            while let Some(path) = pending.pop() {
                pending.extend(
                    path.read_dir()
                        .into_iter()
                        .flatten()
                        .map(|it| it.unwrap().path()),
                );
                let text = fs::read_to_string(&path).unwrap_or_default();
                for later in &order[at + 1..] {
                    let uses_it = text.contains(&format!("{parent}::{later}::"));
                    assert!(!uses_it, "{} uses {later}", path.display());
                }
            }
        }
    }
}
