//! Bounds the work on one function's frequencies.
//!
//! LLVM's integers depend on the order of its steps, and on some graphs it takes quadratically many:
//! a nest of loops in which each level has an exit of its own, for one.

use std::cell::Cell;

const MOST_STEPS: usize = 20_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("its block frequencies are over the limit of {} million steps", MOST_STEPS / 1_000_000)]
pub struct TooTangled;

/// Work that cannot fail stops short once this is used up, so its result needs a [`Self::check`].
#[derive(Debug, Default)]
pub struct Effort {
    steps: Cell<usize>,
}

impl Effort {
    pub fn spend(&self, steps: usize) -> Result<(), TooTangled> {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.check()
    }

    pub fn check(&self) -> Result<(), TooTangled> {
        match self.steps.get() {
            ..=MOST_STEPS => Ok(()),
            _ => Err(TooTangled),
        }
    }
}
