//! The page's worker, which holds the engine.

fn main() {
    irheat::internals::start_worker();
}
