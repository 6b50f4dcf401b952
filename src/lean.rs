//! Lets a first visit start on a worker that lacks most of the engine.
//!
//! The page has two workers, built from the same code. Nothing in the lean one calls [`make_whole`], so the optimiser
//! sees that [`require_whole`] never returns there, and drops all that only follows it. Should a file or a click get
//! that far, the page starts the whole worker, and asks it again.

use std::cell::Cell;

/// The message of the panic by which the lean worker gives up.
pub const NEEDS_WHOLE: &str = "this needs the whole engine";

thread_local! {
    static IS_WHOLE: Cell<bool> = const { Cell::new(cfg!(not(all(feature = "web", target_arch = "wasm32")))) };
}

#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub fn make_whole() {
    IS_WHOLE.set(true);
}

/// Comes before code that a heat map of text IR and a counted profile, or a link, does not need.
#[inline(always)]
pub fn require_whole() {
    assert!(IS_WHOLE.get(), "{NEEDS_WHOLE}");
}
