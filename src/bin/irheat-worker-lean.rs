//! The worker that a first visit starts on.

fn main() {
    irheat::internals::start_lean_worker();
}
