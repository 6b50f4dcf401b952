//! The page's main thread.

fn main() {
    irheat::web::start_page();
}
