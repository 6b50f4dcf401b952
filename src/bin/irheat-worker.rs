//! The page's worker, which holds the engine.

fn main() {
    irheat::web::start_worker();
}
