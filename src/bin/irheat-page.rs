//! The page's main thread.

fn main() {
    irheat::internals::start_page();
}
