//! The `irheat` command.

// A run is short, and the system's allocator spends a third of it on page faults and free lists.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The built site, packed. `scripts/build-command.sh` makes it, and sets the flag.
#[cfg(with_page)]
const PAGE: &[u8] = include_bytes!("../../target/page.tar.gz");
#[cfg(not(with_page))]
const PAGE: &[u8] = &[];

fn main() -> std::process::ExitCode {
    irheat::internals::run_command(PAGE)
}
